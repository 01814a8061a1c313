"""Seeded inputs for the tests of the primitives."""

from pathlib import Path

import numpy as np
from numpy import complex64, float32, int32, uint8, uint16  # noqa: F401

PHOTOS = Path()


def photo(name="camera.png"):
    from PIL import Image
    return np.asarray(Image.open(PHOTOS / name).convert("L"))


def noise(dtype, *shape, seed=0):
    """Integers cover their whole range; floats are normal."""
    random = np.random.default_rng([seed, *shape])
    if np.issubdtype(dtype, np.integer):
        limits = np.iinfo(dtype)
        return random.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    values = random.normal(size=shape)
    if dtype == complex64:
        values = values + 1j * random.normal(size=shape)
    return np.asarray(values, dtype)


def speckle(rows, columns, share, values=1):
    """`share` of the pixels are not zero."""
    random = np.random.default_rng([rows, columns])
    image = random.integers(1, values, (rows, columns), uint8, endpoint=True)
    return image * (random.random((rows, columns)) < share)


def spiral(side):
    """One path, a pixel wide, that winds from a corner to the middle."""
    image = np.zeros((side, side), uint8)
    image[0, :] = 1
    y, x, down, right = 0, side - 1, 1, 0
    for length in range(side - 1, 0, -2):
        for _ in range(2):
            for _ in range(length):
                y, x = y + down, x + right
                image[y, x] = 1
            down, right = right, -down
    return image


def shapes(rows, columns):
    """A rectangle, a disc that touches it, a ring, a line and a dot, each with its own value."""
    y, x = np.mgrid[:rows, :columns] / np.array([rows, columns])[:, None, None]
    image = np.zeros((rows, columns), uint8)
    image[(y < 0.4) & (0.1 < x) & (x < 0.5)] = 1
    image[np.hypot(y - 0.3, x - 0.65) < 0.2] = 2
    image[abs(np.hypot(y - 0.75, x - 0.3) - 0.15) < 0.05] = 3
    image[-3, columns // 2:] = 4
    image[rows // 2, 0] = 5
    return image
