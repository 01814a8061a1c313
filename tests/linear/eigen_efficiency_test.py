"""Eigen's heterogeneous efficiency, measured as experiments/eigen.py does for the manual."""
import sys
import unittest
from pathlib import Path

import numpy as np

import lapacke
from command_case import BANYAN, ROOT, CommandCase

sys.path.append(str(ROOT / "experiments"))
import eigen  # noqa: E402
from bench import Bench  # noqa: E402


class Efficiency(CommandCase):
    def setUp(self):
        super().setUp()
        self.bench = Bench(Path(BANYAN), self.folder, self.folder, 1)

    def judge(self, a, values, vectors):
        self.assertLessEqual(lapacke.eigen_residual(a, values, vectors), lapacke.LIMIT)
        self.assertLessEqual(lapacke.orthogonality_loss(vectors), lapacke.LIMIT)

    def cycles(self, order, *options):
        report = eigen.run_parallel(self.bench, order, *options)
        self.judge(*map(self.load, ("A.npy", "values.npy", "vectors.npy")))
        return report["cycles"]

    def test_the_serial_program_finds_the_eigenvectors_too(self):
        order = 31
        lines = eigen.run_serial(self.bench, [order], results=True)[-order:]
        rows = np.uint32([[int(word, 16) for word in line.split("]")[1].split()] for line in lines])
        results = rows.view(np.float32)
        self.judge(eigen.random_symmetric(order), results[:, 0], results[:, 1:].T)

    def test_order_400_is_three_quarters_efficient_in_45_percent_of_equal_shares_time(self):
        serial, cycles = np.polyval(eigen.serial_fit(self.bench), 400).sum(), self.cycles(400)
        self.assertGreaterEqual(eigen.efficiency(serial, cycles), 0.75)
        self.assertLessEqual(cycles, 0.45 * self.cycles(400, "--shares", "equal"))


if __name__ == "__main__":
    unittest.main()
