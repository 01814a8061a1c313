"""The heterogeneous efficiency of Eigen on levels of unequal speed, for docs/eigen.md."""

import re
from typing import Any, Sequence

import numpy as np
import yaml

from bench import ROOT, Bench, Tables, table

MACHINE = ROOT / "examples" / "unequal.yaml"
BOX = ["--machine", MACHINE, "--levels", "0-5", "--pes", 48]
PES_PER_LEVEL = 8
LEVELS = yaml.safe_load(MACHINE.read_text())["levels"]
FRAMES = [level["frames_per_instruction"] for level in LEVELS]
EQUIVALENT_MACHINES = PES_PER_LEVEL * sum(min(FRAMES) / frames for frames in FRAMES)

STAGES = ["Tridiagonal-Reduction", "Form-Q", "QR-Iteration"]
SERIAL_ORDERS = range(10, 101, 2)
STRIP_ROWS = 28  # TALLEST_STRIP of the iteration.
KERNEL_FLAGS = ["-fno-strict-aliasing", "-fno-math-errno", "-fno-tree-loop-distribute-patterns"]


def random_symmetric(order: int, seed: int = 0) -> Any:
    """The matrix that serial_eigen.c makes in that trial."""
    rows, columns = np.triu_indices(order)
    bits: Any = ((seed << 20 | rows << 10 | columns) + 1).astype(np.uint32)
    for _ in range(3):
        bits = (bits ^ bits >> 15) * np.uint32(0x2C1B3C6D)
    matrix = np.zeros((order, order), np.float32)
    matrix[rows, columns] = matrix[columns, rows] = bits.view(np.int32) / 2 ** 31
    return matrix


def run_on_one_pe(bench: Bench, source: str, *flags: str) -> list[str]:
    """The lines that a program prints on a PE of the fastest kind, each tagged with its cycle."""
    bench.banyan("cc", ROOT / "experiments" / source, *KERNEL_FLAGS, *flags, "-o", "serial.elf")
    machine = bench.write("fastest.yaml", yaml.safe_dump(
        {"format": 1, "h": 1, "k": 1, "s": 2, "levels": [{"frames_per_instruction": min(FRAMES)}]}))
    return bench.banyan("exec", "serial.elf", "--machine", machine, "--mode", "mimd",
                        "--tag-output").splitlines()


def run_serial(bench: Bench, orders: Sequence[int], results: bool = False) -> list[str]:
    return run_on_one_pe(bench, "serial_eigen.c", f"-DORDERS={','.join(map(str, orders))}",
                         f"-DLARGEST={max(orders)}", f"-DPRINT={results:d}")


def cycles_of(lines: list[str]) -> Any:
    return np.array([int(re.findall(r"\d+", line)[-1]) for line in lines])


def serial_fit(bench: Bench) -> Any:
    """A column of a cubic's coefficients for each stage. The relative errors are least squares."""
    spans = np.diff(cycles_of(run_serial(bench, SERIAL_ORDERS)).reshape(-1, len(STAGES) + 2))
    stages = spans[:, 1:] - spans[:, :1]
    return np.polyfit(SERIAL_ORDERS, stages, 3, w=1 / stages.sum(axis=1))


def serial_iteration(bench: Bench, order: int) -> float:
    """The last stage's cycles on one PE, measured at that very order from one strip of rows."""
    np.save(bench.scratch / "A.npy", random_symmetric(order))
    bench.run(bench.write("reduce.ban", "Tridiagonal-Reduction(A, d, e, V);"), "-i", "A=A.npy",
              "-o", "d=d.npy", "-o", "e=e.npy", *BOX)
    d, e = (np.load(bench.scratch / f"{name}.npy").tolist() for name in "de")
    entries = ",".join(f"{{{a.hex()},{b.hex()}}}" for a, b in zip(d, e[1:] + [0.0]))
    alone, with_strip = np.diff(cycles_of(
        run_on_one_pe(bench, "serial_band.c", f"-DMATRIX={entries}")))
    return float(alone + (with_strip - alone) * order / STRIP_ROWS)


def run_parallel(bench: Bench, order: int, *options: object) -> Any:
    """The report. The results are left in values.npy and vectors.npy."""
    np.save(bench.scratch / "A.npy", random_symmetric(order))
    return bench.run(bench.write("eigen.ban", "Eigen(A, values, vectors);"), "-i", "A=A.npy",
                     "-o", "values=values.npy", "-o", "vectors=vectors.npy", *BOX, *options)


def efficiency(serial: float, parallel: float) -> float:
    return float(serial / parallel / EQUIVALENT_MACHINES)


def millions(cycles: float) -> str:
    return f"{cycles / 1e6:,.1f}"


def stage_table(serial_stages: Sequence[float], report: Any) -> str:
    tasks = {task["primitive"]: task for task in report["tasks"]}
    rows: list[list[object]] = []
    for name, serial in zip(STAGES, serial_stages):
        task = tasks[name]
        grid = "x".join(map(str, task["grid"]))
        rows.append([name, f"{grid} {task['distribution']}", millions(serial),
                     millions(task["run_cycles"]), f"{efficiency(serial, task['run_cycles']):.2f}"])
    rest = report["cycles"] - sum(tasks[name]["run_cycles"] for name in STAGES)
    rows.append(["Loads, moves and unloads", "", "", millions(rest), ""])
    rows.append(["All", "", millions(sum(serial_stages)), millions(report["cycles"]),
                 f"{efficiency(sum(serial_stages), report['cycles']):.3f}"])
    return table(["Stage", "Grid", "One PE", "48 PEs", "Efficiency"], rows)


def measure(bench: Bench) -> Tables:
    fit = serial_fit(bench)
    rows = []
    for order in 100, 200, 400:
        report = run_parallel(bench, order)
        equal = run_parallel(bench, order, "--shares", "equal")["cycles"]
        serial, cycles = np.polyval(fit, order).sum(), report["cycles"]
        rows.append([order, millions(serial), millions(cycles), f"{serial / cycles:.1f}",
                     f"{efficiency(serial, cycles):.3f}", millions(equal), f"{cycles / equal:.0%}"])
    header = ["Order", "One PE", "48 PEs", "Speed-up", "Efficiency", "Equal shares",
              "48 PEs / equal shares"]
    stages = [*np.polyval(fit, order)[:-1], serial_iteration(bench, order)]
    return {"efficiency": table(header, rows), "stages": stage_table(stages, report)}
