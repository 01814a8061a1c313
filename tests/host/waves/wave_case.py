"""Runs a small kernel that talks, and reads waveforms back with GTKWave's converter."""
import re
import subprocess

import numpy as np

from command_case import BUILD, CommandCase

MACHINE = ("--machine", "2,1,2")
CHATTER = """#include <bh_kernel.h>
static uint32_t sum;
__attribute__((noinline)) void greet(unsigned rank) { bh_add(rank, &sum, 1000 / (bh_rank() + 1)); }
int main(void) {
    for (unsigned round = 0; round < 2; round++) {
        for (unsigned rank = 0; rank < bh_size(); rank++)
            greet(rank);
        bh_barrier();
    }
    return sum != 2 * (1000 + 500 + 333 + 250);
}"""
CYCLE = "upper.cycle_o"
CORE = "level0_tile1.bh_tile.u_pe.u_core."


def spec(name):
    """The value of BH_<name> in the generated header."""
    header = BUILD / "generated/bh_spec.h"
    return int(re.search(rf"\bBH_{name}(?: =)? (\w+)", header.read_text())[1], 0)


class Wave:
    """wave[path] is a signal's value in each of wave.cycles."""

    def __init__(self, text):
        header, _, body = text.partition("$enddefinitions $end")
        self.codes, self.changes, scopes = {}, {}, []
        for words in map(str.split, header.splitlines()):
            if words[:1] == ["$scope"]:
                scopes.append(words[2])
            elif words[:1] == ["$upscope"]:
                scopes.pop()
            elif words[:1] == ["$var"]:
                self.codes[".".join([*scopes, words[4]])] = words[3]
                self.changes[words[3]] = []
        times = []
        for line in body.splitlines():
            if line.startswith("#"):
                times.append(int(line[1:]))
            elif line and line[0] != "$":
                value, code = line[1:].split() if line[0] == "b" else (line[0], line[1:])
                self.changes[code].append((times[-1], value))
        self.cycles = np.arange(times[0], times[-1] + 1)
        self.blocks = {path.split(".")[0] for path in self.codes}

    def __getitem__(self, path):
        times, values = zip(*self.changes[self.codes[path]])
        numbers = np.array([int(value, 2) for value in values], object)
        return numbers[np.searchsorted(times, self.cycles, "right") - 1]

    def registers(self):
        return {path: self.changes[code] for path, code in self.codes.items()
                if re.search(r"_q\b", path)}


class WaveCase(CommandCase):
    def compile(self, text=CHATTER):
        self.banyan("cc", self.write("p.c", text), "-o", "p.elf")
        return "p.elf"

    def execute(self, *options, status=0):
        if not (self.folder / "p.elf").exists():
            self.compile()
        return self.banyan("exec", "p.elf", *MACHINE, *options, status=status)

    def outcome(self, *words):
        """What must be the same on every engine."""
        self.banyan(*words, "--report", "report.json")
        report = self.read_report()
        return [report[key] for key in ("cycles", "state_hash", "pe_instructions", "tasks")]

    def read_wave(self, name="w.fst"):
        if name.endswith(".vcd"):
            subprocess.run(["vcd2fst", name, "converted.fst"], cwd=self.folder, check=True)
            name = "converted.fst"
        return Wave(subprocess.check_output(["fst2vcd", name], cwd=self.folder, text=True))

    def overflow(self, cycle=0):
        """Options that make tile 0.0 think its queue from tile 1.0 far too long."""
        return "--flip", f"tile:0.0,u_router.length_q,{8 * spec('PORT_BANYAN') + 6},{cycle}"
