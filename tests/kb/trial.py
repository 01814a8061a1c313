"""The Python half of trial.h: `make` writes the inputs of cases.json, `judge` runs its checks."""

import importlib
import json
import sys
from pathlib import Path

import numpy as np

import samples


def exact(got, expected):
    expected = np.asarray(expected)
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape), \
        f"got {got.dtype} {got.shape}, expected {expected.dtype} {expected.shape}"
    np.testing.assert_array_equal(got, expected)


def close(got, expected, scale=None):
    """Single precision, within 1e-5 of `scale`: by default the largest finite magnitude."""
    expected = np.asarray(expected)
    single = np.complex64 if np.iscomplexobj(expected) else np.float32
    assert (got.dtype, got.shape) == (single, expected.shape), f"got {got.dtype} {got.shape}"
    if scale is None:
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(got.astype(expected.dtype), expected, rtol=0, atol=1e-5 * scale)


def same(got, expected, scale=None):
    """Exact for integers, and close for the rest."""
    if np.issubdtype(np.asarray(expected).dtype, np.integer):
        exact(got, expected)
    else:
        close(got, expected, scale)


def make(cases):
    for index, case in enumerate(cases):
        for name, source in case["inputs"].items():
            np.save(f"{index}-{name}.npy", eval(source, vars(samples)))


def judge(cases):
    names = {**vars(samples), "exact": exact, "close": close, "same": same}
    for path in Path(__file__).parent.glob("*_judges.py"):
        names.update(vars(importlib.import_module(path.stem)))
    failures = 0
    for index, case in enumerate(cases):
        try:
            arrays = {name: np.load(f"{index}-{name}.npy")
                      for name in [*case["inputs"], *case["outputs"]]}
            eval(case["check"], {**names, **arrays})
        except (AssertionError, FileNotFoundError) as error:
            print(f"{case['title']}\n  fails {case['check']}: {str(error)[:600]}")
            failures += 1
    sys.exit(failures > 0)


if __name__ == "__main__":
    samples.PHOTOS = Path(sys.argv[2])
    {"make": make, "judge": judge}[sys.argv[1]](json.loads(Path("cases.json").read_text()))
