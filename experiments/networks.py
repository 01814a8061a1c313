"""The paper's two examples: ring against mesh, for smoothing and for transposing the photo."""

from math import isnan, nan

from bench import PHOTO, REFUSED, Bench, Tables, new_figure, table

SIZES = 16, 32, 64, 128, 256, 512
PRIMITIVES = "Image-Smooth", "Matrix-Transpose"
NETWORKS = "mesh", "ring"


def cycles(bench: Bench, primitive: str, network: str, pes: int) -> tuple[float, float]:
    """Of the run phase, and of the whole task; NaN if the data does not fit."""
    program = bench.write("network.ban", f"{primitive}(photo, y);")
    report = bench.run(program, "-i", f"photo={PHOTO}", "-o", "y=y.npy", "--machine", "4,7,2",
                       "--network", network, "--pes", pes, "--policy", "fcfs", excused=[REFUSED])
    if not report:
        return nan, nan
    tasks = report["tasks"]
    return (sum(task["run_cycles"] for task in tasks),
            sum(task["end"] - task["start"] for task in tasks))


def measure(bench: Bench) -> Tables:
    figure, panels = new_figure(len(PRIMITIVES))
    rows = []
    for primitive, axes in zip(PRIMITIVES, panels):
        for network in NETWORKS:
            runs, totals = zip(*(cycles(bench, primitive, network, pes) for pes in SIZES))
            axes.loglog(SIZES, runs, marker="o", label=network)
            rows.append([f"{primitive}, {network}",
                         *("no room" if isnan(run) else f"{run / 1000:,.0f} ({total / 1000:,.0f})"
                           for run, total in zip(runs, totals))])
        axes.set(title=primitive, xlabel="PEs", ylabel="run cycles")
        axes.set_xticks(SIZES, [str(size) for size in SIZES])
        axes.set_xticks([], minor=True)
        axes.legend(frameon=False)
    bench.save(figure, "networks")
    return {"networks": table(["PEs", *SIZES], rows)}
