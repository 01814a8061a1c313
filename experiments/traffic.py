"""BH(4,6,2) against the cube of as many nodes, under synthetic traffic."""

from typing import Any

from bench import Bench, Tables, new_figure, table

CUBE, BANYAN = "1,8,2", "4,6,2"
NAMES = {CUBE: "cube", BANYAN: "BH(4,6,2)"}
PATTERNS = "uniform", "transpose", "bitrev", "bitcomp", "shuffle", "randperm", "tornado"
CYCLES, STEPS = 3000, 200
HIGHEST_LATENCY = 40


def run(bench: Bench, machine: str, pattern: str, rate: float, *more: str) -> Any:
    return bench.json("traffic", "--machine", machine, "--pattern", pattern, "--rate", rate,
                      "--cycles", CYCLES, *more)


def knee(bench: Bench, machine: str, pattern: str, *more: str) -> float:
    """The highest stable rate, by bisection."""
    stable, saturated = 0, STEPS + 1
    while saturated - stable > 1:
        middle = (stable + saturated) // 2
        if run(bench, machine, pattern, middle / STEPS, *more)["state"] == "stable":
            stable = middle
        else:
            saturated = middle
    return stable / STEPS


def plot(bench: Bench, axes: Any, case: tuple[str, ...], limit: float, **style: str) -> None:
    machine, pattern, *more = case
    rates = [round(limit * part, 4) for part in (0.05, 0.3, 0.55, 0.75, 0.85, 0.92, 0.97, 1.02)]
    axes.plot(rates, [run(bench, machine, pattern, rate, *more)["mean_latency"] for rate in rates],
              marker=".", **style)


def measure(bench: Bench) -> Tables:
    cases: list[tuple[str, ...]] = [(machine, each) for machine in NAMES for each in PATTERNS]
    cases += [(machine, each, "--valiant") for machine in NAMES for each in PATTERNS[:3]]
    mesh = bench.write("mesh.yaml", "{format: 1, h: 4, k: 6, s: 2, paths: mesh}"), "uniform"
    knees = {case: knee(bench, *case) for case in [*cases, mesh]}

    figure, (left, right) = new_figure(2)
    for (machine, name), colour in zip(NAMES.items(), ("C0", "C1")):
        for axes, case, label, line in [
                (left, (machine, "uniform"), name, "-"), (right, (machine, "transpose"), name, "-"),
                (right, (machine, "transpose", "--valiant"), f"{name}, Valiant", "--")]:
            plot(bench, axes, case, knees[case], label=label, color=colour, linestyle=line)
    plot(bench, left, mesh, knees[mesh], label="16 x 16 mesh, by tables", color="C2")
    for axes, title in (left, "uniform"), (right, "transpose"):
        axes.set(title=title, xlabel="packets per node per cycle", ylabel="mean latency, cycles",
                 xlim=(0, None), ylim=(0, HIGHEST_LATENCY))
        axes.legend(frameon=False)
    bench.save(figure, "traffic")

    def cells(machine: str, pattern: str) -> list[str]:
        valiant = knees.get((machine, pattern, "--valiant"))
        return [f"{run(bench, machine, pattern, 0.05)['mean_hops']:.2f}",
                f"{knees[machine, pattern]:.3f}", f"{valiant:.3f}" if valiant else ""]

    header = [f"{name}: {column}" for name in NAMES.values()
              for column in ("hops", "knee", "Valiant")]
    return {"traffic": table(["Pattern", *header], ([pattern, *cells(CUBE, pattern),
                                                     *cells(BANYAN, pattern)]
                                                    for pattern in PATTERNS))}
