"""Measures the experiments again, and rewrites their tables and plots in docs/."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import choice
import eigen
import fragmentation
import masc
import mix
import networks
import predictions
import recognition
import scaling
import strategies
import traffic
import tuning
from bench import ROOT, Bench, Tables

PARTS = {"strategies": strategies.measure, "fragmentation": fragmentation.measure,
         "networks": networks.measure, "predictions": predictions.measure,
         "choice": choice.measure, "mix": mix.measure, "scaling": scaling.measure,
         "recognition": recognition.measure, "traffic": traffic.measure, "masc": masc.measure,
         "eigen": eigen.measure, "tuning": tuning.measure}
# The other parts are in experiments.md.
PAGES = {"recognition": "recognition.md", "traffic": "network.md", "eigen": "eigen.md",
         "tuning": "tuning.md"}


def replace_tables(page: str, tables: Tables) -> str:
    """A table lies between the comments <!-- NAME --> and <!-- end -->."""
    for name, text in tables.items():
        old = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if not old:
            sys.exit(f"the page has no place for the table '{name}'")
        page = page[:old.start(1)] + text + "\n" + page[old.end(1):]
    return page


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/experiments", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help=f"any of {', '.join(PARTS)}; all of them by default")
    parser.add_argument("--seeds", type=int, default=500,
                        help="for generated workloads, and for up to 100 scenes")
    parser.add_argument("--banyan", type=Path, default=ROOT / "build" / "bin" / "banyan")
    parser.add_argument("--out", type=Path, default=ROOT / "docs",
                        help="the folder for the pages and figures/")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part '{part}'; choose from {', '.join(PARTS)}")
    if not arguments.banyan.is_file():
        parser.error(f"{arguments.banyan} does not exist; build it, or give --banyan")

    pages: dict[str, str] = {}
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.banyan.resolve(), Path(scratch), arguments.out / "figures",
                      arguments.seeds)
        for part in arguments.parts or PARTS:
            print(f"measuring {part}", file=sys.stderr)
            tables = PARTS[part](bench)
            print(*tables.values(), sep="\n\n", end="\n\n", flush=True)
            name = PAGES.get(part, "experiments.md")
            pages[name] = replace_tables(pages.get(name) or (ROOT / "docs" / name).read_text(),
                                         tables)
            (arguments.out / name).write_text(pages[name])


if __name__ == "__main__":
    main()
