import subprocess
import sys

from command_case import ROOT, CommandCase


class Firmware(CommandCase):
    def test_the_register_manual_is_current(self):
        made = subprocess.check_output([sys.executable, "-B", ROOT / "spec/manual.py"], text=True)
        self.assertTrue(made == (ROOT / "docs/registers.md").read_text(),
                        "run: python3 spec/manual.py > docs/registers.md")
