"""Edits the RTL in a copy of the source and builds it, which takes minutes."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_case import ROOT
from wave_case import MACHINE, WaveCase


@unittest.skipUnless("BANYAN_SOAK" in os.environ, "only in a soak")
class EditedRtl(WaveCase):
    def build_with(self, old, new):
        """Returns the blocks that were built again."""
        self.assertIn(old, self.router)
        (self.source / "rtl/net/bh_router.sv").write_text(self.router.replace(old, new, 1))
        log = subprocess.check_output(["ninja", "-j1", "-C", "build", "banyan_program"],
                                      cwd=self.source, text=True)
        return set(re.findall(r"verilated/(\w+)/", log))

    def edited(self, *options, status=0):
        words = [self.source / "build/bin/banyan", "exec", "p.elf", *MACHINE, *options]
        result = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def test_a_missing_reset_shows_and_new_registers_run_alone(self):
        self.source = Path(self.enterContext(tempfile.TemporaryDirectory())) / "source"
        shutil.copytree(ROOT, self.source, ignore=shutil.ignore_patterns("build*", ".*"))
        self.router = (ROOT / "rtl/net/bh_router.sv").read_text()
        subprocess.run(["cmake", "-G", "Ninja", "-B", "build", "-DBANYAN_TESTS=OFF"],
                       cwd=self.source, check=True, stdout=subprocess.DEVNULL)
        self.build_with("", "")
        self.compile()

        self.assertEqual(self.build_with("first_q <= '0;", ""), {"tile"})
        self.edited("--engine", "lockstep")
        self.assertRegex(self.edited("--engine", "lockstep", "--random-start", "1", status=5),
                         "first differ at cycle 0\n.*u_router.first_q")

        self.build_with("endmodule", """logic [7:0] sent_q;
            always_ff @(posedge clk_i) sent_q <= rst_ni ? sent_q + 8'(send_valid_i) : '0;
            endmodule""")
        self.edited("--wave", "w.fst", "--wave-scope", "tile:0.1")
        self.assertEqual(self.read_wave()["level0_tile1.bh_tile.u_router.sent_q"][-1], 8)
        self.assertIn("u_router.sent_q", self.edited("--rtl-from", "9", status=2))
