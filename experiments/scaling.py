"""A benchmark: how the time of `banyan sched` grows with the number of jobs."""

import resource

from bench import Bench, Tables, table

JOBS = 10_000, 100_000
LOADS = 0.9, 2.0
REPEATS = 3


def seconds(bench: Bench, *words: object) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once() -> float:
        before = used()
        bench.banyan("sched", "--machine", "4,7,2", *words)
        return used() - before

    return min(once() for _ in range(REPEATS))


def measure(bench: Bench) -> Tables:
    rows = []
    for policy in "fcfs", "scf", "lcf", "easy", "predictive":
        row = [f"`{policy}`"]
        for load in LOADS:
            few, many = (seconds(bench, "--policy", policy, "--load", load, "--jobs", jobs)
                         for jobs in JOBS)
            row += [f"{many:.2f} s", f"{many / few:.1f}"]
        rows.append(row)
    header = [text for load in LOADS
              for text in (f"{JOBS[1]:,} jobs, load {load}", f"Times that of {JOBS[0]:,}")]
    return {"scaling": table(["Policy", *header], rows)}
