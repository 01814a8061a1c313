"""What the vector primitives should give, from NumPy in 64 bits."""

import numpy as np


def wide(array):
    return array.astype(np.result_type(array.dtype, np.int64))


def magnitude(terms):
    """The scale against which the error of a sum is measured."""
    return np.abs(terms[np.isfinite(terms)].astype(float)).sum()
