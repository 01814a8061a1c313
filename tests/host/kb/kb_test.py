import json
from pathlib import Path

import numpy as np
import yaml

from command_case import ROOT, CommandCase, noise


class BuiltIn(CommandCase):
    def test_the_list_has_every_entry_with_its_networks_in_order(self):
        entries = [yaml.safe_load(path.read_text()) for path in ROOT.glob("kb/*/primitive.yaml")]
        listed = json.loads(self.banyan("kb", "list", "--json").stdout)
        self.assertEqual({item["name"]: item["networks"] for item in listed},
                         {entry["name"]: [way.get("network", "none")
                                          for way in entry.get("alternatives", [])]
                          for entry in entries})

    def test_show_prints_the_definition_and_a_row_per_alternative(self):
        text = self.banyan("kb", "show", "image-SMOOTH").stdout
        self.assertIn("Image-Smooth(in X, out Y, size=3)", text)
        self.assertRegex(text, r"Network +Execution time +PEs required +Input +Output +Code.*\n"
                               r"(?s:mesh .* X: tiles .*\ncube .*\nring .* X: rows )")

        table = text[text.index("Network "):].splitlines()
        cell = slice(table[0].index("Execution time"), table[0].index("PEs required"))
        entry = yaml.safe_load((ROOT / "kb/image-smooth/primitive.yaml").read_text())
        self.assertIn(" ".join(way["time"] for way in entry["alternatives"]),
                      " ".join(" ".join(line[cell] for line in table).split()))

    def test_show_suggests_the_nearest_name(self):
        self.refused(["kb", "show", "Suming"], "did you mean 'Summing'?")

    def test_the_reference_page_is_current(self):
        self.assertTrue((ROOT / "docs/primitives.md").read_text()
                        == self.banyan("kb", "list", "--markdown").stdout,
                        "run: build/bin/banyan kb list --markdown > docs/primitives.md")


class UsersOwn(CommandCase):
    def setUp(self):
        super().setUp()
        self.banyan("kb", "new", "Mine", "my kb")
        self.image = noise(9, 14)

    def edit(self, name, old, new):
        path = self.folder / "my kb/mine" / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def check(self, expected, call="Mine(X, Y);"):
        self.check_program(call, {"X": self.image}, {"Y": expected}, "--kb", "my kb")

    def run_refused(self, *phrases, status=2):
        self.refused(["run", self.write("p.ban", "Mine(X, Y);"), "--kb", "my kb", "-o", "Y=y.npy",
                      "-i", "X=" + self.save("x.npy", self.image)], *phrases, status=status)

    def cached(self):
        return {path: path.stat().st_ino
                for path in Path(self.environment["XDG_CACHE_HOME"]).rglob("*")}

    def test_a_new_primitive_works_at_once_and_is_compiled_again_only_when_it_changes(self):
        self.write("my kb/step.h", "#define STEP 0\n")
        self.edit("kernel.c", "return pixel[0];", '#include "../step.h"\nreturn pixel[0] ^ STEP;')
        self.check(self.image)
        before = self.cached()
        self.check(self.image)
        self.assertEqual(self.cached(), before)
        self.write("my kb/step.h", "#define STEP 5\n")
        self.check(self.image ^ 5)

    def test_new_replaces_nothing_and_takes_only_names_that_programs_can_call(self):
        self.refused(["kb", "new", "mine", "my kb"], "exists already")
        self.refused(["kb", "new", "Threshold", "my kb"], "built-in")
        self.refused(["kb", "new", "../up", "my kb"], "letters, digits and hyphens")
        self.refused(["kb", "new", "For", "my kb"], "keyword")

    def test_a_kernel_is_compiled_afresh_where_no_cache_can_be_written(self):
        (self.folder / "tmp").mkdir()
        self.environment = {**self.environment, "TMPDIR": str(self.folder / "tmp"),
                            "XDG_CACHE_HOME": str(self.folder / self.write("a file", ""))}
        self.check(self.image)
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_a_folder_may_be_named_twice_in_different_ways(self):
        self.banyan("kb", "show", "Mine", "--kb", "my kb", "--kb", "./my kb/mine/")

    def test_a_composite_and_its_alias_can_be_shared_through_a_folder(self):
        self.write("my kb/twice/primitive.yaml",
                   "{format: 1, name: Twice, aliases: [Again], summary: S, composite: t.ban}")
        self.write("my kb/twice/t.ban", "primitive Twice(in X, out Y, level=9) begin\n"
                                        "Mine(X, T); Threshold(T, level, Y); end")
        self.check(np.uint8(255) * (self.image > 77), "again(X, Y, level=77);")
        self.assertIn("Twice(in X, out Y, level=9)",
                      self.banyan("kb", "show", "Twice", "--kb", "my kb").stdout)

    def test_a_failure_in_a_shared_composite_names_the_users_call_and_then_the_step(self):
        self.write("my kb/outer/primitive.yaml",
                   "{format: 1, name: Outer, summary: S, composite: o.ban}")
        self.write("my kb/outer/o.ban", "primitive Outer(in X, out Y) begin Mine(X, Y); end")
        self.write("q.ban", "\nOuter(X, Y);")
        self.edit("kernel.c", "return 0;", "return 7;")
        self.edit("primitive.yaml", "passes:", "failures: {7: the image is too dark}\npasses:")
        for array, phrase in ((self.image, "q.ban:2:1: Outer: the image is too dark"),
                              (self.image[0], "q.ban:2:7: Outer takes a matrix as X")):
            self.refused(["run", "q.ban", "--kb", "my kb", "-i", f"X={self.save('q.npy', array)}",
                          "-o", "Y=y.npy"], phrase, "\n  in its step Mine\n")

    def test_a_kernel_that_does_not_compile_shows_the_compilers_message(self):
        self.edit("kernel.c", "pixel[0];", "pixle[0];")
        self.run_refused("my kb/mine/kernel.c:9", "pixle")

    def test_a_listed_failure_is_bad_input_and_any_other_is_status_1(self):
        self.edit("kernel.c", "return 0;", "return 7;")
        self.run_refused("p.ban:1:1: Mine: ", "7", status=1)
        self.edit("primitive.yaml", "passes:", "failures: {7: the image is too dark}\npasses:")
        self.run_refused("p.ban:1:1: Mine: the image is too dark")

    def test_a_mistake_in_an_entry_is_named_with_its_line(self):
        original = (self.folder / "my kb/mine/primitive.yaml").read_text()
        for old, new, phrase in (
                ("format: 1", "format: 2", ":1: this version of banyan reads format 1"),
                ("name: Mine", "name: Summing", "a built-in primitive already has the name"),
                ("name: Mine", "name: End", ":2: 'End' is a keyword"),
                ("summary:", "sumary:", ":3: unknown key 'sumary'"),
                ("uint16", "int16", ":6: types must be uint8, "),
                ("shape: X", "shape: Z", ":7: shape names 'Z'"),
                ("shape: X", "shape: [M / 2, N]", ":7: 4.5 is no length"),
                ("type: type(X)", "type: 9", ":7: 9 is no element type"),
                ("name: Y", "name: X", ":7: the name 'X' is used twice"),
                ("[X, Y]", "[X]", ":10: to run in passes, the output Y"),
                ("network: mesh", "network: torus", ":13: network must be mesh, cube, ring or"),
                ("kernel.c", "absent.c", "absent.c"),
                (", Y: tiles", "", ":16: layouts needs the key 'Y'"),
                ("X: tiles", "X: tile", ":16: 'tile' is no layout for X"),
                ("N / 64", "N / / 64", ":17: expected a name or a number, not '/'"),
                ("N / 64", "N / P", ":17: 'P' has no value in this formula"),
                ("block_rows(X)", "blok_rows(X)", ":19: there is no function 'blok_rows'; did"),
                ("600 * k", "600 / 0", ":20: this has no finite value")):
            with self.subTest(new=new):
                self.write("my kb/mine/primitive.yaml", original)
                self.edit("primitive.yaml", old, new)
                self.run_refused(phrase)
