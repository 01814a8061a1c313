"""The judge of the linear algebra: LAPACKE itself, and residuals in units of n eps.

Each routine works in the precision of its first argument: float64, or else float32. Residuals are
taken in float64, with 1-norms, as in LAPACK's own tests.
"""
import ctypes

import numpy as np

EPS = 2.0 ** -24  # What LAPACK's slamch calls eps: half the gap above 1.
LIMIT = 30

_LIBRARY = ctypes.CDLL("liblapacke.so.3")
_ROW_MAJOR = 101


def _working_copy(a, like=None):
    double = np.asarray(a if like is None else like).dtype == np.float64
    return np.array(a, np.float64 if double else np.float32, order="C")


def _call(name, matrix, *arguments):
    """Returns `info`, which is positive for a zero pivot."""
    routine = getattr(_LIBRARY, f"LAPACKE_{'d' if matrix.dtype == np.float64 else 's'}{name}")
    info = routine(_ROW_MAJOR, *(word.ctypes if isinstance(word, np.ndarray) else
                                 ctypes.c_char(word) if isinstance(word, bytes) else word
                                 for word in arguments))
    assert info >= 0, f"{name} refused argument {-info}"
    return info


def _factor(a):
    packed, swaps = _working_copy(a), np.zeros(min(a.shape), np.int32)
    _call("getrf", packed, *a.shape, packed, a.shape[1], swaps)
    return packed, swaps


def getrf(a):
    """L, U and p, with a[p] = L @ U."""
    packed, swaps = _factor(a)
    rows, steps = np.arange(len(a)), len(swaps)
    for row, other in enumerate(swaps - 1):
        rows[[row, other]] = rows[[other, row]]
    return np.tril(packed, -1)[:, :steps] + np.eye(len(a), steps), np.triu(packed)[:steps], rows


def gesv(a, b):
    packed, x, n = _working_copy(a), _working_copy(b, like=a), len(a)
    sides = x.size // n
    assert _call("gesv", packed, n, sides, packed, n, np.zeros(n, np.int32), x, sides) == 0
    return x


def getri(a):
    packed, swaps = _factor(a)
    assert _call("getri", packed, len(a), packed, len(a), swaps) == 0
    return packed


def syev(a):
    """The eigenvalues, ascending, and the eigenvectors in columns."""
    vectors = _working_copy(a)
    values = np.zeros(len(a), vectors.dtype)
    assert _call("syev", vectors, b"V", b"L", len(a), vectors, len(a), values) == 0
    return values, vectors


def _doubles(*arrays):
    return (np.asarray(array, np.float64) for array in arrays)


def _norm(array):
    return np.abs(array).sum(axis=0).max()


def _scaled(error, size, n):
    return 0.0 if error == 0 else error / (size * n * EPS)


def lu_residual(a, lower, upper, rows):
    a, lower, upper = _doubles(a, lower, upper)
    return _scaled(_norm(a[rows] - lower @ upper), _norm(a), max(a.shape))


def solve_residual(a, b, x):
    """Of the worst right-hand side."""
    a, b, x = (array.reshape(len(a), -1) for array in _doubles(a, b, x))
    return np.max([_scaled(_norm(error), _norm(a) * _norm(solution), len(a))
                   for error, solution in zip((b - a @ x).T, x.T)])


def inverse_residual(a, inverse):
    a, inverse = _doubles(a, inverse)
    return _scaled(_norm(a @ inverse - np.eye(len(a))), _norm(a) * _norm(inverse), len(a))


def eigen_residual(a, values, vectors):
    a, values, vectors = _doubles(a, values, vectors)
    return _scaled(_norm(a @ vectors - vectors * values), _norm(a), len(a))


def eigenvalue_error(a, values):
    """The distance from LAPACKE's values in float64."""
    a, values = _doubles(a, values)
    return _scaled(np.abs(values - syev(a)[0]).max(), _norm(a), len(a))


def orthogonality_loss(vectors):
    vectors, = _doubles(vectors)
    return _scaled(_norm(vectors.T @ vectors - np.eye(len(vectors))), 1, len(vectors))
