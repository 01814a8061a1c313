"""banyan-scene makes an honest problem."""
import itertools

import numpy as np
from PIL import Image
from scipy.stats import chisquare

from plates import GREY, X, Y, VisionCase, render


class Scene(VisionCase):
    def models(self):
        rows = np.loadtxt(self.folder / "scene/models.csv", int, delimiter=",", skiprows=1)
        return [rows[rows[:, 0] == number, 1:] for number in range(1, rows[-1, 0] + 1)]

    def test_the_images_show_the_true_plates_and_depth_has_noise(self):
        _, parts, plates = self.scene(2)
        intensity, depth = render(plates, (512, 512))
        with Image.open(self.folder / "scene/intensity.png") as picture:
            self.assertLess((np.array(picture) != intensity).sum(), 10)
        errors = self.load("scene/depth.npy") - depth
        self.assertAlmostEqual(errors[abs(errors) < 200].std(), 40, delta=1)
        self.assertLess((abs(errors) > 200).sum(), 10)
        self.assertIn(0, parts[:, GREY])
        self.assertGreaterEqual(len(plates) - len(parts), 10)

    def test_ten_models_differ_in_two_or_four_parts_and_the_true_one_hangs_by_its_links(self):
        for seed in range(3):
            model, parts, _ = self.scene(seed)
            models = self.models()
            self.assertEqual(len(models), 10)
            self.assertLessEqual({(a != b).any(axis=1).sum()
                                  for a, b in itertools.combinations(models, 2)}, {2, 4})
            links, centres = models[model - 1][1:], parts[:, X] + 1j * parts[:, Y]
            hung, modelled = centres[1:] - centres[links[:, 0] - 1], links[:, 1] + 1j * links[:, 2]
            strays = abs(hung - modelled * np.exp(1j * np.angle(np.vdot(modelled, hung))))
            self.assertTrue(1 < strays.max() < 10, strays)

    def test_any_model_is_as_likely_as_another(self):
        models = [self.scene(seed, "--small")[0] - 1 for seed in range(40)]
        self.assertGreater(chisquare(np.bincount(models, minlength=2)).pvalue, 0.01)

    def test_a_seed_always_gives_the_same_files(self):
        self.generate(5, "a/b", "--small")
        first = self.files()
        self.generate(6, "a/b/", "--small")
        self.assertNotEqual(self.files(), first)
        self.generate("--small", 5, "a/b")
        self.assertEqual(self.files(), first)

    def test_bad_arguments_are_refused_and_write_nothing(self):
        self.write("file", "")
        (self.folder / "taken/truth.json").mkdir(parents=True)
        before = self.files()
        for arguments, phrase in (([1], "a seed and a folder"), ([-1, "d"], "'-1'"),
                                  ([1, "d", "--big"], "'--big'"), ([1, ""], "cannot make"),
                                  ([1, "file/d"], "file/d"), ([1, "taken"], "truth.json")):
            self.assertIn(phrase, self.generate(*arguments, status=2).stderr)
        self.assertEqual(self.files(), before)
