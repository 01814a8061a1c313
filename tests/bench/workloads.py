"""The input of each program in workloads/, and its right output according to NumPy and SciPy."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
PHOTO = ROOT / "examples/camera.png"
SIDE = 32


@dataclass
class Workload:
    """Both arrays have a row for each PE."""

    program: str
    repeats: int
    inputs: np.ndarray
    outputs: np.ndarray

    def file(self, repeats=None):
        """The job_t of workloads/workload.h, then the inputs."""
        job = [self.repeats if repeats is None else repeats,
               self.inputs[0].nbytes, self.outputs[0].nbytes, 0]
        return np.array(job, "<u4").tobytes() + self.inputs.tobytes()


@cache
def photo():
    return np.array(Image.open(PHOTO))


def edge_map(image):
    """What examples/edges.ban computes."""
    sums = ndimage.correlate(image.astype(np.int32), np.ones((3, 3), np.int32), mode="nearest")
    smooth = (2 * sums + 9) // 18
    slope = np.hypot(*(ndimage.sobel(smooth, axis, mode="nearest") for axis in (0, 1)))
    return np.where(np.floor(slope + 0.5) > 100, 255, 0).astype(np.uint8)


def windows(image, pes, side=SIDE):
    """A window for each PE, each from another place. Neighbouring PEs get unrelated places."""
    every = np.lib.stride_tricks.sliding_window_view(image, (side, side))
    places = np.random.default_rng(1).choice(every.shape[0] * every.shape[1], pes, replace=False)
    return every[np.unravel_index(places, every.shape[:2])]


def with_header(header, arrays):
    """Each PE's bytes: the common header, then its own array."""
    own = arrays.reshape(len(arrays), -1).view(np.uint8)
    return np.hstack([np.tile(header.ravel().view(np.uint8), (len(own), 1)), own])


def convolution(program, pixel_type, weights, pes, repeats, rows=SIDE):
    pixels = windows(photo(), pes, SIDE + 2)[:, :rows + 2].astype(pixel_type)
    sums = ndimage.convolve(pixels.astype(weights.dtype), weights[None])[:, 1:-1, 1:-1]
    header = np.append(np.int32(rows), weights.view(np.int32))
    return Workload(program, repeats, with_header(header, pixels), sums)


WEIGHTS = np.array([[3, -5, 2], [7, 11, -6], [-9, 4, 13]])


def integer_convolution(pes, repeats, rows=SIDE):
    weights = WEIGHTS.astype(np.int32)
    return convolution("integer_convolution", np.uint8, weights, pes, repeats, rows)


def float_convolution(pes, repeats):
    # Sums round, as with real weights, so this is the one workload that is judged with a tolerance.
    weights = (np.abs(WEIGHTS) / np.float32(61)).astype(np.float32)
    return convolution("float_convolution", np.float32, weights, pes, repeats)


def union_find(pes, repeats):
    bright = windows(photo() > 128, pes)
    roots = np.empty(bright.shape, np.int32)
    for pe, window in enumerate(bright):
        labels, _ = ndimage.label(window)
        found, first_pixels = np.unique(labels, return_index=True)
        roots[pe] = np.where(window, first_pixels[np.searchsorted(found, labels)], -1)
    return Workload("union_find", repeats, bright.astype(np.uint8), roots)


def hough(pes, repeats):
    angles, diagonal, one = 180, 46, 1 << 14
    radians = np.radians(np.arange(angles) - 90)
    table = np.round(np.array([np.cos(radians), np.sin(radians)]) * one).astype(np.int16)
    edges = windows(edge_map(photo()), pes)
    pe, y, x = (index[:, None] for index in np.nonzero(edges))
    rows = diagonal + (x * table[0] + y * table[1] + one // 2) // one
    shape = (pes, 2 * diagonal + 1, angles)
    cells = np.ravel_multi_index((pe, rows, np.arange(angles)), shape)
    votes = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)
    return Workload("hough", repeats, with_header(table, edges), (votes * repeats).astype("u2"))


def sorts(pes, repeats):
    pixels = windows(photo(), pes).reshape(pes, -1)
    return Workload("sorts", repeats, pixels, np.sort(pixels).astype(np.int32))


def fill(pes, stride):
    values = np.arange(1, pes + 1, dtype=np.uint32)[:, None]
    return Workload("fill", 1, with_header(np.array([stride], np.uint32), values), values)


def exchange(pes, repeats):
    ranks = np.arange(pes)[:, None]
    partners = (ranks * 40503 + 7919 * np.arange(1, 5)) % 65521 % pes
    sums = np.zeros((pes, 1), np.uint32)
    np.add.at(sums[:, 0], partners, (ranks + 1) * repeats)
    return Workload("exchange", repeats, np.empty((pes, 0)), sums)
