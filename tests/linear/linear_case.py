"""What the tests of the linear algebra share: running one program on arrays, and the matrices."""
import os
import unittest

import numpy as np
import scipy.io

from command_case import ROOT, CommandCase

SOAK = bool(os.environ.get("BANYAN_SOAK"))
SHARED_MATRICES = ROOT.parent / "shared" / "data" / "matrices"

# Grids, distributions and modes, for three levels of eight PEs at three speeds.
DEALINGS = [(3, 4, "group-block", "mimd"), (2, 3, "block", "mimd"), (1, 12, "cyclic", "mimd"),
            (6, 1, "block", "mimd"), (4, 6, "block-cyclic", "mimd"), (2, 4, "cyclic", "simd")]

needs_shared = unittest.skipUnless(SHARED_MATRICES.is_dir(), "the public data is absent")
only_in_soak = unittest.skipUnless(SOAK, "this is long, and runs with BANYAN_SOAK")


def shared_matrix(name):
    """As SciPy reads it, in float32."""
    matrix = scipy.io.mmread(SHARED_MATRICES / f"{name}.mtx")
    return np.asarray(matrix.todense() if hasattr(matrix, "todense") else matrix, np.float32)


def random_matrix(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype(np.float32)


class LinearCase(CommandCase):
    def words(self, program, inputs, outputs):
        """An input is an array or a file's path."""
        words = ["run", self.write("program.ban", program)]
        for name, value in inputs.items():
            path = self.save(f"{name}.npy", value) if isinstance(value, np.ndarray) else value
            words += ["-i", f"{name}={path}"]
        for name in outputs:
            words += ["-o", f"{name}={name}-out.npy"]
        return words

    def compute(self, program, inputs, outputs, *options):
        """The outputs' arrays, in the order of their names."""
        self.banyan(*self.words(program, inputs, outputs), *options)
        return [self.load(f"{name}-out.npy") for name in outputs]

    def refuses(self, program, inputs, outputs, *phrases, options=()):
        """Checks for status 2, one message with these phrases, and no output file."""
        self.refused([*self.words(program, inputs, outputs), *options], *phrases)

    def unequal_machine(self, dimensions, *frames):
        """Options for a machine with a level of each of these speeds."""
        levels = ", ".join(f"{{frames_per_instruction: {count}}}" for count in frames)
        return "--machine", self.write("machine.yaml", f"{{format: 1, h: {len(frames)}, "
                                       f"k: {dimensions}, s: 2, levels: [{levels}]}}")

    def dealt(self, dealing):
        """Options for an entry of DEALINGS."""
        rows, columns, distribution, mode = dealing
        return (*self.unequal_machine(3, 1, 2, 3), "--pes", rows * columns, "--grid",
                f"{rows}x{columns}", "--distribution", distribution, "--mode", mode)

    def small_machines(self):
        """Options for four PEs, few enough for the RTL: of one speed, and of two."""
        return [("--machine", "2,1,2", "--pes", 4), (*self.unequal_machine(1, 1, 2), "--pes", 4)]
