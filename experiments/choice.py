"""The scheduler's own choice against every network and size that a user could force."""

from typing import Any

from bench import CUT_SHORT, PHOTO, REFUSED, Bench, Tables, table

SIZES = 128, 96, 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1

# The arguments of each call. The photo is larger than a PE, so it is no input for Broadcast.
CALLS = {
    "Average": "photo, y", "Connected-Components": "photo, y", "Convolution": "photo, weights, y",
    "Fourier-Transform": "photo, y", "Get-Window": "photo, 3, y",
    "Gradient-Computation": "photo, y", "Hough-Transform": "edges, y",
    "Image-K-Curvature": "edges, y", "Image-Pyramid": "photo, 2, y", "Image-Smooth": "photo, y",
    "Inner-Product": "photo, photo, y", "Matrix-Multiply": "photo, photo, y",
    "Matrix-Transpose": "photo, y", "Maximum": "photo, y", "Minimum": "photo, y",
    "Sort": "photo, y", "Summing": "photo, y", "Threshold": "photo, 100, y",
    "Vector-Add": "photo, photo, y",
}


def describe(report: Any) -> str:
    tasks = report["tasks"]
    passes = f", {len(tasks)} tasks" if len(tasks) > 1 else ""
    return f"{tasks[0]['network']} {tasks[0]['pes']}{passes}"


def best_forced(bench: Bench, words: list[str], networks: list[str], limit: int) -> Any:
    """A run is cut short once it has lost."""
    best = None
    for pes in SIZES:
        for network in dict.fromkeys(networks):
            report = bench.run(*words, "--network", network, "--pes", pes, "--max-cycles", limit,
                               excused=(REFUSED, CUT_SHORT))
            if report and (not best or report["cycles"] < best["cycles"]):
                best, limit = report, report["cycles"]
    return best


def measure(bench: Bench) -> Tables:
    bench.run(PHOTO.parent / "edges.ban", "-i", f"photo={PHOTO}", "-o", "edges=edges.png")
    files = {"photo": PHOTO, "edges": "edges.png",
             "weights": bench.write("weights.csv", "0.5,1,0.5\n1,2,1\n0.5,1,0.5\n")}
    networks = {entry["name"]: entry["networks"] for entry in bench.json("kb", "list")}
    rows = []
    for name, arguments in CALLS.items():
        words = [bench.write("choice.ban", f"{name}({arguments});"), "-o", "y=y.npy"]
        for label in dict.fromkeys(arguments.split(", ")):
            words += ["-i", f"{label}={files[label]}"] if label in files else []
        own = bench.run(*words)
        best = best_forced(bench, words, networks[name], 100 * own["cycles"])
        rows.append([name, describe(own), f"{own['cycles']:,}", describe(best),
                     f"{own['cycles'] / best['cycles'] - 1:+.1%}"])
    return {"choice": table(["Primitive", "Chosen", "Cycles", "Best forced", "Loss"], rows)}
