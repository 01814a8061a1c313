"""What remote calls, reads and writes cost against local ones, from the trace and packet log.

Prints the table of docs/messages.md. The callee is the PE farthest from rank 0.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Iterator, NamedTuple

HERE = Path(__file__).resolve().parent
OPERATIONS = ["Call", "Read", "Write", "Write once", "Read once"]
ADDI_ZERO, END_MARK = 0x13, 0xFFF
POLLING = "bh_serve_while"  # On the callee, all other code is a handler's.

Row = dict[str, str]


class Cost(NamedTuple):
    """In cycles."""
    total: int
    hardware: int
    handler: int

    @property
    def kernel(self) -> int:
        return self.total - self.hardware - self.handler


Costs = dict[tuple[str, int, bool], list[Cost]]  # By operation, arguments, and whether remote.


def read_rows(path: Path, delimiter: str) -> list[Row]:
    return list(csv.DictReader(path.read_text().splitlines()[1:], delimiter=delimiter))


def trials(caller: list[Row], frame: int) -> Iterator[tuple[int, int, int]]:
    """A trial's mark, and the cycles in which that ended and in which its last instruction did."""
    mark, start = 0, 0
    for row in caller:
        word, cycle = int(row["word"], 16), int(row["cycle"])
        if word & 0xFFFFF != ADDI_ZERO or not word >> 20:
            continue
        if word >> 20 == END_MARK:
            yield mark, start, cycle - frame
        mark, start = word >> 20, cycle


def flights(packets: list[Row]) -> list[tuple[str, int, int]]:
    """Each packet's source, and the cycles in which it left and arrived."""
    sent = {row["packet"]: int(row["cycle"]) for row in packets if row["event"] == "send"}
    return [(row["from"], sent[row["packet"]], int(row["cycle"]))
            for row in packets if row["event"] == "arrive"]


def split(trace: list[Row], packets: list[Row], frame: int) -> Costs:
    """The hardware's share is the flight of each side's last packet: earlier ones fly meanwhile."""
    handler_cycles = [int(row["cycle"]) for row in trace
                      if row["core"] != "PE 0" and row["function"] != POLLING]
    all_flights = flights(packets)
    costs: Costs = defaultdict(list)
    for mark, start, end in trials([row for row in trace if row["core"] == "PE 0"], frame):
        last = {source: (left, arrived) for source, left, arrived in all_flights
                if start < left <= end}.values()
        costs[OPERATIONS[mark // 100], mark // 10 % 10, bool(mark % 10)].append(Cost(
            total=max([end, *(arrived for _, arrived in last)]) - start,
            hardware=sum(arrived - left for left, arrived in last),
            handler=frame * sum(start < cycle <= end for cycle in handler_cycles)))
    return costs


def measure(banyan: Path, machine: str) -> tuple[Costs, int]:
    """The costs, and the cycles in a frame."""
    with tempfile.TemporaryDirectory() as name:
        def run(*words: object) -> str:
            return subprocess.run([banyan, *map(str, words)], cwd=name, text=True, check=True,
                                  stdout=subprocess.PIPE).stdout

        network = json.loads(run("topo", "--json", "--machine", machine))
        far = network["nodes"] - 1
        run("cc", f"-DFAR={far}", HERE / "message_costs.c", "-o", "a.elf")
        run("exec", "a.elf", "--mode", "mimd", "--machine", machine, "--report", "report.json",
            "--trace", "trace", "--trace-cores", f"0,{far}", "--packet-log", "packets")
        folder = Path(name)
        frame = json.loads((folder / "report.json").read_text())["machine"]["slots"]
        return split(read_rows(folder / "trace", "\t"), read_rows(folder / "packets", ","),
                     frame), frame


def table(costs: Costs) -> str:
    lines = ["| Operation | Arguments or words | Local | Remote | Worst | Ratio | Hardware "
             "| Kernel | Handler |", "|---|" + "--:|" * 8]
    for (operation, count, is_remote), remote in costs.items():
        if not is_remote:
            continue
        local = mean(cost.total for cost in costs[operation, count, False])
        total, *parts = (mean(getattr(cost, part) for cost in remote)
                         for part in ("total", "hardware", "kernel", "handler"))
        cells = [operation, count, f"{local:.0f}", f"{total:.0f}",
                 max(cost.total for cost in remote), f"{total / local:.2f}",
                 *(f"{part:.0f}" for part in parts)]
        lines.append("| " + " | ".join(map(str, cells)) + " |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--machine", default="4,5,2", metavar="H,K,S")
    parser.add_argument("--banyan", type=Path, default=HERE.parent / "build" / "bin" / "banyan")
    arguments = parser.parse_args()
    if not arguments.banyan.is_file():
        parser.error(f"{arguments.banyan} does not exist; build it, or give --banyan")
    try:
        print(table(measure(arguments.banyan.resolve(), arguments.machine)[0]))
    except subprocess.CalledProcessError as failure:  # banyan has said why.
        parser.exit(failure.returncode)


if __name__ == "__main__":
    main()
