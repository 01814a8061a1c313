"""What the image primitives should give, from SciPy and scikit-image in double precision."""

import math

import numpy as np
from scipy import ndimage


def is_integer(array):
    return np.issubdtype(array.dtype, np.integer)


def mean_of(sums, count, like):
    """Integers round to nearest, and ties up."""
    if is_integer(like):
        return ((2 * sums.astype(np.int64) + count) // (2 * count)).astype(like.dtype)
    return sums / count


def smooth(image, size=3):
    sums = image.astype(float)
    for axis in 0, 1:
        sums = ndimage.correlate1d(sums, np.ones(size), axis, mode="nearest")
    return mean_of(sums, size * size, image)


def gradient(image):
    down, across = (ndimage.sobel(image.astype(float), axis, mode="nearest") for axis in (0, 1))
    if not is_integer(image):
        return np.hypot(down, across)
    roots = [(math.isqrt(4 * (int(a) ** 2 + int(b) ** 2)) + 1) // 2
             for a, b in zip(down.flat, across.flat)]
    return np.array(roots, np.int32).reshape(image.shape)


def threshold(array, level):
    return np.where(array.astype(float) > level, 255, 0).astype(np.uint8)


def convolve(image, kernel):
    return ndimage.convolve(image.astype(float), kernel.astype(float), mode="nearest")


def windows(image, size):
    padded = np.pad(image, size // 2, mode="edge")
    view = np.lib.stride_tricks.sliding_window_view(padded, (size, size))
    return view.reshape(*image.shape, size * size)


def pyramid(image, level):
    from skimage.measure import block_reduce
    for _ in range(level):
        even = np.pad(image, [(0, side % 2) for side in image.shape], mode="edge")
        image = mean_of(block_reduce(even.astype(float), (2, 2), np.sum), 4, image)
    return image if is_integer(image) else image.astype(float)


def components(image, connectivity=4):
    from skimage.measure import label
    values = np.unique(image, return_inverse=True)[1].reshape(image.shape) + 1
    return label(values * (image != 0), connectivity=connectivity // 4).astype(np.int32)


def hough_close(got, image):
    """Votes are those of scikit-image, but for exact ties and 0.05% that may be one row off."""
    from skimage.transform import hough_line
    angles = np.deg2rad(np.arange(180) - 90)
    reach = math.ceil(math.hypot(*image.shape))
    assert (got.dtype, got.shape) == (np.int32, (2 * reach + 1, 180))
    votes, _, distances = hough_line(image != 0, angles)
    assert len(distances) == 2 * reach + 1

    y, x = np.nonzero(image)
    ties = np.zeros(got.shape, int)
    for column, angle in enumerate(angles):
        distance = x * np.cos(angle) + y * np.sin(angle) + reach
        tied = distance[abs(distance % 1 - 0.5) < 1e-9]
        np.add.at(ties[:, column], tied.astype(int), 1)
    # What a running sum down a column gains or loses is the votes that crossed into the next row.
    crossed = abs(np.cumsum(got - votes.astype(int), axis=0))
    assert not crossed[-1].any(), "votes were lost or invented"
    stray = np.maximum(crossed - ties, 0).sum()
    assert stray <= 0.0005 * votes.sum(), f"{stray} of {votes.sum()} votes are off"


CLOCKWISE = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)]


def trace(region, start, outside, sense, steps):
    """Moore's boundary following, which keeps the last pixel that it saw outside the region."""
    here = start
    for _ in range(steps):
        first = CLOCKWISE.index((outside[0] - here[0], outside[1] - here[1]))
        for turn in range(1, 8):
            down, right = CLOCKWISE[(first + sense * turn) % 8]
            pixel = (here[0] + down, here[1] + right)
            if region[pixel]:
                here = pixel
                break
            outside = pixel
    return complex(here[1] - start[1], here[0] - start[0])


def curvature(image, k=4):
    padded = np.pad(image, 1)
    turns = np.zeros(padded.shape)
    for value in np.unique(padded[padded != 0]):
        region = padded == value
        for y, x in np.argwhere(region & ~ndimage.binary_erosion(region)):
            sides = [(y + down, x + right) for down, right in CLOCKWISE[::2]]
            outside = next(side for side in sides if not region[side])
            ahead, behind = (trace(region, (y, x), outside, sense, k) for sense in (1, -1))
            turns[y, x] = abs(np.angle(-ahead / behind)) if ahead and behind else 0
    return turns[1:-1, 1:-1]
