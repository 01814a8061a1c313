"""examples/mobile/recognise.ban, from the scene to the answer."""
import os

import numpy as np

from command_case import EXAMPLES
from plates import GREY, MODEL, PROBED, SEEN, STATE, VisionCase, distance

INTENSITY_STEPS = {"Connected-Components", "Image-K-Curvature", "Rectangle-Generation"}
DEPTH_STEPS = {"Image-Smooth", "Gradient-Computation", "Threshold", "Hough-Transform"}
TOP_DOWN_STEPS = {"Graph-Matching", "Rectangle-Search", "Top-Down-Probe"}
SMALL_MACHINE = "format: 1\nh: 1\nk: 3\ns: 2\nslots: 1\n"


class Recognise(VisionCase):
    def recognise(self, *options):
        (self.folder / "scene/truth.json").unlink()
        return self.banyan("run", EXAMPLES / "mobile/recognise.ban", "--report", "report.json",
                           "-i", "intensity=scene/intensity.png", "-i", "depth=scene/depth.npy",
                           "-i", "models=scene/models.csv", "-o", "parts=parts.npy",
                           "-o", "matches=matches.npy", "-o", "picture=picture.npy",
                           *options).stdout

    def test_the_probe_finds_an_unlit_part_and_overrules_a_match_that_has_more_parts_seen(self):
        model, parts, _ = self.scene(18)
        self.assertEqual(self.recognise(), f"model = {model}\n")
        matches, found = self.load("matches.npy"), self.load("parts.npy")
        seen = np.bincount(matches[matches[:, STATE] == SEEN, MODEL].astype(int))
        self.assertGreater(seen[int(matches[0, MODEL])], seen[model])
        self.assertEqual(set(found[parts[:, GREY] == 0, STATE]), {PROBED})
        self.assertLess(max(map(distance, found, parts)), 4)
        self.assertGreater((self.load("picture.npy") == 255).sum(), 200 * len(parts))

    def test_the_ten_steps_run_with_the_branches_side_by_side_and_about_as_predicted(self):
        for seed in range(1, 1 + int(os.environ.get("BANYAN_SOAK", 1))):
            model = self.scene(seed)[0]
            self.assertEqual(self.recognise(), f"model = {model}\n")
            report = self.read_report()
            tasks = {task["primitive"]: task for task in report["tasks"]}
            self.assertLessEqual(INTENSITY_STEPS | DEPTH_STEPS | TOP_DOWN_STEPS, set(tasks))
            overlap = sum(max(0, min(tasks[a]["end"], tasks[b]["end"])
                              - max(tasks[a]["start"], tasks[b]["start"]))
                          for a in INTENSITY_STEPS for b in DEPTH_STEPS)
            self.assertGreater(overlap, report["cycles"] / 3)
            for name in set(tasks) - {"Image-K-Curvature"}:  # Its trials have far more outline.
                task = tasks[name]
                ratio = task["predicted_cycles"] / (task["end"] - task["start"])
                self.assertTrue(0.4 < ratio < 2.5, (name, ratio))

    def test_a_dark_scene_has_no_model(self):
        self.scene(1, "--small")
        self.write("scene/intensity.png", b"P5 96 96 255\n" + bytes(96 * 96))
        self.assertEqual(self.recognise("--machine", "2,2,2"), "model = -1\n")
        self.assertEqual(self.load("parts.npy").shape, (0, 10))
        self.assertFalse(self.load("picture.npy").any())

    def test_unequal_levels_find_the_same_parts(self):
        model = self.scene(1, "--small")[0]
        machine = self.write("machine.yaml", """{format: 1, h: 2, k: 2, s: 2, levels:
            [{frames_per_instruction: 5}, {frames_per_instruction: 2, pe_memory_kib: 60}]}""")
        self.assertEqual(self.recognise("--machine", "2,2,2"), f"model = {model}\n")
        parts = self.load("parts.npy")
        self.scene(1, "--small")
        self.assertEqual(self.recognise("--machine", machine, "--levels", "0-1"),
                         f"model = {model}\n")
        np.testing.assert_allclose(self.load("parts.npy"), parts, rtol=1e-5)

    def test_a_small_scene_passes_in_lockstep(self):
        model = self.scene(1, "--small")[0]
        machine = self.write("machine.yaml", SMALL_MACHINE)
        self.assertEqual(self.recognise("--machine", machine, "--engine", "lockstep"),
                         f"model = {model}\n")
        self.assertIn(PROBED, self.load("parts.npy")[:, STATE])
