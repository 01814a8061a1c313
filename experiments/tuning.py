"""Tuned chains against every single grid that a user could force throughout."""

import json
from typing import Any, Iterator

import numpy as np

from bench import CUT_SHORT, REFUSED, Bench, Tables, table

# Each program's text and results. A is symmetric, and X is as wide and this many times as tall.
TALLNESS = 128
PROGRAMS = {
    "Eigen": ("Eigen(A, values, vectors);", ["values", "vectors"]),
    "LU chain": ("LU-Decomposition(A, L, U, p); Matrix-Multiply(L, U, M); Solve(M, A, Y);",
                 ["p", "Y"]),
    "Projection": ("Eigen(A, values, V); Matrix-Multiply(X, V, Y);", ["values", "Y"]),
}
# For each machine, the dimension of a level, and each level's frames per instruction.
MACHINES = {"equal": (5, [1, 1]), "unequal": (3, [2, 2, 3, 8])}
CASES = [("Eigen", 8), ("Eigen", 48), ("LU chain", 8), ("LU chain", 48), ("Projection", 12)]


def grids(machine: str) -> Iterator[tuple[int, int]]:
    """The largest first, since they tend to win, and so cut the others short."""
    dimensions, frames = MACHINES[machine]
    sizes = {levels << bits for levels in range(1, len(frames) + 1)
             for bits in range(dimensions + 1)}
    for pes in sorted(sizes, reverse=True):
        yield from ((rows, pes // rows) for rows in range(1, pes + 1) if pes % rows == 0)


def command(bench: Bench, program: str, machine: str, order: int) -> list[str]:
    text, results = PROGRAMS[program]
    dimensions, frames = MACHINES[machine]
    matrix = np.random.default_rng(order).standard_normal((order, order), np.float32)
    np.save(bench.scratch / "A.npy", matrix + matrix.T)
    tall = np.random.default_rng(0).standard_normal((TALLNESS * order, order), np.float32)
    np.save(bench.scratch / "X.npy", tall)
    inputs = [f"{name}={name}.npy" for name in "AX" if f"({name}," in text]
    levels = [{"frames_per_instruction": each} for each in frames]
    file = json.dumps({"format": 1, "h": len(frames), "k": dimensions, "s": 2, "levels": levels})
    return [bench.write("chain.ban", text), "--machine", bench.write("machine.yaml", file),
            "-i", *inputs, "-o", *(f"{name}={name}.npy" for name in results)]


def best_of(bench: Bench, words: list[str], choices: list[tuple[int, int]], limit: int) -> Any:
    best = None
    for rows, columns in choices:
        report = bench.run(*words, "--grid", f"{rows}x{columns}", "--max-cycles", limit,
                           excused=(REFUSED, CUT_SHORT))
        if report and (not best or report["cycles"] < limit):
            best, limit = report, report["cycles"]
    return best


def name_grid(task: Any) -> str:
    return "x".join(map(str, task.get("grid", []))) or f"{task['network']} {task['pes']}"


def measure_case(bench: Bench, program: str, machine: str, order: int) -> list[object]:
    words = command(bench, program, machine, order)
    tuned = bench.run(*words)
    choices = list(grids(machine))
    pes = choices[0][0] * choices[0][1]
    whole = best_of(bench, words, [each for each in choices if each[0] * each[1] == pes],
                    100 * tuned["cycles"])
    smaller = best_of(bench, words, [each for each in choices if each[0] * each[1] < pes],
                      whole["cycles"])
    best = smaller or whole
    moves = sum(move["kind"] == "redistribute" for move in tuned["moves"])
    return [f"{program}, {machine}", order, ", ".join(map(name_grid, tuned["tasks"])), moves,
            f"{tuned['cycles']:,}", name_grid(best["tasks"][0]),
            f"{best['cycles'] / tuned['cycles'] - 1:+.1%}",
            f"{whole['cycles'] / tuned['cycles'] - 1:+.1%}"]


def measure(bench: Bench) -> Tables:
    rows = [measure_case(bench, program, machine, order)
            for program, order in CASES for machine in MACHINES]
    return {"tuning": table(["Program, levels", "Order", "Tuned grids", "Redistributions", "Cycles",
                             "Best single grid", "Its cycles", "On all PEs"], rows)}
