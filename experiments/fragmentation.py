"""The paper's Figure 4.6: idle PEs in the smallest partition that holds a request."""

from statistics import mean

from bench import Bench, Tables, grouped_bars, new_figure, table

REQUESTS = range(10, 100, 10)
MOST = 1024


def measure(bench: Bench) -> Tables:
    tall, flat = (bench.json("sched", "--fragmentation", MOST, "--machine", machine)["idle_pes"]
                  for machine in ("11,10,2", "4,10,2"))
    idle = {"Hypercube": tall["cube"],
            "Sub-BH, any height": tall["sub_bh"], "Sub-BH, at most 4 levels": flat["sub_bh"],
            "Box, at most 11 levels": tall["box"], "Box, at most 4 levels": flat["box"]}
    shown = {name: [counts[request - 1] for request in REQUESTS] for name, counts in idle.items()}

    figure, axes = new_figure(1)
    grouped_bars(axes, REQUESTS, {name: shown[name] for name in list(idle)[:3]})
    axes.set(xlabel="PEs requested", ylabel="idle PEs")
    axes.legend(frameon=False)
    bench.save(figure, "fragmentation")
    return {"fragmentation": table(
        ["Idle PEs for a request of", *REQUESTS, f"Mean, 1 to {MOST}"],
        ([name, *shown[name], f"{mean(counts):.1f}"] for name, counts in idle.items()))}
