"""Prints docs/registers.md, the manual of what the YAML files beside it define."""

from pathlib import Path
from typing import Iterable, Iterator

import yaml

from generate import Spec, enum_values, field_bits

INTRODUCTION = """# Registers, packets and messages

This page is generated from [spec/](../spec) by `python3 spec/manual.py > docs/registers.md`. The
names are those of `bh_spec.h`; the SystemVerilog package `bh_spec` has those of the hardware,
without the `bh_` prefix. Registers are 32 bits wide."""


def table(title: str, doc: str, heads: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    yield from ["", title, "", doc, ""]
    yield "| " + " | ".join(heads) + " |"
    yield "|---" * len(heads) + "|"
    for row in rows:
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def number(value: int) -> str:
    return str(value) if value < 256 else f"`{value:#x}`"


def register_blocks(spec: Spec) -> Iterator[str]:
    for name, block in spec.get("registers", {}).items():
        prefix = f"BH_{name.upper()}"
        place = f"`{prefix}_BASE` is `{block['base']:#x}`"
        if "stride" in block:
            place += f", and copies lie `{prefix}_STRIDE` = `{block['stride']:#x}` apart"
        rows = ([f"`{offset:#04x}`", f"`{prefix}_{register}`", doc]
                for register, (offset, doc) in block["registers"].items())
        yield from table(f"### {name}", f"{block['doc']} {place}.",
                         ["Offset", "Register", "Meaning"], rows)


def packet_fields(spec: Spec, packet: Spec) -> Iterator[list[str]]:
    low = 0
    for field, (width, doc) in packet["fields"].items():
        high = low + field_bits(spec, width) - 1
        kind = "" if isinstance(width, int) else f" A `bh_{width}_t`."
        yield [f"{high}:{low}" if high > low else str(low), f"`{field}`", doc + kind]
        low = high + 1


def packets(spec: Spec) -> Iterator[str]:
    for name, packet in spec.get("packets", {}).items():
        yield from table(f"### bh_{name}_t", packet["doc"], ["Bits", "Field", "Meaning"],
                         packet_fields(spec, packet))


def record_fields(record: Spec) -> Iterator[list[str]]:
    for field, entry in record["fields"].items():
        kind, doc, *length = entry if isinstance(entry, list) else ("uint32_t", entry)
        yield [f"`{field}`", f"`{kind}" + "".join(f"[{n}]" for n in length) + "`", doc]


def records(spec: Spec) -> Iterator[str]:
    for name, record in spec.get("records", {}).items():
        yield from table(f"### bh_{name}_t", record["doc"], ["Field", "Type", "Meaning"],
                         record_fields(record))


def enums(spec: Spec) -> Iterator[str]:
    for name, enum in spec.get("enums", {}).items():
        rows = ([number(value), f"`BH_{member}`", doc] for member, value, doc in enum_values(enum))
        yield from table(f"### bh_{name}_t", enum["doc"], ["Value", "Name", "Meaning"], rows)


def manual(specs: list[Spec]) -> Iterator[str]:
    yield INTRODUCTION
    constants = ([f"`BH_{name}`", number(value), doc]
                 for spec in specs for name, (value, doc) in spec.get("constants", {}).items())
    yield from table("## Constants", "Among them are the memory map and the interrupt lines.",
                     ["Name", "Value", "Meaning"], constants)
    for title, section in [("Registers", register_blocks), ("Packets", packets),
                           ("Messages and records", records), ("Enumerations", enums)]:
        yield from ["", f"## {title}"]
        for spec in specs:
            yield from section(spec)


if __name__ == "__main__":
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    print("\n".join(manual([yaml.safe_load(path.read_text()) for path in files])))
