"""What the tests of file formats share. They pass files through convert_arrays, which is banyan's
reader and writer, and judge what comes out with other people's libraries."""

import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

SHARED_DATA = Path(__file__).resolve().parents[4] / "shared" / "data"
needs_shared_data = unittest.skipUnless(SHARED_DATA.is_dir(), "the public data is absent")


def random_array(shape, dtype, seed=1):
    """Spans the whole range of an integer type."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind in "iu":
        limits = np.iinfo(dtype)
        return random.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    values = random.normal(0, 100, shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * random.normal(0, 100, shape)
    return values.astype(dtype)


def bytes_written(write, *arguments, **options):
    """What `write(file, ...)` puts into the file."""
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


class ConversionTest(unittest.TestCase):
    """A source is an array, the text or bytes of a file, or a path."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="banyan-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def convert(self, source, name, *options, **run_options):
        """Returns the line that convert_arrays prints."""
        if isinstance(source, np.ndarray):
            source = bytes_written(np.save, source)
        if isinstance(source, str):
            source = source.encode()
        if isinstance(source, bytes):
            (self.folder / "my input").write_bytes(source)
            source = "my input"
        (self.folder / name).unlink(missing_ok=True)
        result = subprocess.run([os.environ["CONVERT_ARRAYS"], *options, source, name],
                                cwd=self.folder, capture_output=True, **run_options)
        self.assertEqual(result.stderr, b"", "a library printed")
        line = result.stdout.decode(errors="replace").rstrip("\n")
        failed = line.startswith("error: ")
        self.assertEqual(result.returncode, 2 if failed else 0, line)
        self.assertEqual((self.folder / name).exists(), not failed, line)
        return line

    def written(self, source, name, *options):
        self.assertEqual(self.convert(source, name, *options), "ok")
        return self.folder / name

    def assert_same(self, actual, expected):
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
        np.testing.assert_array_equal(actual, expected)

    def assert_reads(self, source, expected, dtype=None):
        self.assert_same(np.load(self.written(source, "out.npy")), np.asarray(expected, dtype))

    def assert_refused(self, source, cause, name="out.npy", **run_options):
        self.assertRegex(self.convert(source, name, **run_options), f"^error: cannot .*{cause}")

    def assert_every_cut_is_refused(self, content):
        for size in range(0, len(content), len(content) // 50 + 1):
            with self.subTest(size=size):
                self.assert_refused(content[:size], "read my input: ")
