"""Eigen and its three stages, judged by LAPACKE."""
import json
import unittest

import numpy as np

import lapacke
from command_case import EXAMPLES
from linear_case import (SHARED_MATRICES, LinearCase, needs_shared, only_in_soak, random_matrix,
                         shared_matrix)

EIGEN = "Eigen(A, values, vectors);"
RESULTS = ["values", "vectors"]
UNEQUAL = ["--machine", EXAMPLES / "unequal.yaml"]
DISTRIBUTIONS = ["block", "cyclic", "block-cyclic:3", "group-block"]


def symmetric(order, seed=0):
    a = random_matrix(order, order, seed=seed)
    return a + a.T


def with_spectrum(values):
    turn = np.linalg.qr(random_matrix(len(values), len(values)).astype(float))[0]
    a = turn * values @ turn.T
    return ((a + a.T) / 2).astype(np.float32)


def graded(order, decades):
    weights = np.logspace(0, -decades / 2, order)
    return (symmetric(order) * np.outer(weights, weights)).astype(np.float32)


def tridiagonal(diagonal, beside):
    return (np.diag(diagonal) + np.diag(beside, 1) + np.diag(beside, -1)).astype(np.float32)


def nearness(order, width):
    """What Modal-Matching gives: most of its eigenvalues are rounding noise."""
    points = np.exp(2j * np.pi * np.arange(order) / order) * (1 + random_matrix(order) / 10)
    return np.exp(-np.abs(points[:, None] - points) ** 2 / (2 * width ** 2)).astype(np.float32)


def hard_matrices(order):
    """`order` is even."""
    half, ones = order // 2, np.ones(order - 1)
    wilkinson = tridiagonal(np.abs(np.arange(half) - (half - 1) / 2), np.ones(half - 1))
    glued = np.kron(np.eye(2, dtype=np.float32), wilkinson)
    glued[half - 1, half] = glued[half, half - 1] = 1e-5
    return {
        "two eigenvalues": with_spectrum(np.arange(order) % 2 * 3.0 - 1),
        "a cluster": with_spectrum(1 + 1e-6 * np.arange(order)),
        "rank one": np.ones((order, order), np.float32),
        "large at the top": graded(order, 30),
        "large at the bottom": graded(order, 30)[::-1, ::-1].copy(),
        "a zero diagonal": tridiagonal(np.zeros(order), ones),
        "couplings that fade": tridiagonal(np.zeros(order), np.logspace(0, -36, order - 1)),
        "couplings that grow": tridiagonal(np.zeros(order), np.logspace(-36, 0, order - 1)),
        "glued": glued,
        "an exchange": np.eye(order, dtype=np.float32)[::-1].copy(),
        "nearness": nearness(order, 1),
        "huge": symmetric(order) * np.float32(1e38 / order),
        "tiny": symmetric(order) * np.float32(1e-37),
    }


class EigenCase(LinearCase):
    def judge(self, a, values, vectors):
        self.assertEqual((values.dtype, values.shape), (np.float32, a.shape[:1]))
        self.assertEqual((vectors.dtype, vectors.shape), (np.float32, a.shape))
        self.assertTrue(np.all(values[:-1] <= values[1:]), values)
        self.assertLessEqual(lapacke.eigen_residual(a, values, vectors), lapacke.LIMIT)
        self.assertLessEqual(lapacke.orthogonality_loss(vectors), lapacke.LIMIT)
        self.assertLessEqual(lapacke.eigenvalue_error(a, values), lapacke.LIMIT)

    def check(self, a, *options):
        results = self.compute(EIGEN, {"A": a}, RESULTS, *options)
        self.judge(a, *results)
        return results

    def check_all(self, matrices, *options):
        """In one run, which saves starting the machine for each."""
        inputs = {f"A{i}": a for i, a in enumerate(matrices.values())}
        program = "\n".join(f"Eigen({name}, w{name}, Z{name});" for name in inputs)
        results = self.compute(program, inputs, [k + name for name in inputs for k in "wZ"],
                               *options)
        for i, (name, a) in enumerate(matrices.items()):
            with self.subTest(name):
                self.judge(a, *results[2 * i:2 * i + 2])


class Accuracy(EigenCase):
    def test_the_smallest_orders_and_one_that_is_prime(self):
        self.check_all({order: symmetric(order) for order in (1, 2, 3, 4, 5, 37)})

    def test_repeated_graded_huge_and_tiny_eigenvalues(self):
        self.check_all(hard_matrices(16))

    def test_a_diagonal_matrix_is_only_sorted(self):
        for diagonal in [0, 0, 0, 0], [1, 1, 1, 1], [3, -1e-20, 7e9, -2]:
            values, vectors = self.check(np.diag(np.float32(diagonal)))
            np.testing.assert_array_equal(values, np.sort(np.float32(diagonal)))
            self.assertEqual(sorted(vectors.flat), [0] * 12 + [1] * 4)

    def test_a_small_block_beside_a_large_one_keeps_its_accuracy(self):
        values, _ = self.check(np.float32([[1e10, 0, 0], [0, 1, 0.5], [0, 0.5, 1]]))
        np.testing.assert_allclose(values, [0.5, 1.5, 1e10], rtol=1e-6)

    def test_integers_are_taken_as_they_are(self):
        whole = np.abs(symmetric(9) * 30).astype(np.int64)
        self.check_all({kind: (whole - 50 * (kind[0] == "i")).astype(kind)
                        for kind in ("uint8", "uint16", "int32", "int64")})

    def test_asymmetry_from_rounding_is_averaged_away(self):
        b = random_matrix(24, 24)
        a = b @ symmetric(24) @ b.T
        self.assertTrue(np.any(a != a.T))
        self.judge((a + a.T) / 2, *self.compute(EIGEN, {"A": a}, RESULTS))

    @needs_shared
    def test_the_public_matrices(self):
        for name in "karate", "full_symmetric":
            with self.subTest(name):
                inputs = {"A": SHARED_MATRICES / f"{name}.mtx"}
                self.judge(shared_matrix(name), *self.compute(EIGEN, inputs, RESULTS))

    @only_in_soak
    def test_the_hard_matrices_at_order_128(self):
        self.check_all(hard_matrices(128))

    @only_in_soak
    def test_order_512_on_the_default_machine(self):
        self.check(symmetric(512))
        self.check(with_spectrum(np.arange(512) % 5 - 2.0))


class Stages(LinearCase):
    def test_q_takes_the_matrix_to_the_tridiagonal_one(self):
        a = symmetric(19)
        d, e, v, q = self.compute("Tridiagonal-Reduction(A, d, e, V); Form-Q(V, Q);", {"A": a},
                                  "deVQ")
        self.assertEqual(e[0], 0)
        np.testing.assert_allclose(q @ tridiagonal(d, e[1:]) @ q.T, a, atol=1e-5)
        np.testing.assert_array_equal(np.tril(v), 0)
        product = np.eye(len(a))
        for column in v.T:
            product -= np.outer(column, column @ product)
        np.testing.assert_allclose(q, product, atol=1e-6)

    def test_the_iteration_finds_the_modes_of_a_string(self):
        n = 12
        inputs = {"d": np.full(n, 2, np.float32), "e": np.full(n, -1, np.float32),
                  "Q": np.eye(n, dtype=np.float32)}
        values, vectors = self.compute("QR-Iteration(d, e, Q, values, vectors);", inputs, RESULTS)
        angles = np.pi * np.arange(1, n + 1) / (n + 1)
        np.testing.assert_allclose(values, 2 - 2 * np.cos(angles), atol=2e-6)
        np.testing.assert_allclose(vectors * np.sign(vectors[0]),
                                   np.sin(np.outer(range(1, n + 1), angles)) * np.sqrt(2 / (n + 1)),
                                   atol=1e-5)

    def test_each_stage_refuses_what_is_not_finite(self):
        self.refuses("Form-Q(V, Q);", {"V": np.float32([[0, np.nan], [0, 0]])}, ["Q"],
                     "Form-Q", "V holds a NaN")
        for name in "deQ":
            inputs = {"d": random_matrix(3), "e": random_matrix(3), "Q": random_matrix(3, 3)}
            inputs[name].flat[-1] = np.inf
            self.refuses("QR-Iteration(d, e, Q, values, vectors);", inputs, RESULTS,
                         "QR-Iteration", "a NaN or an infinity")


class Partitions(EigenCase):
    def test_every_grid_and_distribution_on_unequal_levels(self):
        for grid in "1x12", "2x6", "3x4", "6x2", "12x1":
            for distribution in DISTRIBUTIONS:
                with self.subTest(grid=grid, distribution=distribution):
                    self.check(symmetric(17), *UNEQUAL, "--levels", "0-5", "--pes", 12,
                               "--grid", grid, "--distribution", distribution)

    def test_one_pe_and_more_pes_than_cells(self):
        self.check(symmetric(33), "--pes", 1)
        self.check(symmetric(5), "--pes", 128)

    def test_the_master_need_not_be_rank_0(self):
        levels = [{"frames_per_instruction": frames} for frames in (5, 1, 2)]
        machine = self.write("m.yaml", json.dumps({"format": 1, "h": 3, "k": 2, "s": 2,
                                                   "levels": levels}))
        for shares in "speed", "equal":
            self.check(symmetric(20), "--machine", machine, "--pes", 12, "--shares", shares)

    def test_simd_mode_gives_the_same_bits(self):
        choice = ["--pes", 16, "--grid", "4x4", "--distribution", "cyclic"]
        simd, mimd = (self.check(symmetric(14), *choice, "--mode", m) for m in ("simd", "mimd"))
        np.testing.assert_array_equal(simd[1], mimd[1])

    def test_no_store_races_with_a_load(self):
        self.check(symmetric(13), "--pes", 12, "--grid", "3x4", "--check-races")

    def test_the_rtl_agrees_on_equal_and_on_unequal_levels(self):
        self.check(symmetric(5), "--engine", "lockstep", "--machine", "2,1,2", "--pes", 4)
        levels = [{"frames_per_instruction": frames} for frames in (2, 3)]
        machine = self.write("m.yaml", json.dumps({"format": 1, "h": 2, "k": 1, "s": 2,
                                                   "levels": levels}))
        self.check(symmetric(5), "--engine", "lockstep", "--machine", machine, "--pes", 4)


class Refusals(LinearCase):
    def refuses_matrix(self, a, *phrases, program=EIGEN):
        self.refuses(program, {"A": a}, RESULTS, "program.ban:1:1: Eigen: ", *phrases)

    def test_one_cell_that_differs_from_its_mirror_image(self):
        for cell in (0, 10), (10, 9), (4, 3):
            a = symmetric(11)
            a[cell] += 1e-3
            self.refuses_matrix(a, "A is not symmetric")

    def test_the_bound_on_asymmetry_is_as_documented(self):
        a = np.float32([[1, 0], [2.0 ** -18, 1]])
        self.compute(EIGEN, {"A": a}, ["values"])
        a[1, 0] *= 1.01
        self.refuses_matrix(a, "A is not symmetric")

    @needs_shared
    def test_a_public_matrix_that_is_unsymmetric(self):
        self.refuses_matrix(SHARED_MATRICES / "west0067.mtx", "A is not symmetric")

    def test_a_matrix_that_is_not_square(self):
        self.refuses_matrix(random_matrix(3, 4), "A must be square", "3x4")

    def test_nans_and_infinities_wherever_they_lie(self):
        for cell, value in ((0, 0), np.nan), ((8, 2), -np.inf), ((2, 8), np.nan):
            a = symmetric(9)
            a[cell] = value
            self.refuses_matrix(a, "A holds a NaN or an infinity")

    def test_eigenvalues_beyond_float32(self):
        for order in 2, 6:  # The iteration finds the first, and the reduction the second.
            self.refuses_matrix(np.full((order, order), 3e38, np.float32), "too large for float32")

    def test_an_iteration_that_is_cut_short(self):
        self.refuses_matrix(symmetric(9), "has not converged",
                            program="Eigen(A, values, vectors, sweeps=1);")


if __name__ == "__main__":
    unittest.main()
