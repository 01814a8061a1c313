"""Arrays whose length depends on the data, made by a user's primitive."""
import json

import numpy as np
from scipy.io import mminfo

from command_case import CommandCase, noise, threshold

DEFINITION = """
format: 1
name: Keep
summary: The rows of X that start with more than the level.
parameters:
  - {name: X, direction: in, types: [int32], shape: [N, 2], may_be_empty: true}
  - {name: level, direction: in, scalar: real}
  - {name: Y, direction: out, type: int32, shape: [most, 2], list: true}
options:
  - {name: most, default: N}
alternatives:
  - network: mesh
    mode: simd
    code: keep.c
    layouts: {X: rank-rows, Y: LAYOUT}
    pes: N / 4
    scratch: 8 * block_rows(X)
    time: 900 * k + 20 * k * block_rows(X)
"""

KERNEL = """#include <bh_list.h>
int bh_kernel(const bh_arguments_t *arguments) {
    const bh_operand_t *arrays = arguments->operands;
    uint64_t *kept = (uint64_t *)arguments->scratch;
    uint32_t count = 0;
    for (uint32_t y = 0; y < bh_my_block(&arrays[0]).rows; y++)
        if (*(int32_t *)bh_row(&arrays[0], y) > arguments->values[0].integer)
            kept[count++] = *(uint64_t *)bh_row(&arrays[0], y);
    bh_list_gather(&arrays[1], &arrays[2], kept, count, 2);
    return 0;
}"""

PAIRS = noise(300, 2).astype(np.int32)


def keep(level, pairs=PAIRS):
    return pairs[pairs[:, 0] > level]


class Lists(CommandCase):
    def setUp(self):
        super().setUp()
        self.define()
        self.write("kb/keep/keep.c", KERNEL)

    def define(self, layout="root", old="", new=""):
        self.write("kb/keep/primitive.yaml", DEFINITION.replace("LAYOUT", layout).replace(old, new))

    def check(self, text, expected, *options):
        return self.check_program(text, {"x": PAIRS}, expected, "--kb", "kb", *options)

    def words(self, text, *options, command="run"):
        return [command, self.write("p.ban", text), "--kb", "kb", "-i",
                "x=" + self.save("x.npy", PAIRS), *options]

    def test_a_list_has_the_rows_that_were_found_in_any_layout(self):
        for layout in "root", "rows", "tiles", "blocks", "columns":
            self.define(layout)
            self.check("Keep(x, 200, y);", {"y": keep(200)})

    def test_ordinary_primitives_see_a_list_at_its_real_length(self):
        self.check("""Keep(x, 100, y); Matrix-Transpose(y, t); Sort(t, sorted);
                      Vector-Add(y, y, twice); Keep(twice, 400, again);
                      Maximum(again, top); Threshold(x, top, none);""",
                   {"t": keep(100).T, "sorted": np.sort(keep(100), None), "again": 2 * keep(200),
                    "none": threshold(PAIRS, 2 * keep(200).max())})

    def test_each_iteration_and_each_composite_has_a_length_of_its_own(self):
        self.check("""primitive Above(in X, out Y, level=0) begin Keep(X, level, Y); end
                      for i := 1 to 9 do begin
                        Above(x, y, level=30 * i); Summing(y, sums[i]);
                      end""",
                   {"sums": np.array([keep(30 * i).sum() for i in range(1, 10)])})

    def test_a_reader_gets_a_partition_for_the_real_length_and_plan_takes_the_bound(self):
        text = "Keep(x, 250, y, most=4000); Sort(y, z);"
        ran = self.check(text, {"z": np.sort(keep(250), None)})["tasks"][1]
        planned = json.loads(self.banyan(*self.words(text, "--json", command="plan")).stdout)
        planned = planned["tasks"]
        self.assertEqual([task["for_full_lists"] for task in planned], [False, True])
        self.assertLess(ran["pes"], planned[1]["pes"])
        self.assertLess(10 * ran["predicted_cycles"], planned[1]["predicted_cycles"])

    def test_an_empty_list_passes_to_those_that_take_it_and_into_files(self):
        text = "Keep(x, 255, y); Keep(y, 0, z); Threshold(z, 0, marks); Summing(marks, total);"
        self.check(text, {"z": keep(255), "marks": threshold(keep(255), 0), "total": np.int64(0)})
        self.banyan(*self.words(text, "-o", "y=y.csv", "-o", "z=z.mtx"))
        self.assertEqual((self.folder / "y.csv").read_text(), "")
        self.assertEqual(mminfo(self.folder / "z.mtx")[:2], (0, 2))
        self.refused(self.words(text, "-o", "marks=marks.png"), "cannot hold an empty list")

    def test_an_empty_list_is_refused_by_a_reader_that_needs_an_entry(self):
        self.refused(self.words("Keep(x, 255, y);\nMaximum(y, top);"),
                     "p.ban:2:1", "'y' turned out to be empty", "Maximum")

    def test_a_list_may_fill_its_bound_but_not_pass_it(self):
        found = len(keep(200))
        self.check(f"Keep(x, 200, y, most={found});", {"y": keep(200)})
        self.refused(self.words(f"Keep(x, 200, y, most={found - 1});", "-o", "y=y.npy"),
                     f"found {found} entries for 'y', which has room for {found - 1}", "'most'",
                     "p.ban:1:1")

    def test_lists_that_turn_out_unlike_are_refused_where_they_meet(self):
        self.refused(self.words("Keep(x, 100, y); Keep(x, 200, z);\nVector-Add(y, z, sum);"),
                     "p.ban:2:1", f"{len(keep(100))}x2 int32 and {len(keep(200))}x2 int32")

    def test_a_program_cannot_use_a_length_before_the_run(self):
        for text, phrase in (("Summing(y[1], s);", "takes no index"),
                             ("Threshold(x, rows(y), s);", "known before the run"),
                             ("Matrix-Transpose(y, t); Threshold(x, columns(t), s);", "'t' dep"),
                             ("Sort(y, s[1]);", "cannot be a part of 's'"),
                             ("Threshold(x, y, s);", "'y' is a list")):
            self.refused(self.words("Keep(x, 0, y); " + text), phrase)
        self.check("Keep(x, 0, y); Threshold(x, columns(y), s);", {"s": threshold(PAIRS, 2)})

    def test_a_definition_is_refused_if_its_list_makes_no_sense(self):
        for old, new, phrase in (("[most, 2]", "[]", "starts with the most rows"),
                                 ("list: true", "list: often", "'often'"),
                                 ("[N, 2]", "[N, 2.5]", "names or lengths"),
                                 ("[N, 2]", "[N, 3]", "to have the length 3,"),
                                 ("options:", "passes: {split: [X]}\noptions:", "cannot have")):
            self.define("root", old, new)
            self.refused(self.words("Keep(x, 0, y);"), phrase)

    def test_a_primitive_that_makes_a_list_can_be_shown_and_calibrated(self):
        self.assertIn("[up to most, 2]", self.banyan("kb", "show", "keep", "--kb", "kb").stdout)
        self.banyan("kb", "calibrate", "--kb", "kb", "--trials", "8")
        self.assertNotIn("not calibrated",
                         self.banyan(*self.words("Keep(x, 0, y);", command="plan")).stdout)
