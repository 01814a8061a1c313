"""Reads a hierarchy of cells that Yosys wrote with `write_blif -icells`, and measures it."""
import functools
from collections import Counter
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path


@dataclass
class Module:
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    cells: Counter[str] = field(default_factory=Counter)
    # For each net that logic drives: the levels that this adds, and the nets that it reads.
    logic: dict[str, tuple[int, list[str]]] = field(default_factory=dict)
    instances: list[tuple[str, dict[str, str]]] = field(default_factory=list)

    def add_cell(self, kind: str, pins: dict[str, str]) -> None:
        if kind in ("$dff", "$_DFF_P_"):
            self.cells["flip-flops"] += sum(pin.startswith("Q") for pin in pins)
        elif kind == "$mem_v2":
            self.add_read_ports(pins)
        elif kind.startswith(("bh_", "$paramod")):
            self.instances.append((kind, pins))
        elif outputs := [net for pin, net in pins.items() if pin.startswith("Y")]:
            self.cells["logic"] += 1
            self.logic[outputs[0]] = (1, [net for pin, net in pins.items() if pin[0] != "Y"])
            self.logic |= {net: (0, outputs[:1]) for net in outputs[1:]}
        else:
            raise ValueError(f"synthesis left a cell of the kind {kind}")

    def add_read_ports(self, pins: dict[str, str]) -> None:
        """Reading a memory counts as one level."""
        ports, address, data = ([net for pin, net in pins.items() if pin.startswith(prefix)]
                                for prefix in ("RD_EN", "RD_ADDR", "RD_DATA"))
        address_bits, data_bits = len(address) // len(ports), len(data) // len(ports)
        for bit, net in enumerate(data):
            self.logic[net] = (1, address[bit // data_bits * address_bits:][:address_bits])

    @functools.cached_property
    def order(self) -> list[str]:
        graph = {net: reads for net, (_, reads) in self.logic.items()}
        return [net for net in TopologicalSorter(graph).static_order() if net in graph]


class Netlist:
    def __init__(self, path: Path) -> None:
        self.modules: dict[str, Module] = {}
        self.timed: dict[tuple[str, tuple[int, ...]], tuple[dict[str, int], int]] = {}
        with path.open() as lines:
            for keyword, *words in filter(None, map(str.split, lines)):
                if keyword == ".model":
                    module = self.modules[words[0]] = Module()
                elif keyword == ".inputs":
                    module.inputs = words
                elif keyword == ".outputs":
                    module.outputs = words
                elif keyword == ".conn":
                    module.logic[words[1]] = (0, words[:1])
                elif keyword == ".subckt":
                    module.add_cell(words[0], dict(word.split("=", 1) for word in words[1:]))

    def cells(self, name: str) -> Counter[str]:
        module = self.modules[name]
        return sum((self.cells(child) for child, _ in module.instances), module.cells)

    def depth(self, name: str) -> int:
        """The most cells on a path between ports and registers, through any inner blocks."""
        return self.timing(name, (0,) * len(self.modules[name].inputs))[1]

    def timing(self, name: str, inputs: tuple[int, ...]) -> tuple[dict[str, int], int]:
        """Given the inputs' depths, each output's, and the greatest anywhere inside."""
        if (name, inputs) not in self.timed:
            module = self.modules[name]
            depths = Counter(dict(zip(module.inputs, inputs)))
            # A path may enter an inner block several times, so go round until nothing grows.
            while (inner := self.one_pass(module, depths)) is None:
                pass
            self.timed[name, inputs] = ({net: depths[net] for net in module.outputs},
                                        max(inner, *depths.values()))
        return self.timed[name, inputs]

    def one_pass(self, module: Module, depths: Counter[str]) -> int | None:
        """The greatest depth in the inner blocks, or None if an output of theirs grew."""
        for net in module.order:
            levels, reads = module.logic[net]
            depths[net] = levels + max(depths[read] for read in reads)
        greatest, grew = 0, False
        for child, pins in module.instances:
            outputs, inside = self.timing(
                child, tuple(depths[pins.get(pin, "")] for pin in self.modules[child].inputs))
            greatest = max(greatest, inside)
            for pin in outputs.keys() & pins.keys():
                grew |= outputs[pin] > depths[pins[pin]]
                depths[pins[pin]] = outputs[pin]
        return None if grew else greatest
