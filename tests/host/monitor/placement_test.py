"""Where Layer 2 puts tasks on a machine whose levels differ, and what it says that they gained."""
import json

import numpy as np

from command_case import CommandCase, noise, smooth


def levels_of(task):
    box = task["box"]
    return list(range(box["first_level"], box["first_level"] + box["levels"]))


class PlacementCase(CommandCase):
    def machine(self, frames, memory=None, k=3):
        levels = [{"frames_per_instruction": each, "pe_memory_kib": memory[i] if memory else 64}
                  for i, each in enumerate(frames)]
        text = json.dumps({"format": 1, "h": len(frames), "k": k, "s": 2, "levels": levels})
        return "--machine", self.write("m.yaml", text)

    def smooth_twice(self, *options, side=64):
        image = noise(side, side)
        return self.check_program("Image-Smooth(X, Y, size=5); Image-Smooth(Y, Z, size=5);",
                                  {"X": image}, {"Z": smooth(smooth(image, 5), 5)}, *options)


class Placement(PlacementCase):
    def test_a_simd_task_leaves_out_slow_levels_wherever_they_lie(self):
        for frames, fast in ([1, 1, 9, 9], [0, 1]), ([9, 1, 1, 9], [1, 2]), ([9, 9, 9, 1], [3]):
            report = self.smooth_twice(*self.machine(frames))
            self.assertEqual([levels_of(task) for task in report["tasks"]], [fast] * 2)

    def test_the_small_fast_box_beats_the_whole_machine_and_both_are_predicted(self):
        machine = self.machine([1, 1, 4, 6])
        own, whole = self.smooth_twice(*machine), self.smooth_twice(*machine, "--pes", 32)
        self.assertLess(own["cycles"], 0.6 * whole["cycles"])
        for task in own["tasks"] + whole["tasks"]:
            self.assertAlmostEqual(task["predicted_cycles"] / (task["end"] - task["start"]), 1,
                                   delta=0.25)

    def test_every_policy_starts_on_the_fast_levels(self):
        for policy in "fcfs", "scf", "lcf", "easy":
            report = self.smooth_twice(*self.machine([9, 9, 1, 1]), "--policy", policy)
            self.assertEqual(levels_of(report["tasks"][0]), [2, 3], policy)

    def test_a_task_goes_to_the_level_that_has_the_memory_for_it(self):
        machine = self.machine([1, 2], memory=[16, 64])
        small, large = (self.smooth_twice(*machine, "--pes", 1, side=side) for side in (32, 96))
        self.assertEqual([levels_of(each["tasks"][0]) for each in (small, large)], [[0], [1]])

    def test_a_lone_call_is_spread_over_the_levels_that_are_worth_it(self):
        image = noise(256, 256)
        for frames, used in ([2, 1, 1, 2], {0, 1, 2, 3}), ([16, 1, 1, 16], {1, 2}):
            report = self.check_program("Threshold(X, 99, Y);", {"X": image},
                                        {"Y": np.where(image > 99, 255, 0).astype(np.uint8)},
                                        *self.machine(frames, k=5))
            self.assertEqual(len(report["tasks"]), 4 * len(used))
            self.assertEqual({task["box"]["first_level"] for task in report["tasks"]}, used)

    def test_a_call_too_large_for_the_machine_takes_more_passes_to_keep_off_a_slow_level(self):
        image = noise(256, 256)
        reports = [self.check_program("Image-Smooth(X, Y);", {"X": image}, {"Y": smooth(image)},
                                      *self.machine(frames, memory=[16, 16], k=1))
                   for frames in ([1, 1], [1, 16])]
        self.assertEqual([{level for task in report["tasks"] for level in levels_of(task)}
                          for report in reports], [{0, 1}, {0}])
        self.assertLess(reports[1]["cycles"], 2.2 * reports[0]["cycles"])

    def test_levels_and_pes_name_one_kind_of_box(self):
        for machine in self.machine([1, 2, 3, 4]), ("--machine", "4,3,2"):
            for levels, pes, expected in ("0-2", 6, [0, 1, 2]), ("1-2", 8, [1, 2]), ("3", 1, [3]):
                report = self.smooth_twice(*machine, "--levels", levels, "--pes", pes, side=16)
                self.assertEqual([(levels_of(task), task["pes"]) for task in report["tasks"]],
                                 [(expected, pes)] * 2)

    def test_levels_that_cannot_serve_are_refused(self):
        words = ["run", self.write("p.ban", "Sort(X, Y);"), "-i",
                 "X=" + self.save("x.npy", noise(256, 256)), *self.machine([1, 1], [16, 64])]
        for options, phrase in {
            "--levels 1-0": "such as 0 or 2-5, not '1-0'", "--levels top": "not 'top'",
            "--levels 0-": "not '0-'", "--levels 1-2": "BH(2,3,2) has no level 2; its highest is 1",
            "--levels 0-1 --pes 1": "on levels 0-1 has that size; the nearest size is 2",
            "--levels 0": "and has 16; it fits without --levels",
        }.items():
            with self.subTest(options):
                self.refused(words + options.split(), phrase)


class Parallelism(PlacementCase):
    def test_the_figures_follow_from_the_box_and_the_time_that_the_user_gives(self):
        machine = self.machine([2, 2, 3, 3, 8, 10], k=5)
        report = self.smooth_twice(*machine, "--levels", "0-5", "--pes", 48, "--serial-cycles",
                                   5000000)
        figures = report["parallelism"]
        (program,) = report["programs"]
        machines = 8 * (1 + 1 + 2 / 3 + 2 / 3 + 2 / 8 + 2 / 10)
        self.assertEqual((figures["pes"], figures["serial_source"]), (48, "given"))
        self.assertAlmostEqual(figures["equivalent_machines"], machines)
        self.assertAlmostEqual(figures["speedup"], 5000000 / program["end"])
        self.assertAlmostEqual(figures["heterogeneous_efficiency"], figures["speedup"] / machines)

    def test_the_predicted_time_is_near_that_of_one_pe_of_the_fastest_kind(self):
        machine = self.machine([5, 2, 3])
        figures = self.smooth_twice(*machine, "--levels", 0)["parallelism"]
        alone = self.smooth_twice(*machine, "--levels", 1, "--pes", 1)
        self.assertEqual(figures["serial_source"], "predicted")
        self.assertAlmostEqual(figures["serial_cycles"] / alone["cycles"], 1, delta=0.2)
        self.assertAlmostEqual(figures["equivalent_machines"], 8 * 2 / 5)
        self.assertEqual(alone["parallelism"]["equivalent_machines"], 1)

    def test_tasks_that_run_side_by_side_are_one_stage(self):
        image = noise(64, 64)
        report = self.check_program("Image-Smooth(X, Y); Image-Smooth(X, Z, size=5);", {"X": image},
                                    {"Y": smooth(image), "Z": smooth(image, 5)}, "--pes", 4)
        self.assertEqual(report["parallelism"]["pes"], 8)

    def test_the_task_table_says_where_the_serial_time_is_from(self):
        self.smooth_twice()
        words = ["run", "program.ban", "-i", "X=X.npy", "-v", "--pes", 4]
        self.assertRegex(self.banyan(*words).stderr,
                         r"speed-up 3\.\d\d over one PE \(\d+ cycles, predicted\); equivalent "
                         r"machine number 4.00 on 4 PEs; heterogeneous efficiency 0\.\d\d\n")
        self.assertIn("(7 cycles, as given)", self.banyan(*words, "--serial-cycles", 7).stderr)
