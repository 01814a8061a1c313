"""A test case with a scratch folder in which it runs banyan, as a user would."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy import ndimage

BANYAN = os.environ["BANYAN"]
BUILD = Path(BANYAN).parents[1]
ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def sanitizer_flags():
    """What a program needs in order to link with this build's library."""
    names = re.findall(r"(?m)^BANYAN_SANITIZE:STRING=(.+)", (BUILD / "CMakeCache.txt").read_text())
    return [f"-fsanitize={name}" for name in names]


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, dtype=np.uint8)


def smooth(image, size=3):
    window = np.ones((size, size), np.int64)
    sums = ndimage.correlate(image.astype(np.int64), window, mode="nearest")
    return ((sums + window.size // 2) // window.size).astype(image.dtype)


def gradient(image):
    down, across = (ndimage.sobel(image.astype(float), axis, mode="nearest") for axis in (0, 1))
    return np.floor(np.hypot(down, across) + 0.5).astype(np.int32)


def threshold(array, level):
    return np.where(array > level, 255, 0).astype(np.uint8)


def edges(photo):
    return threshold(gradient(smooth(photo)), 100)


class CommandCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cache = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cache.cleanup)
        cls.environment = {**os.environ, "XDG_CACHE_HOME": cache.name}

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="banyan test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def save(self, name, array):
        np.save(self.folder / name, array)
        return name

    def load(self, name):
        return np.load(self.folder / name)

    def read_report(self):
        return json.loads((self.folder / "report.json").read_text())

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def banyan(self, *arguments, status=0):
        result = subprocess.run([BANYAN, *map(str, arguments)], cwd=self.folder, text=True,
                                errors="replace", capture_output=True, env=self.environment)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def refused(self, arguments, *phrases, status=2):
        """Checks for one error with these phrases, and that no file was touched."""
        before = self.files()
        result = self.banyan(*arguments, status=status)
        self.assertEqual(result.stderr.count("banyan: error: "), 1, result.stderr)
        for phrase in phrases:
            self.assertIn(phrase, result.stderr)
        self.assertEqual(self.files(), before)

    def check_program(self, text, inputs, expected, *options):
        """Runs a program on arrays, compares the results, and returns the report."""
        words = [self.write("program.ban", text), "--report", "report.json"]
        for name, array in inputs.items():
            words += ["-i", f"{name}={self.save(name + '.npy', array)}"]
        for name in expected:
            words += ["-o", f"{name}={name}-out.npy"]
        self.banyan("run", *words, *options)
        for name, array in expected.items():
            np.testing.assert_array_equal(self.load(name + "-out.npy"), array, name, strict=True)
        return self.read_report()

    def add_primitive(self, name, body, layout="tiles", types="uint8", more=""):
        """Writes a primitive of one image to another under kb/, with `body` as its kernel."""
        self.write(f"kb/{name}/kernel.c", f"""#include <bh_primitive.h>
            int bh_kernel(const bh_arguments_t *arguments) {{
                const bh_operand_t *X = &arguments->operands[0], *Y = &arguments->operands[1];
                {body}
            }}""")
        self.write(f"kb/{name}/primitive.yaml", f"""
            format: 1
            name: {name}
            summary: For a test.
            parameters:
              - {{name: X, direction: in, types: [{types}], shape: [M, N]}}
              - {{name: Y, direction: out, type: type(X), shape: X}}
            alternatives:
              - network: mesh
                mode: simd
                code: kernel.c
                layouts: {{X: {layout}, Y: X}}
                pes: M * N / 16
                time: 10 * k * block_rows(X) * block_columns(X)
            {more}""")
