"""Reports which lines of the RTL the tests execute.

Each procedural assignment is made to set a byte of bh_marks (marks.c). Verilator 5.006's own
--coverage-line leaves out the functions of packages, which hold the ALU and the FPU.
"""
import argparse
import os
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from faults import Site, all_faults
from scratch import ROOT, Scratch, marks_file, run_sound

REQUIRED_PERCENT = 95


def with_marks(sites: list[Site]) -> dict[Path, str]:
    texts = {site.path: site.path.read_text() for site in sites}
    for number, site in reversed(list(enumerate(sites))):
        text = texts[site.path]
        mark = f'$c("{{ extern unsigned char bh_marks[]; bh_marks[{number}] = 1; }}");'
        texts[site.path] = (f"{text[:site.start]}begin {mark} {text[site.start:site.end]} end"
                            f"{text[site.end:]}")
    return texts


def tally(name: str, reached: list[bool]) -> float:
    percent = 100 * sum(reached) / len(reached)
    print(f"{name:36}{sum(reached):5} of {len(reached):4} {percent:6.1f}%")
    return percent


def report(sites: list[Site], marks: bytes) -> float:
    """A line counts only if every assignment that begins on it ran. Gives the percentage."""
    files: dict[str, dict[int, bool]] = defaultdict(dict)
    for site, mark in zip(sites, marks):
        lines = files[str(site.path.relative_to(ROOT))]
        line = site.path.read_text().count("\n", 0, site.start) + 1
        lines[line] = lines.get(line, True) and mark > 0
    for name, lines in files.items():
        tally(name, list(lines.values()))
        for line in (line for line, reached in lines.items() if not reached):
            print(f"    never: line {line}")
    return tally("All", [reached for lines in files.values() for reached in lines.values()])


def main() -> None:
    parser = argparse.ArgumentParser("scripts/coverage", description=__doc__)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs is at least 1")

    sites = sorted({fault.site for fault in all_faults(ROOT / "rtl") if fault.site.is_statement},
                   key=lambda site: (site.path, site.start))
    scratch = Scratch("coverage")
    scratch.copy(with_marks(sites))
    scratch.make(options.jobs)
    with marks_file() as marks, ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(lambda test: run_sound(test, marks), scratch.tests()))
        percent = report(sites, marks.read_bytes())
    if percent < REQUIRED_PERCENT:
        sys.exit(f"That is below {REQUIRED_PERCENT}%.")


if __name__ == "__main__":
    main()
