"""The paper's Figure 3.3: four strategies on a 512-node cube, and the policies added to them."""

from typing import Any

from bench import Bench, Tables, grouped_bars, new_figure, table

JOBS_AT_LOAD = {0.3: 238, 0.6: 476, 0.9: 713, 1.2: 951}
CUBE = ["--machine", "1,9,2", "--allocator", "buddy"]
PAPER = {"SCF": "scf", "SCF + fold": "scf --fold", "LCF": "lcf", "LCF + fold": "lcf --fold"}
ADDED = {"FCFS": "fcfs", "FCFS + fold": "fcfs --fold", "EASY": "easy",
         "SCF, fold by at most 4": "scf --fold-limit 4", "predictive": "predictive"}

Results = dict[str, list[Any]]


def at_each_load(bench: Bench, *words: str) -> list[Any]:
    return [bench.json("sched", "--jobs", jobs, "--load", load, "--seeds", bench.seeds, *words)
            for load, jobs in JOBS_AT_LOAD.items()]


def policy_table(heading: str, results: Results) -> str:
    header = [heading, *(f"Turnaround, {load}" for load in JOBS_AT_LOAD),
              "Worst, 0.9", "Utilisation, 0.9", "Utilisation, 1.2"]
    return table(header, (
        [name, *(f"{run['mean_turnaround']:.1f}" for run in runs),
         f"{runs[2]['worst_turnaround']:.0f}", *(f"{run['utilisation']:.3f}" for run in runs[2:])]
        for name, runs in results.items()))


def gain_table(results: Results) -> str:
    def changes(rivals: list[str]) -> list[str]:
        best = [min(results[name][i]["mean_turnaround"] for name in rivals)
                for i in range(len(JOBS_AT_LOAD))]
        return [f"{run['mean_turnaround'] / rival - 1:+.1%}"
                for run, rival in zip(results["predictive"], best)]

    return table(["Turnaround of `predictive` against", *(f"Load {x}" for x in JOBS_AT_LOAD)],
                 [["The best of the paper's four", *changes(list(PAPER))],
                  *([name, *changes([name])] for name in ("EASY", "SCF, fold by at most 4"))])


def plot(bench: Bench, results: Results) -> None:
    figure, (left, right) = new_figure(2)
    for axes, key in (left, "mean_turnaround"), (right, "utilisation"):
        grouped_bars(axes, [f"{load} ({jobs})" for load, jobs in JOBS_AT_LOAD.items()],
                     {name: [run[key] for run in results[name]] for name in [*PAPER, "predictive"]})
        axes.set(xlabel="offered load (jobs)", ylabel=key.replace("_", " "))
    left.set_yscale("log")
    left.legend(frameon=False)
    bench.save(figure, "strategies")


def measure(bench: Bench) -> Tables:
    def on_the_cube(policies: dict[str, str], mix: str) -> Results:
        return {name: at_each_load(bench, *CUBE, "--mix", mix, "--policy", *words.split())
                for name, words in policies.items()}

    mix_a = on_the_cube(PAPER | ADDED, "a")
    mix_b = on_the_cube(PAPER | {"predictive": "predictive"}, "b")
    variations = {
        "Estimates off by a log-normal factor, σ = 0.5":
            at_each_load(bench, *CUBE, "--estimate-error", "0.5"),
        "Any size; buddy cubes": at_each_load(bench, *CUBE, "--mix", "any"),
        "Any size; boxes of BH(4,7,2)": at_each_load(bench, "--machine", "4,7,2", "--mix", "any"),
    }
    plot(bench, mix_a)
    return {"mix-a": policy_table("Mix A", mix_a), "gains": gain_table(mix_a),
            "mix-b": policy_table("Mix B", mix_b),
            "variations": policy_table("`predictive`", variations)}
