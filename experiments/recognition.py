"""The ten-step task: how often it is right, what its last steps add, and how its steps overlap."""

import json
import subprocess
from collections import Counter
from typing import Any

import numpy as np
from PIL import Image

from bench import ROOT, Bench, Tables, new_figure, table

PROGRAM = ROOT / "examples" / "mobile" / "recognise.ban"
INPUTS = "-i", "intensity=intensity.png", "-i", "depth=depth.npy", "-i", "models=models.csv"
FIRST_SEED, MOST_SCENES = 1001, 100  # Development used seeds below 1000.
SHOWN_SEED = 18
MODEL, STATE = 7, 9  # Columns of a list of rectangles.
MISSING, SEEN, PROBED = -1, 1, 2
NEAR = 3  # Pixels.

BRANCHES = {
    "intensity": ("Connected-Components", "Image-K-Curvature", "Corner-Detection",
                  "Rectangle-Generation"),
    "depth": ("Image-Smooth", "Gradient-Computation", "Threshold", "Hough-Transform"),
    "top-down": ("Graph-Matching", "Rectangle-Search", "Top-Down-Probe", "Draw-Rectangles"),
}


def make_scene(bench: Bench, seed: int) -> Any:
    """Returns the truth, and leaves only the program's inputs in the folder."""
    subprocess.run([bench.program.with_name("banyan-scene"), str(seed), bench.scratch], check=True)
    path = bench.scratch / "truth.json"
    truth = json.loads(path.read_text())
    path.unlink()
    return truth


def answer(bench: Bench, *words: object) -> tuple[int, Any]:
    printed = bench.banyan("run", *words, "-o", "parts=parts.npy")
    return int(printed.removeprefix("model = ")), np.load(bench.scratch / "parts.npy")


def probe(bench: Bench, placings: Any) -> tuple[int, Any]:
    """Step 10 alone."""
    np.save(bench.scratch / "placings.npy", placings)
    program = bench.write("probe.ban", "Top-Down-Probe(placings, smooth, x, model, parts);")
    return answer(bench, program, "-i", "placings=placings.npy", "-i", "smooth=smooth.npy",
                  "-i", "x=intensity.png")


def is_vetoed(bench: Bench, model: int) -> bool:
    placings = np.load(bench.scratch / "searched.npy")
    named, parts = probe(bench, placings[placings[:, MODEL] == model])
    return named != model or MISSING in parts[:, STATE]


def count_located(parts: Any, truth: Any, unlit: bool) -> int:
    return sum(found[STATE] in (SEEN, PROBED) and (true["grey"] == 0) == unlit
               and np.hypot(found[0] - true["x"], found[1] - true["y"]) <= NEAR
               for found, true in zip(parts, truth["rectangles"]))


def judge_scene(bench: Bench, seed: int) -> dict[str, int]:
    truth = make_scene(bench, seed)
    named, parts = answer(bench, PROGRAM, *INPUTS, "-o", "matches=matches.npy",
                          "-o", "placings=searched.npy", "-o", "smooth=smooth.npy")
    model, matches = truth["model"], np.load(bench.scratch / "matches.npy")
    right = named == model
    first = int(matches[0, MODEL]) if len(matches) else -1
    seen = Counter(int(number) for number in matches[matches[:, STATE] == SEEN, MODEL])
    best_rival = max((count for number, count in seen.items() if number != model), default=0)
    vetoed = right and first != model and is_vetoed(bench, first)
    named_unsearched, unsearched = probe(bench, matches) if len(matches) else (-1, [])
    unlit = sum(true["role"] == "part" and true["grey"] == 0 for true in truth["rectangles"])
    located = count_located(parts, truth, True)
    return {
        "Scenes": 1,
        "**The right model is named**": right,
        "The first match, after step 7, is the right one": first == model,
        "The right model is named without steps 4, 5, 8 and 9": named_unsearched == model,
        "Only depth decides: a rival has as many parts seen, and the answer is right":
            right and best_rival >= seen[model],
        "The probe vetoes the first match, and the answer is right": vetoed,
        "The same, where the first match had more parts seen than the true model":
            vetoed and seen[first] > seen[model],
        "The probe finds a part that is invisible in intensity": located > 0,
        "Parts that are invisible in intensity": unlit,
        f"Those found within {NEAR} pixels": located,
        "Those found without steps 4, 5, 8 and 9": count_located(unsearched, truth, True),
    }


def draw_timeline(bench: Bench, tasks: list[Any]) -> None:
    figure, axes = new_figure(1)
    names = [name for branch in BRANCHES.values() for name in branch]
    for colour, (label, branch) in enumerate(BRANCHES.items()):
        own = [task for task in tasks if task["primitive"] in branch]
        rows = [names.index(task["primitive"]) for task in own]
        bars = axes.barh(rows, [(task["end"] - task["start"]) / 1e6 for task in own],
                         left=[task["start"] / 1e6 for task in own], color=f"C{colour}", alpha=0.35)
        axes.barh(rows, [task["run_cycles"] / 1e6 for task in own], color=f"C{colour}", label=label,
                  left=[(task["start"] + task["load_cycles"]) / 1e6 for task in own])
        axes.bar_label(bars, [f" {task['pes']} PEs, {task['mode'].upper()}" for task in own],
                       fontsize=7)
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.set(xlabel="millions of cycles; pale parts load and unload",
             xlim=(0, 1.13 * max(task["end"] for task in tasks) / 1e6))
    axes.legend(frameon=False, loc="upper right")
    bench.save(figure, "recognition")


def draw_scene(bench: Bench) -> None:
    panels = [np.load(bench.scratch / f"{name}.npy") for name in ("edges", "picture")]
    gap = np.full((len(panels[0]), 4), 255, np.uint8)
    Image.fromarray(np.hstack([panels[0], gap, panels[1]])).save(bench.figures / "mobile.png",
                                                                 optimize=True)


def measure_overlap(bench: Bench) -> str:
    make_scene(bench, SHOWN_SEED)
    words = PROGRAM, *INPUTS, "-o", "picture=picture.npy"
    rows: list[list[str]] = []
    for machine, pes in ("4,5,2", 128), ("4,6,2", 256):
        report = bench.run(*words, "--machine", machine)
        if not rows:
            draw_timeline(bench, report["tasks"])
        in_turn = sum(task["end"] - task["start"] for task in report["tasks"])
        whole = bench.run(*words, "--machine", machine, "--pes", pes)["cycles"]
        cycles = report["cycles"]
        rows.append([f"BH({machine})", f"{cycles:,}", *(
            text for other in (in_turn, whole)
            for text in (f"{other:,}", f"{other - cycles:,} ({1 - cycles / other:.0%})"))])
    bench.run(*words, "-o", "edges=edges.npy")
    draw_scene(bench)
    return table(["Machine", "As scheduled", "The same tasks in turn", "Saved",
                  "Each on the whole machine", "Saved"], rows)


def measure(bench: Bench) -> Tables:
    totals: dict[str, int] = {}
    for seed in range(FIRST_SEED, FIRST_SEED + min(bench.seeds, MOST_SCENES)):
        for name, count in judge_scene(bench, seed).items():
            totals[name] = totals.get(name, 0) + int(count)
    return {"accuracy": table(["Measure", "Count"], totals.items()),
            "overlap": measure_overlap(bench)}
