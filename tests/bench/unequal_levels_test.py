"""Every primitive, called as the benchmark calls it, on levels of unequal speed and memory."""
import json

import numpy as np

import sections
import workloads
from command_case import CommandCase

UNEQUAL = """{format: 1, h: 3, k: 2, s: 2, levels: [{frames_per_instruction: 3, pe_memory_kib: 64},
    {frames_per_instruction: 1, pe_memory_kib: 40}, {frames_per_instruction: 7}]}"""


class UnequalLevels(CommandCase):
    def result(self, words, *options):
        self.banyan("run", *words, "-o", "result=result.npy", *options)
        return self.load("result.npy")

    def test_every_primitive_gives_what_it_gives_on_equal_levels(self):
        arrays = sections.photo_inputs(workloads.photo()[120:312:8, 200:392:8])
        arrays["points"] = np.random.default_rng(0).uniform(0, 23, (20, 2)).astype(np.float32)
        arrays["moved"], arrays["pairs"] = arrays["points"][::-1], np.arange(20, dtype=np.int32)
        arrays["matrix"] += np.diag(np.arange(24) * 4)  # Close eigenvalues have no one vector each.
        machine = self.write("m.yaml", UNEQUAL)
        for entry in json.loads(self.banyan("kb", "list", "--json").stdout):
            name = entry["name"]
            if name in sections.OF_THE_SCENE:
                continue
            arguments = sections.ARGUMENTS.get(name, "photo, result")
            words = [self.write("call.ban", f"{name}({arguments});")]
            for key in set(arguments.split(", ")) & set(arrays):
                words += ["-i", f"{key}={self.save(key + '.npy', arrays[key])}"]
            expected = self.result(words, "--machine", "3,2,2")
            # Floats are summed in another order.
            error = 0 if expected.dtype.kind in "iu" else 1e-4 * np.abs(expected).max()
            for mode in "simd", "mimd":
                got = self.result(words, "--machine", machine, "--levels", "0-2", "--mode", mode)
                np.testing.assert_allclose(got, expected, 0, error, err_msg=f"{name}, {mode}")
