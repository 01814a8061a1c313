"""MASC's predictability parameters, and what several instruction streams gain, in cycles.

Each figure is the difference between two runs, so that starting and ending cancel.
"""

import json
from pathlib import Path
from typing import Any

from bench import Bench, Tables, table

HERE = Path(__file__).parent
FEW, MANY = 8, 56  # Repeats. Their difference is whole rounds of polling, also in MIMD mode.
WORDS = 1024

SETTINGS = {"BH(1,4,2)": ("1,4,2", "simd"), "BH(4,5,2)": ("4,5,2", "simd"),
            "BH(4,10,2)": ("4,10,2", "simd"), "BH(4,5,2), MIMD": ("4,5,2", "mimd")}

STEPS = {
    "Local: an addition": "ADD(x)",
    "Local: a division, the slowest instruction": "DIVIDE(x)",
    "Broadcast: a word from one PE to all": "x = bh_value_from(next, x)",
    "Reduce: OR, AND, minimum, maximum, count or pick": "x = bh_global_sum(x)",
    "Route: a word to the next on the ring, and a barrier": "SEND(next, x)",
    "Route: a word from rank r to P - 1 - r, and a barrier": "SEND(opposite, x)",
    "Synchronise: a barrier": "bh_barrier()",
    "Synchronise: an empty region of three arms": "BH_REGION(arm)",
}


def task(bench: Bench, source: str, defines: dict[str, object], *options: object) -> Any:
    flags = [f"-D{name}={value}" for name, value in defines.items()]
    bench.banyan("cc", HERE / source, *flags, "-o", "masc.elf")
    bench.banyan("exec", "masc.elf", *options, "--report", "report.json")
    return json.loads((bench.scratch / "report.json").read_text())["tasks"][0]


def per_repeat(bench: Bench, source: str, defines: dict[str, object], *options: object) -> float:
    few, many = (task(bench, source, {**defines, "REPEATS": repeats}, *options)["run_cycles"]
                 for repeats in (FEW, MANY))
    return float(many - few) / (MANY - FEW)


def broadcast_word(bench: Bench, *options: object) -> float:
    few, many = (task(bench, "steps.c", {"STEP": "", "REPEATS": 0, "WORDS": words}, *options)
                 for words in (WORDS, 2 * WORDS))
    return float(many["load_cycles"] - few["load_cycles"]) / WORDS


def word_in_and_out(bench: Bench, *options: object) -> list[float]:
    program = bench.write("copy.ban", "Broadcast(X, Y);")
    few, many = (bench.run(program, "-i", "X=" + bench.write("x.csv", ",".join(["1"] * words)),
                           "-o", "Y=y.npy", "--pes", 16, "--network", "tree", *options)["tasks"][0]
                 for words in (WORDS, 2 * WORDS))
    return [(many[phase] - few[phase]) / WORDS for phase in ("load_cycles", "unload_cycles")]


def parameters(bench: Bench, machine: str, mode: str) -> dict[str, float]:
    options = "--machine", machine, "--mode", mode
    streams = ("--streams", 3) if mode == "simd" else ()
    cycles = {name: per_repeat(bench, "steps.c", {"STEP": step, "WORDS": 1}, *options, *streams)
              for name, step in STEPS.items()}
    cycles["Broadcast: a word from the CP to all"] = broadcast_word(bench, *options)
    cycles["I/O: a word into one PE"], cycles["I/O: a word out of one PE"] = \
        word_in_and_out(bench, *options)
    return cycles


def arms(bench: Bench) -> str:
    unmarked = per_repeat(bench, "arms.c", {})
    marked = {streams: per_repeat(bench, "arms.c", {"MARKED": 1}, "--streams", streams)
              for streams in (1, 2, 3)}
    rows = {"No region": unmarked, "A region, 1 stream": marked[1],
            "A region, 2 streams": marked[2], "A region, 3 streams": marked[3]}
    return table(["Three arms of 64 instructions", "Cycles", "Against 1 stream",
                  "Against no region"],
                 ([name, f"{cycles:.0f}", f"{marked[1] / cycles:.2f}", f"{unmarked / cycles:.2f}"]
                  for name, cycles in rows.items()))


def measure(bench: Bench) -> Tables:
    columns = [parameters(bench, *setting) for setting in SETTINGS.values()]
    order = ["Local", "Broadcast", "Reduce", "Route", "I/O", "Synchronise"]
    names = sorted(columns[0], key=lambda name: order.index(name.split(":")[0]))
    rows = ([name, *(f"{column[name]:.0f}" for column in columns)] for name in names)
    return {"masc": table(["Cycles", *SETTINGS], rows), "arms": arms(bench)}
