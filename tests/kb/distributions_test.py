"""Who gets which cell of a distributed matrix, the grid's collectives, and Matrix-Multiply on them.

The primitive in probe/ reports what each PE sees, and NumPy says what that should be.
"""
import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import yaml

from command_case import ROOT, CommandCase, noise, threshold

PROBE = Path(__file__).with_name("probe")
PAPER = [2, 2, 3, 3, 8, 10]
DISTRIBUTIONS = ["block", "cyclic", "block-cyclic:3", "group-block"]


def grids(pes):
    return [(rows, pes // rows) for rows in range(1, pes + 1) if pes % rows == 0]


def runs(owners):
    return [len(list(run)) for _, run in itertools.groupby(owners)]


class DistributedCase(CommandCase):
    def box(self, frames, k, pes):
        """The options for a box that covers all the levels of such a machine."""
        levels = [{"frames_per_instruction": each} for each in frames]
        machine = {"format": 1, "h": len(frames), "k": k, "s": 2, "levels": levels}
        return ["--machine", self.write("machine.yaml", json.dumps(machine)),
                "--levels", f"0-{len(frames) - 1}", "--pes", pes]

    def on(self, frames, k, grid, distribution):
        return [*self.box(frames, k, grid[0] * grid[1]),
                "--grid", f"{grid[0]}x{grid[1]}", "--distribution", distribution]

    def probe(self, rows, columns, *options):
        """Checks the indices and the collectives, and returns the rank that held each cell."""
        x = np.random.default_rng(rows).integers(1, 50, (rows, columns)).astype(np.float32)
        self.check_program("Probe(X, Owner, Index, Joined, Crossed, Column, Largest);", {"X": x}, {
            "Index": np.arange(x.size, dtype=np.int32).reshape(x.shape),
            "Joined": x.sum(1, keepdims=True) - x.max(0),
            "Crossed": x[:, [columns // 2]] - x[rows // 2],
            "Column": np.where(np.arange(rows) >= rows // 3, x[:, columns // 2], 0),
            "Largest": np.array(x.argmax(), np.int32),
        }, "--kb", PROBE, "-o", "Owner=owner.npy", *options)
        return self.load("owner.npy")


class Dealing(DistributedCase):
    def test_collectives_work_on_every_grid_and_distribution_without_a_race(self):
        for grid, distribution in itertools.product(grids(12), DISTRIBUTIONS):
            with self.subTest(grid=grid, distribution=distribution):
                self.probe(37, 22, *self.on([3, 1, 2], 2, grid, distribution))
        self.probe(19, 22, *self.on([3, 1, 2], 2, (3, 4), "group-block"), "--check-races")

    def test_collectives_work_in_simd_and_where_pes_hold_nothing(self):
        for grid, mode, shape in itertools.product([(1, 12), (4, 3), (6, 2)], ["simd", "mimd"],
                                                   [(1, 1), (3, 41)]):
            with self.subTest(grid=grid, mode=mode, shape=shape):
                self.probe(*shape, *self.on([4, 1, 1], 2, grid, "block"), "--mode", mode)

    def test_the_rtl_agrees_on_unequal_levels(self):
        self.probe(5, 3, *self.on([1, 2], 1, (2, 2), "group-block"), "--engine", "lockstep")

    def test_cyclic_and_block_cyclic_deal_as_scalapack_does(self):
        for name, block in [("cyclic", 1), ("block-cyclic:5", 5)]:
            owner = self.probe(23, 31, *self.on([1, 2, 3], 2, (3, 4), name))
            rows, columns = np.indices(owner.shape) // block
            np.testing.assert_array_equal(owner, rows % 3 * 4 + columns % 4)

    def test_block_shares_are_the_best_whole_numbers(self):
        owner = self.probe(400, 2, *self.on(PAPER, 5, (48, 1), "block"))[:, 0]
        self.assertEqual(runs(owner), np.repeat([14, 13, 9, 9, 3, 2], 8).tolist())
        frames = np.array([5, 2, 3])
        for length in (1, 7, 30):
            owner = self.probe(1, length, *self.on(frames.tolist(), 2, (1, 3), "block"))[0]
            best = min(max(frames * [a, b, length - a - b])
                       for a in range(length + 1) for b in range(length + 1 - a))
            self.assertEqual(max(np.bincount(owner, minlength=3) * frames), best)

    def test_group_block_follows_speed_along_the_side_that_crosses_the_levels(self):
        owner = self.probe(90, 16, *self.on(PAPER, 5, (6, 8), "group-block"))
        self.assertEqual(runs(owner[0]), [1] * 16)
        group = runs(owner[:, 0])[:6]
        self.assertEqual(group, [group[0] * 2 // frames for frames in PAPER])
        owner = self.probe(16, 36, *self.on(PAPER, 5, (8, 6), "group-block:5"))
        self.assertEqual(runs(owner[0] // 8), [5, 5, 3, 3, 1, 1] * 2)
        self.assertTrue((owner // 8 == owner[0] // 8).all(), "a grid column is one level")

    def test_shares_are_equal_in_simd_and_on_request(self):
        for option in (["--mode", "simd"], ["--shares", "equal"]):
            owner = self.probe(12, 1, *self.on([1, 2, 3], 2, (3, 1), "block"), *option)
            self.assertEqual(runs(owner[:, 0]), [4, 4, 4])

    def test_a_bad_list_of_distributions_is_refused_with_its_line(self):
        for layout, listed, phrase in [("distributed", "[cyclic, wavy]", "wavy"),
                                       ("distributed", "[block, block]", "listed twice"),
                                       ("distributed", "[]", "one or more"),
                                       ("distributed", "block", "a list"),
                                       ("tiles", "[block]", "no array has the layout")]:
            self.add_primitive("Odd", "return 0;", layout, more=f"    distributions: {listed}")
            self.refused(["kb", "show", "Odd", "--kb", "kb"], "primitive.yaml:15", phrase)

    def test_shares_are_refused_where_no_layout_is_any(self):
        self.add_primitive("Odd", "return 0;", more="    shares: speed")
        self.refused(["kb", "show", "Odd", "--kb", "kb"], "primitive.yaml:15", "the layout any")

    def test_arrays_whose_names_differ_only_in_case_each_get_a_layout(self):
        self.add_primitive("Odd", "return 0;", "distributed")
        entry = self.folder / "kb/Odd/primitive.yaml"
        entry.write_text(entry.read_text().replace("Y", "x"))
        shown = self.banyan("kb", "show", "Odd", "--kb", "kb").stdout
        for phrase in ("X: distributed", "x: as X", "group-block, cyclic"):
            self.assertIn(phrase, shown)


class AnyLayout(DistributedCase):
    def test_element_wise_work_and_reductions_follow_speed_in_mimd(self):
        x = noise(61, 67)
        text = "Threshold(X, 99, T); Vector-Add(T, X, Y); Summing(Y, s); Maximum(X, m);"
        y = threshold(x, 99).astype(np.int32) + x
        expected = {"Y": y, "s": np.array(y.sum(), np.int64), "m": np.array(x.max())}
        options = [*self.box([1, 8, 2], 2, 6), "--mode", "mimd"]
        by_speed, equal = (self.check_program(text, {"X": x}, expected, *options, *more)["tasks"]
                           for more in ([], ["--shares", "equal"]))
        self.assertLess(sum(task["run_cycles"] for task in by_speed),
                        0.4 * sum(task["run_cycles"] for task in equal))
        self.check_program("Vector-Add(X, X, Y);", {"X": x[0, :2]},
                           {"Y": 2 * x[0, :2].astype(np.int32)}, *options)


class Multiply(DistributedCase):
    def multiply(self, a, b, *options):
        """The numbers are whole and small, so the product is exact. Returns the run's cycles."""
        expected = {"C": a.astype(np.float32) @ b.astype(np.float32)}
        report = self.check_program("Matrix-Multiply(A, B, C);", {"A": a, "B": b}, expected,
                                    *options)
        (task,) = report["tasks"]
        self.assertEqual(task["mode"], "mimd")
        return task["run_cycles"]

    def matrix(self, rows, columns, dtype=np.float32):
        return np.random.default_rng(rows).integers(0, 16, (rows, columns)).astype(dtype)

    def test_every_grid_and_distribution_gives_the_product(self):
        a, b = self.matrix(21, 35), self.matrix(35, 13, np.int32)
        for grid, distribution in itertools.product(grids(6), DISTRIBUTIONS):
            with self.subTest(grid=grid, distribution=distribution):
                self.multiply(a, b, *self.on([1, 3, 2], 2, grid, distribution))

    def test_small_elements_and_tiny_matrices(self):
        options = self.on([1, 3, 2], 2, (3, 4), "block")
        self.multiply(self.matrix(9, 18, np.uint8), self.matrix(18, 7, np.uint16), *options)
        self.multiply(self.matrix(1, 2), self.matrix(2, 1), *options)

    def test_a_factor_may_be_a_vector_as_in_numpy(self):
        a, v, w = self.matrix(7, 10), self.matrix(10, 1)[:, 0], self.matrix(1, 7)[0]
        text = """Matrix-Multiply(A, v, Av); Matrix-Multiply(w, A, wA); Matrix-Multiply(w, Av, s);
                  Vector-Add(Av, w, sum); Threshold(wA, s, none);"""
        expected = {"Av": a @ v, "wA": w @ a, "s": np.array(w @ a @ v), "sum": a @ v + w,
                    "none": np.zeros(10, np.uint8)}
        for options in ([], ["--network", "cube"], self.on([1, 3, 2], 2, (3, 2), "cyclic")):
            self.check_program(text, {"A": a, "v": v, "w": w}, expected, *options)
        self.refused(["run", "program.ban", "-i", "A=A.npy", "v=w.npy", "w=w.npy"],
                     "the shapes do not match", "K = 10")

    def test_every_kernel_refuses_a_nan_an_infinity_and_an_overflow(self):
        self.write("program.ban", "Matrix-Multiply(A, A, C);")
        ways = [["--mode", "simd", "--network", name] for name in ("mesh", "ring", "cube")]
        for way, bad in zip([*ways, ["--mode", "mimd", "--grid", "2x2"]],
                            [np.nan, np.inf, 1e30, np.nan]):
            a = self.matrix(7, 7)
            a[6, 6] = bad
            self.refused(["run", "program.ban", "-i", "A=" + self.save("a.npy", a), "-o", "C=c.npy",
                          "--pes", 4, *way], "Matrix-Multiply: A or B has a NaN or an infinity")

    def test_cannons_kernel_takes_in_mimd_the_shapes_for_which_summa_would_be_chosen(self):
        folder = shutil.copytree(ROOT / "kb/matrix-multiply", self.folder / "kb/cannon",
                                 ignore=shutil.ignore_patterns("calibration.yaml"))
        entry = yaml.safe_load((folder / "primitive.yaml").read_text())
        entry.update(name="Cannon", alternatives=entry["alternatives"][:1])
        self.write("kb/cannon/primitive.yaml", json.dumps(entry))
        for (rows, terms, columns), pes in itertools.product(
                [(1, 1, 1), (3, 2, 130), (37, 59, 41)], [3, 32]):
            a, b = self.matrix(rows, terms), self.matrix(terms, columns)
            self.check_program("Cannon(A, B, C);", {"A": a, "B": b}, {"C": a @ b}, "--kb", "kb",
                               "--machine", "4,3,2", "--pes", pes, "--mode", "mimd")

    def test_a_slow_pe_converts_only_its_own_part_of_a_factor(self):
        options = self.on([1, 16], 1, (2, 1), "block")
        floats, integers = (self.multiply(self.matrix(68, 64, dtype), self.matrix(64, 4), *options)
                            for dtype in (np.float32, np.int32))
        self.assertLess(integers, 1.5 * floats)

    def test_shares_by_speed_more_than_halve_the_time(self):
        a, options = self.matrix(96, 96), self.on(PAPER, 5, (6, 2), "group-block")
        self.assertLess(self.multiply(a, a, *options),
                        0.45 * self.multiply(a, a, *options, "--shares", "equal"))
