"""Follows the tutorials word for word. tests/host/debug/gdb_test.py follows the one with gdb."""
import re
import shutil
import unittest

import numpy as np
from PIL import Image
from scipy import ndimage

from command_case import EXAMPLES, ROOT
from reader_case import SOAK, ReaderCase, shell_blocks


class AddingAPrimitive(ReaderCase):
    def follow(self, instruction, language, block):
        replacement = re.search(r"In `(.+)`, replace the line `(.+)` with:\s*$", instruction)
        if replacement:
            path, line = self.folder / replacement[1], replacement[2].removesuffix("...")
            text, count = re.subn(rf"^ *{re.escape(line)}.*\n", lambda _: block, path.read_text(),
                                  flags=re.M)
            self.assertEqual(count, 1, line)
            path.write_text(text)
        elif language == "sh":
            self.type(block)
        else:
            self.write(re.search(r"Save this as `(.+)`:\s*$", instruction)[1], block)

    def test_following_the_text_gives_scipys_median_filter(self):
        text = (ROOT / "docs/tutorial.md").read_text()
        for step in re.findall(r"(.*?)```(\w*)\n(.*?)```", text, re.S):
            self.follow(*step)
        for source, result in (("camera.png", "clean.png"), ("camera-small.png", "small.png")):
            wanted = ndimage.median_filter(Image.open(EXAMPLES / source), 3, mode="nearest")
            np.testing.assert_array_equal(Image.open(self.folder / result), wanted)


def without_counts(text):
    """The page warns that cycles and line numbers move."""
    return re.sub(r"(cycle |sv:|-from |-to |unnamedblk)\d+", r"\1N", text)


@unittest.skipUnless(SOAK, "only in a soak, since it builds the program twice")
class FindingARouterBug(ReaderCase):
    def test_the_planted_bug_shows_as_the_page_says_and_goes_with_the_fix(self):
        page = (ROOT / "docs/router-bug.md").read_text()
        shutil.rmtree(self.folder / "build")
        shutil.copytree(ROOT, self.folder, ignore=shutil.ignore_patterns("build*", ".*"),
                        dirs_exist_ok=True)
        self.type("cmake -G Ninja -B build -DBANYAN_TESTS=OFF")
        right, wrong, rebuild = re.findall(r"change\s`(.+)` to `(.+)`, and run `(.+)`", page)[0]
        router = (ROOT / "rtl/net/bh_router.sv").read_text()
        self.write("rtl/net/bh_router.sv", router.replace(right, wrong))
        self.type(rebuild)

        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.M):
            said = self.type(command, status=5 if shown else 0)
            self.assertEqual(without_counts(said), without_counts(shown))
        advice = re.compile(r"--wave bug.fst .*")
        look, view = advice.sub(advice.search(said)[0], shell_blocks(page)[0]).rsplit("\n", 2)[:2]
        self.type(look, status=5)
        self.type(view)
        self.assertIn("port 4, tile 0.0", (self.folder / "bug.gtkw").read_text())

        self.write("rtl/net/bh_router.sv", router)
        self.type(rebuild)
        self.type(command)
