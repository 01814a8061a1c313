"""Outline-Points, Draw-Pairs, and the example that tracks an object with them."""
import numpy as np
from PIL import Image
from scipy import ndimage

import frames
from linear_case import LinearCase, only_in_soak

OUTLINE = "Outline-Points(X, P, count=40);"
DRAW = "Draw-Pairs(X, Y, A, B, pairs, Z);"


def places(points):
    return points[:, 0].astype(float) + 1j * points[:, 1]


class OutlineTest(LinearCase):
    def test_the_points_go_evenly_and_clockwise_round_the_largest_region(self):
        y, x = np.mgrid[:90, :101]
        radii = np.hypot(x - 55, y - 48)
        image = ((radii <= 36) & (radii > 20) | (x < 9) & (y < 9)).astype(np.uint8)
        first, = self.compute(OUTLINE, {"X": image}, "P", "--pes", 1)
        offsets = places(first) - (55 + 48j)
        np.testing.assert_allclose(np.abs(offsets), 36, atol=0.6)
        np.testing.assert_allclose(np.angle(np.roll(offsets, -1) / offsets), 2 * np.pi / 40,
                                   rtol=0.05)
        for options in ("--pes", 24), ("--pes", 128, "--mode", "simd"):
            np.testing.assert_array_equal(self.compute(OUTLINE, {"X": image}, "P", *options)[0],
                                          first)

    def test_an_outline_may_follow_the_border_or_be_one_pixel(self):
        points, = self.compute(OUTLINE, {"X": np.ones((30, 50), np.uint8)}, "P", "--pes", 8)
        np.testing.assert_allclose([points.min(axis=0), points.max(axis=0)],
                                   [[-0.5, -0.5], [49.5, 29.5]], atol=0.01)
        points, = self.compute(OUTLINE, {"X": np.diag(np.uint8([0, 0, 9]))}, "P", "--pes", 4,
                               "--machine", "2,2,2", "--engine", "lockstep")
        np.testing.assert_allclose(points, 2, atol=0.5)

    def test_a_blank_image_is_refused(self):
        self.refuses(OUTLINE, {"X": np.zeros((8, 8), np.uint8)}, "P", "has no outline")


class DrawingTest(LinearCase):
    inputs = {"X": np.full((20, 31), 200, np.uint8), "Y": np.full((20, 31), 80, np.uint8),
              "A": np.float32([[2, 3], [29, 1], [5, 5], [-1e9, 18], [9, 15]]),
              "B": np.float32([[24, 16], [23, 10], [1e9, 18], [9, 15]]),
              "pairs": np.int32([1, 0, -1, 2, 3])}

    def test_lines_cross_tiles_and_end_at_the_border(self):
        expected = np.full((20, 31), 200 // 4 + 80 * 3 // 8, np.uint8)
        expected[np.round(np.linspace(3, 10, 22)).astype(int), np.arange(2, 24)] = 255
        expected[np.arange(1, 17), np.round(np.linspace(29, 24, 16)).astype(int)] = 255
        expected[18] = expected[15, 9] = 255
        for pes in 1, 12, 128:
            picture, = self.compute(DRAW, self.inputs, "Z", "--pes", pes)
            np.testing.assert_array_equal(picture, expected)

    def test_a_pair_that_leads_nowhere_is_refused(self):
        self.refuses(DRAW, {**self.inputs, "pairs": np.int32([0, 0, 4, 0, 0])}, "Z", "a row of B")
        self.refuses(DRAW, {**self.inputs, "B": self.inputs["B"] * np.nan}, "Z", "NaN")


class ExampleTest(LinearCase):
    def track(self, before, after, move):
        """The share of the points whose match is within one spacing of where they really went."""
        a, b, pairs, picture = self.compute((frames.FOLDER / "track.ban").read_text(),
                                            {"before": before, "after": after},
                                            ["A", "B", "pairs", "picture"])
        starts, ends = places(a)[pairs >= 0], places(b)[pairs[pairs >= 0]]
        middles = np.round((starts + ends) / 2)
        lit = ndimage.maximum_filter(picture, 3)[middles.imag.astype(int), middles.real.astype(int)]
        np.testing.assert_array_equal(lit, 255)
        return np.sum(np.abs(move(starts) - ends) < np.abs(np.diff(places(b))).mean()) / len(a)

    def test_the_example_follows_the_known_motion(self):
        *images, move = frames.frames(**frames.EXAMPLE)
        paths = [frames.FOLDER / f"{name}.png" for name in ("before", "after")]
        for path, image in zip(paths, images):
            with Image.open(path) as stored:
                self.assertLess(np.abs(np.asarray(stored, float) - image).mean(), 0.5)
        self.assertGreaterEqual(self.track(*paths, move), 0.95)

    @only_in_soak
    def test_other_objects_are_followed_through_any_angle(self):
        shares = [self.track(*frames.frames(seed, 36 * seed + 10, 0.8 + 0.05 * seed))
                  for seed in range(10)]
        self.assertGreaterEqual(min(shares), 0.95, shares)
