"""The commands of the README, the manual and the examples work as they are written."""
import re

import numpy as np
from PIL import Image

from command_case import EXAMPLES, ROOT, edges
from reader_case import SOAK, ReaderCase, shell_blocks

README = ROOT / "README.md"
PAGES = [README, EXAMPLES / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIALS = {"tutorial.md", "router-bug.md"}
SLOW = ("--cycles 390625", "--rate 0.05:0.95")
# Blocks that hold these words cannot simply be typed. The files named run their like.
APART = {
    "./scripts/test": "the README's own test below, and .ci/run",
    "./scripts/bench": "tests/bench/bench.py",
    "--gdb": "tests/host/debug/gdb_test.py",
    "banyan-systemc": "tests/host/waves/systemc_test.py",
    "long.elf": "tests/host/waves/fast_forward_test.py",
    "cmake -G Ninja": "scripts/check-install",
    "--libs banyan)": "tests/packaging/install_test.py",
    "#SBATCH": "tests/host/sweep/ranks_test.py",
}


class Pages(ReaderCase):
    def test_every_block_of_commands_succeeds(self):
        blocks = [(page.name, block) for page in PAGES if page.name not in TUTORIALS
                  for block in shell_blocks(page.read_text())]
        for words in (*APART, *SLOW):
            self.assertTrue(any(words in block for _, block in blocks), f"no page has {words}")
        for page, block in blocks:
            if not any(words in block for words in (*APART, *(() if SOAK else SLOW))):
                with self.subTest(page):
                    self.type(block)

    def test_the_commands_at_the_head_of_each_example_succeed(self):
        found = 0
        for path in sorted(EXAMPLES.rglob("*")):
            if path.suffix in (".ban", ".c", ".yaml"):
                text = re.sub(r"\\\n(#| \*)", "", path.read_text())
                commands = re.findall(r"^(?:#| \*) +((?:cd|build/bin/\S+|banyan) .*?)(?: \*/)?$",
                                      text, re.M)
                found += len(commands)
                with self.subTest(path.name):
                    self.type("\n".join(commands))
        self.assertGreater(found, 15)

    def test_the_readmes_two_commands_build_and_then_find_edges_or_test(self):
        """The build is the one under test already, so the tools that would repeat it only note
        their calls."""
        for tool in ("cmake", "ctest"):
            self.wrap(tool, f'echo "{tool} $*" >> calls.txt')
        self.wrap("dpkg-query", "echo installed")
        self.type(shell_blocks(README.read_text())[0])
        self.assertRegex((self.folder / "calls.txt").read_text(),
                         r"(cmake -S .*\ncmake --build build .*\n){2}ctest --test-dir build ")
        for photo, result in (("camera.png", "edges.png"), ("camera-small.png", "edges-small.png")):
            np.testing.assert_array_equal(Image.open(self.folder / "build/demo" / result),
                                          edges(np.array(Image.open(EXAMPLES / photo))))

    def test_the_readme_shows_the_edge_program_and_leads_to_every_page(self):
        text = README.read_text()
        for line in re.search("```text\n(.*?)```", text, re.S)[1].splitlines():
            self.assertIn(line, (EXAMPLES / "edges.ban").read_text())
        self.assertEqual(set(re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", text, re.M)),
                         {page.name for page in ROOT.glob("docs/*.md")})

    def test_every_link_leads_to_a_file_and_a_heading_that_exist(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / name if name else page
                with self.subTest(page=page.name, link=name, anchor=anchor):
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                               for heading in headings])
