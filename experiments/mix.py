"""Real programs that share the cycle-level machine, under each policy."""

import sys
from statistics import mean

from bench import PHOTO, Bench, Tables, table
from strategies import ADDED, PAPER

SMALL_PHOTO = PHOTO.with_name("camera-small.png")
EDGES = "Image-Smooth(x, s); Gradient-Computation(s, g); Threshold(g, 100, y);"
# The results are integers, since the last bits of a float sum depend on the partition.
PROGRAMS = [
    (PHOTO, EDGES),
    (SMALL_PHOTO, "Sort(x, y);"),
    (PHOTO, "Image-Smooth(x, y, size=5);"),
    (SMALL_PHOTO, "Threshold(x, 100, t); Connected-Components(t, y);"),
    (PHOTO, "Image-Pyramid(x, 2, y);"),
    (SMALL_PHOTO, "Threshold(x, 200, t); Hough-Transform(t, y);"),
    (PHOTO, "Matrix-Transpose(x, t); Vector-Add(x, t, y);"),
    (SMALL_PHOTO, EDGES),
    (PHOTO, "Average(x, level); Threshold(x, level, y);"),
    (SMALL_PHOTO, "Get-Window(x, 5, y);"),
]
GAPS = 0, 100_000, 400_000


def run_mix(bench: Bench, policy: str, gap: int) -> tuple[float, list[bytes]]:
    """The mean turnaround, and each program's result."""
    words = ["--arrivals", ",".join(str(gap * i) for i in range(len(PROGRAMS)))]
    for number, (photo, text) in enumerate(PROGRAMS, 1):
        words += [bench.write(f"p{number}.ban", text), "-i", f"{number}.x={photo}",
                  "-o", f"{number}.y=y{number}.npy"]
    programs = bench.run(*words, "--policy", *policy.split())["programs"]
    return (mean(program["end"] - program["arrival"] for program in programs),
            [(bench.scratch / f"y{i + 1}.npy").read_bytes() for i in range(len(PROGRAMS))])


def measure(bench: Bench) -> Tables:
    _, expected = run_mix(bench, "predictive", 0)
    rows = []
    for name, policy in (PAPER | ADDED).items():
        turnarounds, results = zip(*(run_mix(bench, policy, gap) for gap in GAPS))
        if any(result != expected for result in results):
            sys.exit(f"the programs' results differ under {name}")
        rows.append([name, *(f"{turnaround / 1000:,.0f}" for turnaround in turnarounds)])
    return {"mix": table(["Cycles between arrivals", *(f"{gap:,}" for gap in GAPS)], rows)}
