"""Chains of distributed tasks. The primitives here all do one sum, and differ only in what their
tables say, so that each test knows what the tuner ought to choose."""
import json
import os
import random

import numpy as np

from command_case import CommandCase, threshold

# Mixes each element with its place, so that a wrong move cannot be undone by its opposite.
KERNEL = """#include <bh_grid.h>
int bh_kernel(const bh_arguments_t *arguments) {
    const bh_operand_t *X = &arguments->operands[0], *W = X + 1, *Y = X + 2;
    const bh_part_t part = bh_my_part(X);
    for (uint32_t i = 0; i < part.rows.count; i++)
        for (uint32_t j = 0; j < part.columns.count; j++)
            ((int32_t *)bh_row(Y, i))[j] = ((int32_t *)bh_row(X, i))[j] -
                ((int32_t *)bh_row(W, i))[j] / 2 + bh_axis_global(&part.rows, i) * X->columns +
                bh_axis_global(&part.columns, j);
    return 0;
}"""

WORK = "600 * k * busiest_cells(X)"
TABLES = {  # For each: when it applies, its time, and its distributions.
    "Tall": ("grid_columns(X) == 1", WORK, "block"),
    "Wide": ("grid_rows(X) == 1", WORK, "group-block, block"),
    "Square": ("1", f"{WORK} + k * (grid_rows(X) + grid_columns(X))", "block, group-block"),
    "Very-Square": ("1", f"{WORK} + 9000 * k * (grid_rows(X) + grid_columns(X))", "block-cyclic"),
    "Few": ("1", f"{WORK} + 150000 * k * P", "block, cyclic"),
}


def mix(x, w):
    return (x - np.trunc(w / 2) + np.arange(x.size).reshape(x.shape)).astype(np.int32)


def matrix(rows=128, columns=128, seed=0):
    return np.random.default_rng(seed).integers(-999, 999, (rows, columns), dtype=np.int32)


def grids(report):
    return [tuple(task["grid"]) for task in report["tasks"]]


def moves(report, kind):
    return [move for move in report["moves"] if move["kind"] == kind]


class TuningCase(CommandCase):
    def setUp(self):
        super().setUp()
        for name, (when, time, distributions) in TABLES.items():
            self.write(f"kb/{name}/kernel.c", KERNEL)
            self.write(f"kb/{name}/primitive.yaml", f"""
                format: 1
                name: {name}
                summary: For a test.
                parameters:
                  - {{name: X, direction: in, types: [int32], shape: [M, N]}}
                  - {{name: W, direction: in, types: [int32], shape: X}}
                  - {{name: Y, direction: out, type: int32, shape: X}}
                alternatives:
                  - network: mesh
                    mode: mimd
                    code: kernel.c
                    layouts: {{X: distributed, W: X, Y: X}}
                    distributions: [{distributions}]
                    pes: M * N
                    when: {when}
                    time: {time}""")

    def chain(self, *names, options=(), size=128):
        """Each primitive takes the result of the one before it, and an input of its own."""
        inputs = {f"W{i}": matrix(size, size, i) for i in range(len(names))}
        value = inputs["V0"] = matrix(size, size, 99)
        for i in range(len(names)):
            value = mix(value, inputs[f"W{i}"])
        text = "\n".join(f"{name}(V{i}, W{i}, V{i + 1});" for i, name in enumerate(names))
        self.words = ["program.ban", "--kb", "kb", "--machine", "2,3,2", *options,
                      "-i", *(f"{name}={name}.npy" for name in inputs), "-o",
                      f"V{len(names)}=out.npy"]
        return self.check_program(text, inputs, {f"V{len(names)}": value}, "--kb", "kb",
                                  "--machine", "2,3,2", *options)


class Chains(TuningCase):
    def test_an_array_changes_its_grid_over_the_network_and_never_leaves_the_pes(self):
        report = self.chain("Tall", "Wide")
        self.assertEqual(grids(report), [(16, 1), (1, 16)])
        (move,) = report["moves"]
        self.assertEqual((move["kind"], move["array"], move["from"]["grid"], move["to"]["grid"]),
                         ("redistribute", "V1", [16, 1], [1, 16]))
        first, second = report["tasks"]
        self.assertEqual((first["unloaded"], second["resident"]), ([], ["V1"]))
        self.assertTrue(first["end"] <= move["start"] < move["end"] <= second["start"])

    def test_a_task_gives_up_a_little_to_suit_one_two_steps_later(self):
        self.assertEqual(grids(self.chain("Square")), [(4, 4)])
        report = self.chain("Square", "Square", "Tall")
        self.assertEqual(grids(report), [(16, 1)] * 3)
        self.assertEqual(report["moves"], [])
        self.assertIn("for its chain", report["tasks"][0]["choice"]["reason"])

    def test_a_task_that_would_give_up_much_has_its_result_moved_instead(self):
        report = self.chain("Very-Square", "Tall")
        self.assertEqual(grids(report), [(4, 4), (16, 1)])
        self.assertEqual(len(moves(report, "redistribute")), 1)

    def test_arrays_move_into_a_smaller_box_and_out_again(self):
        report = self.chain("Tall", "Few", "Tall")
        self.assertEqual([task["pes"] for task in report["tasks"]], [16, 8, 16])
        self.assertEqual([(move["kind"], move["from"]["pes"], move["to"]["pes"], move["pes"])
                          for move in report["moves"]],
                         [("redistribute", 16, 8, 16), ("redistribute", 8, 16, 16)])

    def test_an_array_waits_in_the_pes_for_a_task_two_steps_later(self):
        a, b = matrix(seed=1), matrix(seed=2)
        first = mix(a, b)
        report = self.check_program("Tall(A, B, C); Wide(C, B, D); Wide(D, C, E);",
                                    {"A": a, "B": b}, {"E": mix(mix(first, b), first)},
                                    "--kb", "kb", "--machine", "2,3,2")
        self.assertEqual(report["tasks"][2]["resident"], ["D", "C"])
        self.assertEqual([task["unloaded"] for task in report["tasks"]], [[], [], ["E"]])
        self.assertEqual(moves(report, "unload"), [])

    def test_two_chains_run_side_by_side_and_join_over_the_network(self):
        inputs = {name: matrix(seed=seed) for seed, name in enumerate("ABCD")}
        a, b, c, d = inputs.values()
        report = self.check_program("Few(A, B, E); Few(C, D, F); Tall(E, F, G);", inputs,
                                    {"G": mix(mix(a, b), mix(c, d))}, "--kb", "kb", "--machine",
                                    "2,3,2")
        left, right, join = report["tasks"]
        self.assertLess(right["start"], left["end"])
        self.assertEqual((join["pes"], join["loaded"]), (16, []))
        self.assertEqual([move["kind"] for move in report["moves"]], ["redistribute"] * 2)

    def test_a_chain_that_is_a_little_ahead_leaves_the_other_its_pes(self):
        inputs = {name: matrix(seed=seed) for seed, name in enumerate("ABCD")}
        a, b, c, d = inputs.values()
        report = self.check_program(
            "Few(A, B, E); Few(C, D, F); Very-Square(E, B, G); Very-Square(F, D, H);", inputs,
            {"G": mix(mix(a, b), b), "H": mix(mix(c, d), d)}, "--kb", "kb", "--machine", "2,3,2")
        self.assertEqual([task["pes"] for task in report["tasks"]], [8] * 4)
        self.assertLess(report["tasks"][3]["start"], report["tasks"][2]["end"])

    def test_without_room_for_both_forms_an_array_goes_through_system_memory(self):
        self.write("m.yaml", "{format: 1, h: 2, k: 3, s: 2, "
                             "levels: [{pe_memory_kib: 64}, {pe_memory_kib: 16}]}")
        report = self.chain("Few", "Tall", options=["--machine", "m.yaml"])
        self.assertEqual([task["pes"] for task in report["tasks"]], [8, 16])
        self.assertEqual(moves(report, "redistribute"), [])


class Overrides(TuningCase):
    def test_grid_and_distribution_hold_wherever_they_are_offered(self):
        report = self.chain("Square", "Tall", "Few", options=["--grid", "2x4", "--distribution",
                                                              "group-block"])
        self.assertEqual(grids(report), [(2, 4), (8, 1), (2, 4)])
        self.assertEqual(report["tasks"][0]["distribution"], "group-block")
        (task,) = self.chain("Very-Square", options=["--distribution", "block-cyclic:3"])["tasks"]
        self.assertEqual((task["distribution"], task["block"]), ("block-cyclic", 3))

    def test_shares_follow_speed_unless_told_to_be_equal(self):
        self.write("m.yaml", "{format: 1, h: 2, k: 1, s: 2, levels: [{frames_per_instruction: 1}, "
                             "{frames_per_instruction: 7}]}")
        box = ["--machine", "m.yaml", "--levels", "0-1", "--pes", "4", "--shares"]
        by_speed, equal = (self.chain("Tall", size=64, options=box + [shares])["tasks"][0]
                           for shares in ("speed", "equal"))
        self.assertAlmostEqual(by_speed["run_cycles"] / equal["run_cycles"], 1 / 4, delta=0.04)

    def test_bad_choices_are_refused(self):
        self.chain("Tall")
        for options, phrase in {
            "--grid 4": "as in 6x8, not '4'", "--grid 0x4": "not '0x4'",
            "--grid 5x1": "--grid 5x1: no partition of BH(2,3,2) has that size; the nearest sizes",
            "--grid 2x2 --pes 8": "--grid 2x2 has 4 PEs, but --pes says 8",
            "--grid 2x1": "it fits without --grid",
            "--distribution spiral": "there is no distribution 'spiral'",
            "--distribution cyclic:2": "only block-cyclic and group-block take a block size",
            "--distribution block-cyclic:0": "from 1 to 1024",
            "--shares fair": "--shares takes speed or equal, not 'fair'",
        }.items():
            with self.subTest(options):
                self.refused(["run", *self.words, *options.split()], phrase)


class Plans(TuningCase):
    def test_the_plan_tells_the_choices_and_moves_that_the_run_makes(self):
        report = self.chain("Tall", "Few", "Wide")
        plan = json.loads(self.banyan("plan", *self.words, "--json").stdout)
        for key, fields in (("tasks", ("pes", "box", "grid", "distribution")),
                            ("moves", ("array", "kind", "from", "to", "predicted_cycles"))):
            self.assertEqual(*([[item[field] for field in fields] for item in each[key]]
                               for each in (plan, report)))
        few = plan["tasks"][1]
        self.assertGreater(min(rival["predicted_cycles"] for rival in few["rivals"]
                               if rival["pes"] == 16), few["predicted_cycles"])

    def test_the_plan_and_the_task_table_show_grids_and_moves(self):
        self.chain("Tall", "Wide")
        plan = self.banyan("plan", *self.words).stdout
        self.assertRegex(plan, r"\* mesh +16 .* 16x1 block +on levels 0-1")
        self.assertRegex(plan, r"redistribute V1, from cycle \d+: 16x1 block to 1x16 ")
        table = self.banyan("run", *self.words, "-v").stderr
        self.assertRegex(table, r"Tall .* 16x1 block\n\(redistribute V1\) .* 16x1 block to 1x16 ")


class RandomChains(TuningCase):
    def random_program(self, draw, inputs):
        values, lines = dict(inputs), []
        for name in (f"V{i}" for i in range(5)):
            x, w = draw.choice(list(values)[-2:]), draw.choice(list(values))
            lines.append(f"{draw.choice(list(TABLES))}({x}, {w}, {name});")
            values[name] = mix(values[x], values[w])
        seen = draw.choice(list(values))
        lines.append(f"Threshold({seen}, 0, T); Threshold(A, 0, TA); Threshold(B, 0, TB);")
        text = "\n".join(lines)
        wanted = {name: value for name, value in values.items()
                  if name not in inputs and (text.count(name) == 1 or draw.random() < 0.1)}
        return text, {"T": threshold(values[seen], 0), **wanted}

    def check_seed(self, seed):
        draw = random.Random(seed)
        levels = [{"frames_per_instruction": draw.choice([1, 1, 2, 3]),
                   "pe_memory_kib": draw.choice([16, 16, 16, 24])}
                  for _ in range(draw.randint(2, 3))]
        self.write("m.yaml", json.dumps({"format": 1, "h": len(levels), "k": 4, "s": 2,
                                         "slots": draw.choice([1, 2, 4]), "levels": levels}))
        rows, columns = draw.randint(80, 150), draw.randint(80, 150)
        inputs = {name: matrix(rows, columns, seed + i) for i, name in enumerate("AB")}
        programs = [self.random_program(draw, inputs) for _ in range(1 + seed % 3)]
        words = [self.write(f"p{i}.ban", text) for i, (text, _) in enumerate(programs)]
        words += ["--arrivals", ",".join(str(draw.randrange(200000)) for _ in programs)]
        words += ["-i", *(f"{name}={self.save(name + '.npy', x)}" for name, x in inputs.items())]
        words += ["-o", *(f"p{i}.{name}=p{i}{name}.npy" for i, (_, wanted) in enumerate(programs)
                          for name in wanted)]
        words += ["--policy", ["predictive", "fcfs", "scf", "lcf", "easy"][seed % 5]]
        words += draw.choice([[], ["--fold"], ["--allocator", "buddy"]])
        self.banyan("run", *words, "--kb", "kb", "--machine", "m.yaml", "--report", "report.json")
        for i, (_, wanted) in enumerate(programs):
            for name, value in wanted.items():
                np.testing.assert_array_equal(self.load(f"p{i}{name}.npy"), value, name)
        return {move["kind"] for move in self.read_report()["moves"]}

    def test_programs_that_share_a_cramped_machine_are_right_under_every_policy(self):
        kinds = set()
        for seed in range(150 if os.environ.get("BANYAN_SOAK") else 10):
            with self.subTest(seed=seed):
                kinds |= self.check_seed(seed)
        self.assertEqual(kinds, {"redistribute", "unload"})
