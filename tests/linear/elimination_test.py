"""LU-Decomposition, Solve and Matrix-Inverse, against LAPACKE."""
import numpy as np

import lapacke
from linear_case import (DEALINGS, SHARED_MATRICES, LinearCase, needs_shared, only_in_soak,
                         random_matrix, shared_matrix)

FACTOR = "LU-Decomposition(A, L, U, p);"
SOLVE = "Solve(A, b, x);"
INVERT = "Matrix-Inverse(A, B);"


class EliminationCase(LinearCase):
    def check_factors(self, a, lower, upper, rows):
        steps = min(a.shape)
        self.assertEqual([(array.shape, array.dtype) for array in (lower, upper, rows)],
                         [((len(a), steps), np.float32), ((steps, a.shape[1]), np.float32),
                          ((len(a),), np.int32)])
        np.testing.assert_array_equal(np.triu(lower), np.eye(*lower.shape))
        np.testing.assert_array_equal(np.triu(upper), upper)
        np.testing.assert_array_equal(np.sort(rows), np.arange(len(a)))
        self.assertLessEqual(np.abs(lower).max(), 1)
        self.assertLessEqual(lapacke.lu_residual(a, lower, upper, rows), lapacke.LIMIT)

    def check_solution(self, a, b, x):
        self.assertEqual((x.shape, x.dtype), (b.shape, np.float32))
        self.assertLessEqual(lapacke.solve_residual(a, b, x), lapacke.LIMIT)
        exact = lapacke.gesv(a.astype(float), b)
        self.assertLessEqual(np.abs(x - exact).max() / np.abs(exact).max(),
                             lapacke.LIMIT * lapacke.EPS * np.linalg.cond(a.astype(float), 1))

    def factor(self, a, *options, source=None):
        factors = self.compute(FACTOR, {"A": a if source is None else source}, "LUp", *options)
        self.check_factors(a, *factors)
        return factors

    def check_all(self, a, b, *options, source=None):
        """Returns L, U, p, x and the inverse."""
        results = self.compute(FACTOR + SOLVE + INVERT,
                               {"A": a if source is None else source, "b": b}, "LUpxB", *options)
        self.check_factors(a, *results[:3])
        self.check_solution(a, b, results[3])
        self.assertLessEqual(lapacke.inverse_residual(a, results[4]), lapacke.LIMIT)
        return results


class ResultsTest(EliminationCase):
    def test_the_pivots_and_factors_are_those_of_lapacke(self):
        for shape in (24, 24), (19, 7), (7, 19), (1, 5), (5, 1):
            a = random_matrix(*shape)
            for ours, theirs in zip(self.factor(a), lapacke.getrf(a)):
                np.testing.assert_allclose(ours, theirs, atol=1e-4)

    def test_every_grid_and_distribution_gives_the_same_bits(self):
        a, b = random_matrix(21, 21), random_matrix(21, 3, seed=1)
        first = self.check_all(a, b, "--pes", 1)
        for options in DEALINGS:
            with self.subTest(options):
                for ours, theirs in zip(self.check_all(a, b, *self.dealt(options)), first):
                    np.testing.assert_array_equal(ours, theirs)

    def test_the_factors_of_a_rectangle_reach_their_own_pes(self):
        for options in DEALINGS:
            for shape in (23, 9), (9, 23):
                with self.subTest((options, shape)):
                    self.factor(random_matrix(*shape), *self.dealt(options))

    def test_order_one_and_pes_without_cells_are_no_trouble(self):
        for order in 1, 2, 3:
            self.check_all(random_matrix(order, order), random_matrix(order), "--pes", 32)

    def test_pes_of_the_least_memory_solve_a_small_system(self):
        machine = self.write("small.yaml", "{format: 1, h: 2, k: 3, s: 2, pe_memory_kib: 16}")
        self.check_all(random_matrix(6, 6), random_matrix(6), "--machine", machine)

    def test_integers_of_every_type_are_taken(self):
        a = np.array([[0, 2, 1, 9, 4], [3, 1, 4, 1, 5], [9, 2, 6, 5, 3], [5, 8, 9, 7, 9],
                      [3, 2, 3, 8, 200]])
        for element in np.uint8, np.uint16, np.int32, np.int64:
            self.check_all(a.astype(element), np.arange(5).astype(element), "--pes", 4)

    def test_a_singular_matrix_still_has_factors(self):
        for a in np.zeros((4, 4)), np.ones((5, 5)), np.array([[0, 1, 2], [0, 3, 4], [0, 5, 7]]):
            self.factor(a.astype(np.float32))

    def test_a_badly_scaled_matrix_is_solved_in_every_element(self):
        order = 12
        sizes = np.random.default_rng(1).permutation(np.logspace(-15, 15, order))
        dense = random_matrix(order, order) + 6 * np.eye(order)
        banded = np.triu(np.tril(dense, 1), -1)
        ones = np.ones(order)
        for rows, matrix, columns in ((sizes, banded, ones), (ones, banded, sizes),
                                      (sizes[::-1], dense, sizes), (sizes, np.eye(order), sizes),
                                      (ones, banded, 1e15 * sizes)):
            a, b = rows[:, None] * matrix * columns, rows * (matrix @ ones)
            x, = self.compute(SOLVE, {"A": a, "b": b}, "x", "--pes", 4)
            np.testing.assert_allclose(x * columns, 1, rtol=1e-4)

    def test_the_ends_of_float32_are_in_range(self):
        for size in 1e-42, 3e38:
            a = np.float32(size) * np.array([[1, 1], [1, -1]], np.float32)
            x, = self.compute(SOLVE, {"A": a, "b": a[:, 1].copy()}, "x")
            np.testing.assert_array_equal(x, [0, 1])

    def test_a_tiny_b_does_not_vanish_beside_a_huge_column(self):
        a, b = np.array([[1e30, 1e-10], [1e30, -1e-10]]), np.array([1e-20, -1e-20])
        np.testing.assert_allclose(self.compute(SOLVE, {"A": a, "b": b}, "x")[0], [0, 1e-10],
                                   rtol=1e-6)

    def test_an_ill_conditioned_matrix_is_solved_while_digits_remain(self):
        hilbert = (1 / (np.arange(5)[:, None] + np.arange(5) + 1)).astype(np.float32)
        self.check_all(hilbert, np.ones(5, np.float32))

    def test_the_twin_and_the_rtl_agree_on_equal_and_unequal_levels(self):
        a, b = random_matrix(5, 5), random_matrix(5, seed=1)
        for options in self.small_machines():
            self.check_all(a, b, "--engine", "lockstep", *options)

    @needs_shared
    def test_the_public_matrices_are_solved(self):
        for name in "west0067", "full", "full_symmetric":
            a = shared_matrix(name)
            self.check_all(a, random_matrix(len(a)), source=SHARED_MATRICES / f"{name}.mtx")

    @needs_shared
    def test_the_public_matrices_without_an_inverse_are_factored_but_not_solved(self):
        for name, phrase in ("lp_afiro", "must be square, but A is 27x51"), ("karate", "singular"):
            a, path = shared_matrix(name), SHARED_MATRICES / f"{name}.mtx"
            self.factor(a, source=path)
            self.refuses(SOLVE, {"A": path, "b": random_matrix(len(a))}, "x", phrase)

    @only_in_soak
    def test_orders_up_to_512_are_solved_on_the_default_machine(self):
        for order in 64, 129, 256, 512:
            self.check_all(random_matrix(order, order), random_matrix(order, seed=1))


class RefusalsTest(EliminationCase):
    def test_a_singular_matrix_is_refused_whatever_rounding_makes_of_it(self):
        ring = np.roll(np.eye(30), 1, axis=0)
        deficient = [random_matrix(n, n - 1, seed=n) @ random_matrix(n - 1, n, seed=n + 1)
                     for n in (2, 3, 8, 40)]
        for a in (np.zeros((1, 1)), np.ones((3, 3)), np.arange(1, 10).reshape(3, 3),
                  2 * np.eye(30) - ring - ring.T, 30 * np.eye(30) - 1, *deficient,
                  deficient[2] * np.logspace(-12, 12, 8),
                  1 / (np.arange(10)[:, None] + np.arange(10) + 1)):
            with self.subTest(a.shape):
                # This b has solutions, so that x alone would give nothing away.
                self.refuses(SOLVE, {"A": a, "b": a[:, 0].copy()}, "x",
                             "program.ban:1:1: Solve: A is singular")
                self.refuses(INVERT, {"A": a}, "B", "Matrix-Inverse: A is singular")

    def test_a_nan_or_an_infinity_is_refused_on_whichever_pe_it_lies(self):
        good = random_matrix(6, 6)
        for value, place in (np.nan, (5, 5)), (np.inf, (0, 3)), (-np.inf, (4, 0)):
            bad = good.copy()
            bad[place] = value
            for program, inputs, outputs, name in (
                    (FACTOR, {"A": bad}, "LUp", "A"), (INVERT, {"A": bad}, "B", "A"),
                    (SOLVE, {"A": bad, "b": good}, "x", "A"),
                    (SOLVE, {"A": good, "b": bad}, "x", "b")):
                self.refuses(program, inputs, outputs, f": {name} has a NaN or an infinity",
                             options=("--pes", 4))

    def test_a_result_beyond_float32_is_refused(self):
        tiny = np.float32(1e-40) * np.eye(2, dtype=np.float32)
        self.refuses(SOLVE, {"A": tiny, "b": np.ones(2)}, "x", "x is too large for float32")
        self.refuses(INVERT, {"A": tiny}, "B", "inverse is too large for float32")
        self.refuses(FACTOR, {"A": 3e38 * np.array([[1, 1], [1, -1]])}, "LUp", "too large")

    def test_shapes_that_do_not_fit_are_named(self):
        square, wide = random_matrix(3, 3), random_matrix(3, 4)
        self.refuses(INVERT, {"A": wide}, "B", "A must be square, but A is 3x4")
        self.refuses(FACTOR, {"A": square[0]}, "LUp", "takes a matrix as A, not a vector")
        for b, shape in (wide[0], "4"), (wide.T.copy(), "4x3"), (np.ones((3, 1, 1)), "3x1x1"):
            self.refuses(SOLVE, {"A": square, "b": b}, "x", "shapes do not match",
                         f"A is 3x3 float32 and b is {shape}")
