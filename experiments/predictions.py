"""The error of predicted task times, on sizes and machines that calibration never saw."""

from bench import Bench, Tables, table

TRIALS = 10


def measure(bench: Bench) -> Tables:
    checks = bench.json("kb", "calibrate", "--check", "--trials", TRIALS)["primitives"]
    checks.sort(key=lambda check: check["depends_on_data"])
    return {"predictions": table(
        ["Primitive", "Depends on the data", "Trials", "Median error", "Worst error"],
        ([check["name"], "yes" if check["depends_on_data"] else "no", check["task_error"]["trials"],
          f"{check['task_error']['median']:.1%}", f"{check['task_error']['worst']:.1%}"]
         for check in checks))}
