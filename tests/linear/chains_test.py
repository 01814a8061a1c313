"""A tuned chain against every grid that a user could force throughout, in measured cycles."""
import subprocess

from command_case import BANYAN
from linear_case import LinearCase, random_matrix

EIGEN = "Eigen(A, values, vectors);", ("values", "vectors")
LU_CHAIN = "LU-Decomposition(A, L, U, p); Matrix-Multiply(L, U, M); Solve(M, A, X);", ("p", "X")


def all_grids(levels, dimensions):
    sizes = {count << bits for count in range(1, levels + 1) for bits in range(dimensions + 1)}
    return [f"{rows}x{pes // rows}" for pes in sorted(sizes) for rows in range(1, pes + 1)
            if pes % rows == 0]


class TunedChains(LinearCase):
    def check(self, chain, order, dimensions, *frames):
        """A forced run is cut short once it has taken as long as the tuned one."""
        matrix = random_matrix(order, order, seed=order)
        words = [*self.words(chain[0], {"A": matrix + matrix.T}, chain[1]),
                 *self.unequal_machine(dimensions, *frames), "--report", "report.json"]
        self.banyan(*words)
        tuned = self.read_report()
        faster, ran = {}, 0
        for grid in all_grids(len(frames), dimensions):
            forced = subprocess.run(
                [BANYAN, *map(str, words), "--grid", grid, "--max-cycles", str(tuned["cycles"])],
                cwd=self.folder, env=self.environment, text=True, capture_output=True)
            if forced.returncode == 0 and self.read_report()["cycles"] < tuned["cycles"]:
                faster[grid] = self.read_report()["cycles"]
            elif forced.returncode:
                self.assertRegex(forced.stderr, "does not fit|--max-cycles", grid)
            ran += "does not fit" not in forced.stderr
        self.assertGreater(ran, 10)
        self.assertEqual(faster, {}, f"tuned: {tuned['cycles']} cycles on "
                                     f"{[task.get('grid') for task in tuned['tasks']]}")
        return tuned

    def test_no_single_grid_beats_eigen_on_equal_levels(self):
        self.check(EIGEN, 32, 3, 1, 1)

    def test_no_single_grid_beats_eigen_on_unequal_levels(self):
        self.check(EIGEN, 32, 3, 1, 2, 5)

    def test_no_single_grid_beats_the_lu_chain_on_equal_levels(self):
        self.check(LU_CHAIN, 32, 3, 1, 1)

    def test_no_single_grid_beats_the_lu_chain_on_unequal_levels(self):
        self.check(LU_CHAIN, 32, 3, 1, 2, 5)

    def test_a_small_matrix_gets_fewer_pes_and_is_faster_for_it(self):
        for chain in EIGEN, LU_CHAIN:
            tuned = self.check(chain, 8, 5, 1, 1, 1, 1)
            self.assertLessEqual(tuned["parallelism"]["pes"], 64)

    def test_where_operators_want_different_grids_the_tuned_chain_beats_each_of_them(self):
        matrix = random_matrix(12, 12)
        words = [*self.words("Eigen(A, values, V); Matrix-Multiply(X, V, Y);",
                             {"A": matrix + matrix.T, "X": random_matrix(1536, 12)}, ["Y"]),
                 "--report", "report.json"]
        self.banyan(*words)
        tuned = self.read_report()
        grids = {tuple(task["grid"]) for task in tuned["tasks"] if "grid" in task}
        self.assertGreater(len(grids), 1)
        for rows, columns in grids:
            self.banyan(*words, "--grid", f"{rows}x{columns}")
            self.assertLess(tuned["cycles"], self.read_report()["cycles"])
