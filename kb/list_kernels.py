"""Prints the kernels that primitives need compiled, as a CMake list of FOLDER/STEM/NETWORK/TYPE."""

import sys
from pathlib import Path
from typing import Iterator

import yaml


def kernels(path: Path) -> Iterator[str]:
    entry = yaml.safe_load(path.read_text())
    if "composite" in entry:
        return
    arrays = {p["name"]: p["types"] for p in entry["parameters"] if "types" in p}
    specialise = entry.get("specialise", next(iter(arrays)))
    types = ["float32"] if specialise == "none" else arrays[specialise]
    for row in entry["alternatives"] + ([entry["batch"]] if "batch" in entry else []):
        for element in types:
            network = row.get("network", "none")
            yield f"{path.parent.name}/{Path(row['code']).stem}/{network}/{element}"


if __name__ == "__main__":
    print(";".join(sorted({k for path in sys.argv[1:] for k in kernels(Path(path))})), end="")
