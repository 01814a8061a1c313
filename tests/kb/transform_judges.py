"""What the Fourier transforms, the matrix product and sorting should give, from NumPy."""

import numpy as np


def fft(array):
    return np.fft.fft(array.astype(complex))


def fft2(array):
    return np.fft.fft2(array.astype(complex))


def matmul(a, b):
    return a.astype(float) @ b.astype(float)


def ascending(array):
    return np.sort(array, axis=None)


def bit_patterns(array):
    """The elements as a multiset that tells -0 from 0, and one NaN from another."""
    return np.sort(array.view(np.uint32), axis=None)
