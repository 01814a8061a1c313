"""A reader of the manual, who types its commands in the root of a built checkout."""
import os
import re
import shutil
import subprocess

from command_case import BUILD, ROOT, CommandCase

SOAK = "BANYAN_SOAK" in os.environ


def shell_blocks(text):
    return re.findall(r"^```sh\n(.*?)^```", text, re.M | re.S)


class ReaderCase(CommandCase):
    def setUp(self):
        super().setUp()
        for name in ("examples", "firmware", "kb", "scripts"):
            shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "build").mkdir()
        for name in ("bin", "share"):
            (self.folder / "build" / name).symlink_to(BUILD / name)
        self.wrap("gtkwave", f'xvfb-run --auto-servernum {shutil.which("gtkwave")} --exit "$@"')

    def wrap(self, program, script):
        (self.folder / self.write(f"wrappers/{program}", "#!/bin/sh\n" + script)).chmod(0o755)

    def type(self, commands, status=0):
        """Returns all that the terminal would show."""
        path = f"{self.folder}/wrappers:{self.folder}/build/bin:{os.environ['PATH']}"
        result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", commands], cwd=self.folder,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, errors="replace",
                                env={**self.environment, "PATH": path})
        self.assertEqual(result.returncode, status, commands + result.stdout)
        return result.stdout
