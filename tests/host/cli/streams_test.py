"""Several instruction streams in one partition, through exec and through the monitor."""
import json

import numpy as np

from command_case import EXAMPLES, ROOT, CommandCase, noise, smooth

FOLDER = EXAMPLES / "associative"
HEADERS = "#include <bh_associative.h>\n#include <bh_streams.h>\n#include <stdio.h>\n"
WAYS = [("--streams", streams) for streams in (1, 2, 3, 4)] + [("--mode", "mimd")]

# Arms of unequal length that leave their regions in every way, and reduce at each depth.
NESTED = r"""
static unsigned inner(unsigned rank) {
    BH_REGION(rank / 3 % 2);
    if (rank / 3 % 2) return bh_count(true) + 100 * bh_pick(true);
    unsigned sum = 0;
    for (unsigned i = 0; i < rank; i++) sum += i * i;
    return bh_maximum(true, sum, NULL);
}
int main(void) {
    const unsigned rank = bh_rank();
    unsigned total = 0;
    for (unsigned round = 0; round < 3; round++) {
        const unsigned arm = (rank + round) % 3;
        BH_REGION(2 * arm);
        if (arm == 0) continue;
        total += arm == 1 ? inner(rank) : bh_global_sum(rank);
        if (round == 2) break;
    }
    const unsigned all = bh_global_sum(total);
    if (rank < 3) printf("%u %u %u\n", rank, total, all);
    return 0;
}"""


def nested(pes):
    ranks, totals = np.arange(pes), np.zeros(pes, int)
    for turn in range(3):
        arms = (ranks + turn) % 3
        totals[arms == 2] += ranks[arms == 2].sum()
        counting, adding = ((arms == 1) & (ranks // 3 % 2 == inner) for inner in (1, 0))
        totals[counting] += counting.sum() + 100 * ranks[counting][0]
        totals[adding] += (np.arange(ranks[adding][-1]) ** 2).sum()
    return [f"{rank} {totals[rank]} {totals.sum()}" for rank in range(3)]


class ExecTest(CommandCase):
    def compile(self, source, *flags):
        self.banyan("cc", self.write("a.c", HEADERS + source), *flags, "-o", "a.elf")

    def lines(self, *options):
        return sorted(self.banyan("exec", "a.elf", "--machine", "3,3,2", *options)
                      .stdout.splitlines())

    def branch_cycles(self, streams):
        def run(repeats):
            self.banyan("cc", ROOT / "experiments/arms.c", "-DMARKED", f"-DREPEATS={repeats}",
                        "-o", "a.elf")
            self.banyan("exec", "a.elf", "--streams", streams, "--report", "report.json")
            task = self.read_report()["tasks"][0]
            self.assertEqual(task["streams"], streams)
            return task["run_cycles"]
        return run(8) - run(4)

    def test_three_arms_of_64_instructions_run_2_4_times_faster_in_three_streams(self):
        self.assertGreaterEqual(self.branch_cycles(1) / self.branch_cycles(3), 2.4)

    def test_nested_regions_give_one_result_for_any_streams_mode_and_optimisation(self):
        for flags in ["-O0"], ["-O2"], ["-O3", "-freorder-blocks", "-fthread-jumps"]:
            self.compile(NESTED, *flags)
            for way in WAYS:
                self.assertEqual(self.lines(*way), nested(24), (flags, way))

    def test_nested_regions_pass_in_lockstep(self):
        self.compile(NESTED)
        self.assertEqual(self.lines("--streams", 3, "--engine", "lockstep"), nested(24))

    def test_arms_may_print_store_into_each_other_and_share_a_barrier(self):
        self.compile(r"""uint32_t inbox;
            int main(void) {
                if (bh_rank() >= 6) return 0;
                BH_REGION(bh_rank() % 3);
                if (bh_rank() % 3 == 1) puts("before");
                bh_put((bh_rank() + 1) % 6, &inbox, bh_rank() + 10);
                bh_barrier();
                printf("%u %lu\n", bh_rank(), inbox);
                return 0;
            }""")
        wanted = [f"{rank} {(rank - 1) % 6 + 10}" for rank in range(6)] + ["before"] * 2
        for way in *WAYS, ("--streams", 3, "--engine", "lockstep"):
            self.assertEqual(self.lines(*way), wanted, way)

    def test_a_trap_in_one_arm_ends_the_others_that_would_run_for_ever(self):
        self.compile("""int main(void) {
                BH_REGION(bh_rank() % 3);
                if (bh_rank() == 4) *(volatile int *)16 = 0;
                if (bh_rank() % 3 != 1) for (;;) __asm__ volatile("");
                return 0;
            }""")
        self.refused(["exec", "a.elf", "--machine", "3,3,2", "--streams", 3, "--engine",
                      "lockstep"], "PE 4", "store to unmapped address 0x00000010", status=3)

    def test_a_bad_arm_or_too_deep_a_nest_traps_and_says_so(self):
        for body, phrase in [("BH_REGION(bh_rank());", "arm 15 of a region; arms go from 0 to 14"),
                             ("BH_REGION(0);" * 5, "regions nest more than 4 deep")]:
            self.compile(f"int main(void) {{ {body} return 0; }}")
            self.refused(["exec", "a.elf", "--streams", 2], phrase, status=3)

    def test_the_tuned_path_runs_what_lies_between_regions(self):
        self.compile("""int main(void) {
                for (int i = 0; i < 3; i++) {
                    { BH_REGION(bh_rank() % 3); }
                    for (int j = 0; j < 1000; j++) __asm__ volatile("");
                }
                return 0;
            }""")
        self.lines("--streams", 3, "--report", "report.json")
        report = self.read_report()
        self.assertGreater(report["tuned_instructions"], 0.95 * report["pe_instructions"])

    def test_streams_that_cannot_be_had_are_refused(self):
        self.compile("int main(void) { return 0; }")
        self.refused(["exec", "a.elf", "--streams", 5], "--streams 5", "4 bus slots")
        self.refused(["exec", "a.elf", "--streams", 0], "--streams")
        for other in ("--mode", "mimd"), ("--on", "cp"):
            self.refused(["exec", "a.elf", "--streams", 2, *other], "--streams is for PEs in SIMD")


class MonitorTest(CommandCase):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(0)
        self.shapes = np.column_stack([random.integers(0, 3, 500), random.random((500, 2))])
        self.shapes = self.shapes.astype(np.float32)
        kind, width, height = self.shapes.T
        self.areas = np.select([kind == 0, kind == 1], [np.float32(np.pi) * width * width,
                                                        width * height], width * height / 2)

    def run_shapes(self, *options, calls=1):
        text = "".join(f"Shape-Areas(shapes, areas{i});" for i in range(calls))
        return self.check_program(text, {"shapes": self.shapes},
                                  {f"areas{i}": self.areas for i in range(calls)},
                                  "--kb", FOLDER, *options)["tasks"]

    def test_the_shapes_have_the_same_areas_with_one_stream_and_with_three(self):
        one, = self.run_shapes("--pes", 16, "--streams", 1)
        three, = self.run_shapes("--pes", 16)
        self.assertEqual((one["streams"], three["streams"]), (1, 3))
        self.assertLess(three["run_cycles"], one["run_cycles"])
        self.assertLess(three["predicted_cycles"], one["predicted_cycles"])

    def test_the_shapes_may_be_whole_numbers(self):
        self.check_program("Shape-Areas(shapes, areas);",
                           {"shapes": np.array([[1, 2, 3], [2, 3, 3]])},
                           {"areas": np.float32([6, 4.5])}, "--kb", FOLDER)

    def test_the_shapes_pass_in_lockstep(self):
        task, = self.run_shapes("--machine", "3,3,2", "--pes", 24, "--engine", "lockstep")
        self.assertEqual(task["streams"], 3)

    def test_a_task_gets_no_more_streams_than_the_machine_has_and_one_in_mimd_mode(self):
        machine = self.write("two.yaml", "format: 1\nh: 2\nk: 3\ns: 2\nslots: 2\n")
        self.assertEqual(self.run_shapes("--machine", machine, "--pes", 8)[0]["streams"], 2)
        self.assertEqual(self.run_shapes("--machine", machine, "--pes", 4)[0]["streams"], 1)
        self.assertEqual(self.run_shapes("--mode", "mimd")[0]["streams"], 1)

    def test_spare_slots_do_not_keep_waiting_tasks_from_starting(self):
        for calls, streams in (2, [3, 1]), (4, [1] * 4):
            tasks = self.run_shapes("--machine", "1,4,2", "--pes", 4, calls=calls)
            self.assertEqual([task["streams"] for task in tasks], streams)
            self.assertLess(max(task["start"] for task in tasks), min(t["end"] for t in tasks))

    def test_a_task_beside_one_with_streams_stays_on_the_tuned_path(self):
        image = noise(40, 40)
        report = self.check_program("Shape-Areas(shapes, areas); Image-Smooth(X, Y);",
                                    {"shapes": self.shapes, "X": image},
                                    {"areas": self.areas, "Y": smooth(image)},
                                    "--kb", FOLDER, "--machine", "1,3,2", "--pes", 4)
        shapes, other = sorted(report["tasks"], key=lambda task: task["primitive"], reverse=True)
        self.assertGreater(shapes["streams"], 1)
        self.assertLess(other["start"] + other["load_cycles"], shapes["end"])
        self.assertLess(shapes["pe_instructions"], other["pe_instructions"])
        self.assertGreater(report["tuned_instructions"], other["pe_instructions"])

    def test_a_task_that_is_killed_in_a_region_leaves_its_slots_and_pes_usable(self):
        self.add_primitive("Spin", """(void)X, (void)Y;
            BH_REGION(bh_rank() % 3);
            if (bh_rank() % 3) for (;;) __asm__ volatile("");
            return 0;""")
        kernel, entry = (self.folder / "kb/Spin" / name for name in ("kernel.c", "primitive.yaml"))
        kernel.write_text(HEADERS + kernel.read_text())
        entry.write_text(entry.read_text().replace("mode: simd", "mode: simd\n" + 16 * " " +
                                                   "streams: 3"))
        self.save("X.npy", np.zeros((8, 8), np.uint8))
        self.save("shapes.npy", self.shapes)
        self.banyan("run", self.write("spin.ban", "Spin(X, Y);"), FOLDER / "shapes.ban",
                    "--kb", "kb", "--kb", FOLDER, "-i", "X=X.npy", "shapes=shapes.npy",
                    "-o", "areas=areas.npy", "--machine", "1,3,2", "--pes", 8, "--arrivals", "0,99",
                    "--task-cycles", 40000, "--engine", "lockstep", status=4)
        np.testing.assert_array_equal(self.load("areas.npy"), self.areas)

    def test_the_table_shows_the_streams(self):
        shown = self.banyan("kb", "show", "Shape-Areas", "--kb", FOLDER, "--json")
        self.assertEqual(json.loads(shown.stdout)["alternatives"][0]["streams"], "3")
