"""Rectangles as the vision primitives list them, and pictures of them by scikit-image."""
import json
import subprocess
from pathlib import Path

import numpy as np
from skimage.draw import polygon

from command_case import BANYAN, CommandCase

X, Y, LENGTH, WIDTH, ANGLE, GREY, DEPTH, MODEL, PART, STATE = range(10)
MISSING, EXPECTED, SEEN, PROBED = -1, 0, 1, 2
WALL = 4000
GENERATOR = Path(BANYAN).with_name("banyan-scene")


def table(*rows):
    """Columns that a row leaves out are 0."""
    return np.array([[*row, *[0] * (10 - len(row))] for row in rows], np.float32)


def corners_of(plate):
    offsets = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j])
    offsets = offsets.real * plate[LENGTH] / 2 + 1j * offsets.imag * plate[WIDTH] / 2
    return plate[X] + 1j * plate[Y] + offsets * np.exp(1j * np.radians(plate[ANGLE]))


def render(plates, shape):
    """The intensity and the exact depth."""
    intensity, depth = np.zeros(shape, np.uint8), np.full(shape, WALL, np.float32)
    for plate in sorted(plates, key=lambda plate: -plate[DEPTH]):
        pixels = polygon(corners_of(plate).imag, corners_of(plate).real, shape)
        intensity[pixels], depth[pixels] = plate[GREY], plate[DEPTH]
    return intensity, depth


def distance(a, b):
    """How far a corner of one rectangle is, at most, from the nearest corner of the other."""
    return abs(corners_of(a)[:, None] - corners_of(b)).min(axis=1).max()


class VisionCase(CommandCase):
    def call(self, text, inputs, outputs, *options):
        """Runs a program, on a small machine by default, and returns its results."""
        self.banyan(*self.words(text, inputs), *(f"-o{name}={name}-out.npy" for name in outputs),
                    *options)
        return [self.load(name + "-out.npy") for name in outputs]

    def words(self, text, inputs):
        return ["run", self.write("p.ban", text), "--machine", "3,3,2",
                *(f"-i{name}={self.save(name + '.npy', array)}" for name, array in inputs.items())]

    def call_on_any_size(self, text, inputs, outputs):
        first = self.call(text, inputs, outputs, "--pes", 24)
        for options in ["--pes", 3], ["--pes", 8, "--mode", "simd"]:
            for one, other in zip(first, self.call(text, inputs, outputs, *options)):
                np.testing.assert_array_equal(one, other, strict=True)
        return first

    def generate(self, *arguments, status=0):
        result = subprocess.run([GENERATOR, *map(str, arguments)], cwd=self.folder, text=True,
                                capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def scene(self, seed, *options):
        """Makes a scene in the folder `scene`. Returns its model, its parts and all its plates."""
        self.generate(seed, "scene", *options)
        truth = json.loads((self.folder / "scene/truth.json").read_text())
        keys = "x", "y", "length", "width", "angle", "grey", "depth"
        plates = table(*([plate[key] for key in keys] for plate in truth["rectangles"]))
        is_part = [plate["role"] == "part" for plate in truth["rectangles"]]
        return truth["model"], plates[is_part], plates
