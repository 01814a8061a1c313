"""Each primitive of the recognition task, on pictures whose rectangles are known."""
import numpy as np
from scipy import ndimage
from skimage.transform import hough_line

from command_case import gradient, noise, smooth
from plates import (DEPTH, EXPECTED, GREY, MISSING, MODEL, PART, PROBED, SEEN, STATE, VisionCase,
                    distance, render, table)

FIND = """Connected-Components(x, regions); Image-K-Curvature(regions, turns, k=5);
          Corner-Detection(turns, regions, x, 1.1, corners);
          Rectangle-Generation(corners, found);"""


class CornerDetection(VisionCase):
    def inputs(self, *shape):
        return {"k": noise(*shape) / np.float32(100), "l": noise(*shape, seed=1) * np.int32(-9),
                "x": noise(*shape, seed=2)}

    def test_it_lists_the_pixels_above_the_level_in_raster_order(self):
        for shape in (37, 53), (1, 70), (2, 1):
            inputs = self.inputs(*shape)
            y, x = np.nonzero(inputs["k"] > 2.125)
            expected = [x, y, np.round(1000 * inputs["k"][y, x]), inputs["l"][y, x],
                        inputs["x"][y, x]]
            corners, = self.call_on_any_size("Corner-Detection(k, l, x, 2.125, c);", inputs, "c")
            np.testing.assert_array_equal(corners, np.transpose(expected))

    def test_it_says_how_many_corners_did_not_fit(self):
        self.refused(self.words("Corner-Detection(k, l, x, -1, c);", self.inputs(50, 60)),
                     "found 3000 entries for 'c', which has room for 2048")


class RectangleGeneration(VisionCase):
    def test_it_finds_rectangles_at_every_angle(self):
        plates = table(*((30.3 + 56 * (i % 6), 30.6 + 56 * (i // 6), 42, 24, 5 * i, 10 + i)
                         for i in range(36)))
        found, = self.call(FIND, {"x": render(plates, (340, 340))[0]}, ["found"],
                           "--machine", "4,4,2")
        found = found[np.argsort(found[:, GREY])]
        np.testing.assert_array_equal(found[:, GREY], plates[:, GREY])
        self.assertLess(max(map(distance, found, plates)), 2.5)

    def test_three_corners_are_enough_but_other_shapes_are_not_rectangles(self):
        covered, cover = table((30, 30, 44, 24, 20, 50, 2000), (52, 50, 16, 16, 0, 0, 1000))
        picture = render([covered, cover], (64, 128))[0]
        y, x = np.indices(picture.shape)
        picture[np.hypot(x - 76, y - 16) < 12] = 60
        picture[(x > 96) & (y > 4) & (x + y < 126)] = 70  # This triangle could be half a square.
        picture[(x > 70) & (y > 36) & (2 * abs(x - 95) < 60 - y)] = 80  # This one could not.
        found, = self.call(FIND, {"x": picture}, ["found"])
        self.assertEqual(sorted(found[:, GREY]), [50, 70])
        self.assertLess(distance(found[found[:, GREY] == 50][0], covered), 2.5)

    def test_the_list_is_the_same_on_any_partition_and_keeps_to_its_bound(self):
        corners = np.array([[x + 50 * region, y, 1571, region, 9]
                            for y in (0, 20) for region in range(7) for x in (0, 30)], np.int32)
        found, = self.call_on_any_size("Rectangle-Generation(c, r);", {"c": corners}, "r")
        np.testing.assert_allclose(found[:, :4], [[15 + 50 * i, 10, 31, 21] for i in range(7)])
        self.refused(self.words("Rectangle-Generation(c, r, most=2);", {"c": corners}),
                     "found 7 entries")


MATCH = "Graph-Matching(r, d, models, m);"
MODELS = np.array([[7, 0, 0, 0, 30, 16, 0, 100, 1000], [7, 1, 40, 0, 24, 12, 90, 150, 1500],
                   [7, 2, 0, 36, 20, 20, 0, 200, 2000], [7, 1, -10, 40, 28, 12, 45, 50, 2500]],
                  np.int32)


def hang(angle):
    """That model, turned and moved, and 300 further away."""
    centres = np.array([0, 40, 40 + 36j, -10 + 40j]) * np.exp(1j * np.radians(angle)) + 70 + 70j
    return table(*((at.real, at.imag, length, width, (turn + angle) % 180, grey, depth + 300)
                   for at, (length, width, turn, grey, depth) in zip(centres, MODELS[:, 4:])))


class GraphMatching(VisionCase):
    def inputs(self, seen, plates, models=MODELS):
        seen = seen.copy()
        seen[:, DEPTH] = 0
        return {"r": seen, "d": render(plates, (140, 140))[1].astype(np.uint16), "models": models}

    def test_it_says_where_the_parts_that_were_not_seen_should_be_at_any_turn(self):
        for angle in 0, 77, 160, 200, 315:
            plates = hang(angle)
            matches, = self.call(MATCH, self.inputs(plates[[3, 1]], plates), "m")
            self.assertLess(max(map(distance, matches, plates)), 0.1)
            np.testing.assert_allclose(matches[:, DEPTH], plates[:, DEPTH])
            np.testing.assert_array_equal(matches[:, MODEL:].T, [[7] * 4, [1, 2, 3, 4],
                                                                 [EXPECTED, SEEN, EXPECTED, SEEN]])

    def test_a_part_must_agree_in_link_size_angle_grey_and_depth(self):
        models = [MODELS + [number - 7, 0, 0, 0, 0, 0, 0, 0, 0] for number in range(7)]
        for model, column, change in zip(models, (2, 4, 6, 7, 8), (30, 9, 30, 20, 200)):
            model[3, column] += change
        models[6][1:, 7] = 1  # With one part alone it is not listed.
        plates = hang(30)
        plates[2, 4] += 90  # A square looks the same.
        inputs = self.inputs(plates, plates, np.concatenate(models).astype(np.int32))
        matches, = self.call_on_any_size(MATCH, inputs, "m")
        self.assertEqual(matches[0, MODEL], 5)
        self.assertEqual(matches[:, STATE].tolist(), [SEEN] * 4 + [SEEN, SEEN, SEEN, EXPECTED] * 5)

    def test_models_may_have_fractions_and_depth_may_be_any_integer(self):
        plates, models = hang(0), MODELS.astype(float)
        models[2, 4] += 0.5
        inputs = self.inputs(plates[[3, 1]], plates, models)
        matches, = self.call(MATCH, {**inputs, "d": inputs["d"].astype(int) - 9000}, "m")
        np.testing.assert_array_equal(matches[:, 2], models[:, 4])
        np.testing.assert_allclose(matches[:, DEPTH], plates[:, DEPTH] - 9000)

    def test_a_table_that_is_not_of_mobiles_is_refused(self):
        plates = hang(0)

        def changed(rows, cell, value):
            models = MODELS[rows].astype(type(value))
            models[cell] = value
            return models

        for models, phrase in ((changed([0, 1], (1, 1), 2), "an earlier part"),
                               (changed([0, 1], (1, 1), -1), "an earlier part"),
                               (changed([0, 1], (1, 5), 25), "width must"),
                               (changed([0, 1], (1, 1), 0.5), "an earlier part"),
                               (changed([0, 1], (1, 2), np.nan), "not finite"),
                               (changed([0, 1], np.s_[:, 0], -1), "from 0 to"),
                               (changed([0, 1], np.s_[:, 0], 1.5), "must be whole"),
                               (changed([0, 1], np.s_[:, 0], 2 ** 24 + 1), "to 16777215"),
                               (changed([0, 1] * 3, np.s_[2:4, 0], 8), "its rows must follow"),
                               (MODELS[:, [0, 1, 2, 3, 4, 5, 6, 8, 7]], "in that order"),
                               (MODELS[[0] * 33], "2 to 32 parts"), (MODELS[:1], "2 to 32 parts"),
                               (MODELS[:, :8], "length 9")):
            self.refused(self.words(MATCH, self.inputs(plates, plates, models)), phrase)


class RectangleSearch(VisionCase):
    def test_its_first_placing_of_an_expected_part_is_where_the_edges_are(self):
        plates = table((30, 32, 44, 24, 2, 0, 1000), (66, 56, 46, 22, 93, 0, 2000),
                       (28, 66, 36, 20, 141, 0, 3000))
        edges = gradient(smooth(render(plates, (90, 90))[1].astype(np.uint16))) > 240
        votes = hough_line(edges, np.radians(np.arange(-90, 90)))[0].astype(np.int32)
        wrong = plates + table((7, -6, 1, 0, -5), (-5, 8, -2, 1, -4), (6, 6, 0, 0, 4))
        others = table((5, 5, 20, 10, 0, 0, 0, 0, 0, SEEN), (-900, 1e30, 20, 10))
        matches = np.concatenate([wrong, others])
        matches[:, PART] = range(5)
        inputs = {"v": votes, "m": matches}
        placings, = self.call("Rectangle-Search(v, m, p, tries=3);", inputs, "p")
        np.testing.assert_array_equal(placings, *self.call("Rectangle-Search(v, m, p, tries=3);",
                                                           inputs, "p", "--pes", 6))
        self.assertEqual(placings[:, PART].tolist(), [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4])
        self.assertLess(max(map(distance, placings[::3], plates)), 3)
        np.testing.assert_array_equal(placings[-2:], matches[-2:])


class TopDownProbe(VisionCase):
    LIT, UNLIT = table((25, 20, 36, 22, 10, 90, 1000), (70, 24, 36, 22, 120, 0, 2000))
    HIDDEN, COVER = table((28, 62, 24, 16, 0, 60, 3000), (28, 62, 44, 32, 0, 30, 1500))

    def probe(self, *models):
        """A model is a list of parts, and a part a list of placings."""
        rows = [[*placing[:MODEL], number, part, SEEN if placing is self.LIT else EXPECTED]
                for number, model in enumerate(models, 10)
                for part, placings in enumerate(model, 1) for placing in placings]
        x, depth = render([self.LIT, self.UNLIT, self.HIDDEN, self.COVER], (90, 100))
        inputs = {"p": table(*rows), "d": depth + noise(90, 100) / np.float32(4), "x": x}
        return self.call_on_any_size("Top-Down-Probe(p, d, x, n, r);", inputs, "nr")

    def test_it_takes_the_best_placing_and_tells_found_from_hidden_and_missing(self):
        off = self.UNLIT + table((9, 0))[0]
        model, parts = self.probe([[self.LIT], [off, self.UNLIT, off], [self.HIDDEN], [off]])
        self.assertEqual(model, 10)
        self.assertEqual(parts[:, STATE].tolist(), [SEEN, PROBED, EXPECTED, MISSING])
        self.assertEqual(distance(parts[1], self.UNLIT), 0)

    def test_a_missing_part_vetoes_a_model_that_has_more_evidence(self):
        nearer = self.UNLIT - table((0, 0, 0, 0, 0, 0, 300))[0]
        model, _ = self.probe([[self.LIT]] * 6 + [[nearer]], [[self.HIDDEN]], [[self.UNLIT]])
        self.assertEqual(model, 12)

    def test_it_names_no_model_if_the_surface_has_another_grey(self):
        model, parts = self.probe([[self.LIT + table((0, 0, 0, 0, 0, 40))[0]]])
        self.assertEqual((model, parts.shape), (-1, (0, 10)))

    def test_it_refuses_a_model_of_too_many_parts(self):
        rows = table(*([9, 9, 9, 9, 0, 0, 0, 1, part] for part in range(33)))
        inputs = {"p": rows, "d": np.ones((9, 9), np.uint16), "x": noise(9, 9)}
        self.refused(self.words("Top-Down-Probe(p, d, x, n, r);", inputs), "over 32 parts")


class DrawRectangles(VisionCase):
    def test_it_whitens_the_outline_by_the_state_and_nothing_else(self):
        picture = noise(61, 83) // 2
        plate, nonsense = table((60.2, 30.4, 66, 30, 25, 1), (np.nan, 5, np.inf, 1e30, 1e30))
        inside = render([plate], (61, 120))[0] > 0
        near = ndimage.morphological_gradient(inside.astype(int), 5)[:, :83] > 0
        border = (inside & ~ndimage.binary_erosion(inside))[:, :83]
        for state, share in (SEEN, 1), (PROBED, 5 / 8), (EXPECTED, 2 / 8):
            plate[STATE] = state
            drawn, = self.call_on_any_size("Draw-Rectangles(x, r, y);",
                                           {"x": picture, "r": table(plate, nonsense)}, "y")
            np.testing.assert_array_equal(drawn[~near], picture[~near])
            self.assertAlmostEqual((drawn[border] == 255).mean(), share, delta=0.1 * (share < 1))
