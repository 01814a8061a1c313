"""Modal-Matching and its steps, against NumPy and against known pairs."""
import numpy as np
from scipy.spatial import distance

import outlines
from linear_case import DEALINGS, SOAK, LinearCase, random_matrix

MATCH = "Modal-Matching(A, B, pairs);"


class StepsTest(LinearCase):
    def test_proximity_is_a_symmetric_gaussian_as_wide_as_the_rms_radius(self):
        for dimensions, size, options in zip((1, 2, 3, 5), (1, 1e30, 1e-30, 1), DEALINGS):
            points = (random_matrix(23, dimensions) + 3) * np.float32(size)
            near, = self.compute("Proximity-Matrix(X, H);", {"X": points}, "H",
                                 *self.dealt(options))
            points = points.astype(float)
            squares = distance.cdist(points, points, "sqeuclidean")
            np.testing.assert_allclose(near, np.exp(-squares / (2 * points.var(axis=0).sum())),
                                       atol=5e-7)
            np.testing.assert_array_equal(near, near.T)

    def test_correlation_is_the_cosine_between_rows_of_any_size(self):
        a, b = random_matrix(13, 7), random_matrix(18, 7, seed=1)
        expected = 1 - distance.cdist(a, b, "cosine")
        a[0] *= 1e30
        b[1] *= 1e-30
        a[2] = expected[2] = 0
        for options in DEALINGS:
            cosines, = self.compute("Matrix-Correlation(A, B, C);", {"A": a, "B": b}, "C",
                                    *self.dealt(options))
            np.testing.assert_allclose(cosines, expected, atol=5e-7)

    def test_a_pair_is_the_first_maximum_of_both_its_row_and_its_column(self):
        table = np.round(3 * random_matrix(17, 11)) - 20
        best = table.argmax(axis=1)
        expected = np.where(table.argmax(axis=0)[best] == np.arange(17), best, -1)
        for options in DEALINGS:
            pairs, = self.compute("Mutual-Maxima(C, p);", {"C": table}, "p", *self.dealt(options))
            np.testing.assert_array_equal(pairs, expected.astype(np.int32), strict=True)

    def test_each_step_refuses_a_nan(self):
        good, bad = np.eye(3, dtype=np.float32), np.diag(np.float32([1, np.nan, 1]))
        self.refuses("Matrix-Correlation(A, B, C);", {"A": good, "B": bad}, "C", "NaN")
        self.refuses("Mutual-Maxima(C, p);", {"C": bad}, "p", "NaN")
        for values, vectors in (np.float32([1, 2, 3]), bad), (np.float32([3, 2, 1]), good):
            self.refuses("Align-Modes(u, U, u, U, F, G);", {"u": values, "U": vectors}, "FG",
                         "as Eigen gives them")


class MatchingTest(LinearCase):
    def match(self, a, b, *options, program=MATCH):
        pairs, = self.compute(program, {"A": a, "B": b}, ["pairs"], *options)
        self.assertEqual((pairs.shape, pairs.dtype), ((len(a),), np.int32))
        found = pairs[pairs != -1]
        self.assertEqual(len(set(found)), len(found))
        return pairs

    def test_nearly_every_bent_outline_has_95_in_100_points_paired(self):
        seeds, needed = (range(30), 25) if SOAK else (range(2), 2)
        shares = [np.mean(self.match(a, b) == truth) for a, b, truth in map(outlines.trial, seeds)]
        self.assertGreaterEqual(sum(share >= 0.95 for share in shares), needed, shares)

    def test_a_turned_cloud_of_any_dimension_is_paired_on_every_grid(self):
        for dimensions, options in zip((1, 2, 3, 4, 2, 3), DEALINGS):
            a = random_matrix(14, dimensions, seed=dimensions)
            turn = np.linalg.qr(random_matrix(dimensions, dimensions))[0]
            order = np.random.default_rng(0).permutation(len(a))
            pairs = self.match(a, (40 * a @ turn + 7)[order], *self.dealt(options))
            np.testing.assert_array_equal(pairs, np.argsort(order), str(options))

    def test_points_that_the_other_set_lacks_get_no_match(self):
        a, b, truth = outlines.trial(1000, count=48)
        lost = truth[[5, 29]]
        kept = np.setdiff1d(np.arange(48), lost)
        expected = np.where(np.isin(truth, lost), -1, np.searchsorted(kept, truth))
        pairs = self.match(a, b[kept].astype(np.int32))
        self.assertGreaterEqual(np.mean(pairs == expected), 0.8)
        self.assertGreaterEqual(np.sum(pairs == -1), 2)

    def test_the_option_sets_the_number_of_modes(self):
        a, b, truth = outlines.trial(1000, count=30)
        np.testing.assert_array_equal(self.match(a, b), truth)
        one = self.match(a, b, program="Modal-Matching(A, B, pairs, modes=1);")
        self.assertLess(np.mean(one == truth), 0.5)

    def test_a_single_point_or_coinciding_ones_give_one_pair(self):
        point = self.write("point.csv", "3,4\n")
        self.assertEqual(self.compute(MATCH, {"A": point, "B": point}, ["pairs"])[0], [0])
        self.assertEqual(np.sum(self.match(np.ones((1, 2)), np.ones((6, 2))) == -1), 0)

    def test_the_twin_and_the_rtl_agree_on_equal_and_unequal_levels(self):
        a = random_matrix(4, 2)
        for options in self.small_machines():
            pairs = self.match(a, 2 * a[::-1], "--engine", "lockstep", *options)
            np.testing.assert_array_equal(pairs, [3, 2, 1, 0])

    def test_bad_points_are_refused_in_the_name_of_the_call(self):
        good = random_matrix(5, 2)
        for b, phrase in ((good * np.nan, "1:1: Modal-Matching: a point has a NaN"),
                          (random_matrix(5, 3), "Modal-Matching: the shapes do not match"),
                          (good[0], "1:19: Modal-Matching takes a matrix")):
            self.refuses(MATCH, {"A": good, "B": b}, ["pairs"], phrase)
        self.refuses("Modal-Matching(A, A, pairs, modes=0);", {"A": good}, ["pairs"],
                     "Modal-Matching: modes must be at least 1")
