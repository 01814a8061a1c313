"""Measures the simulator's speed, and prints the tables of docs/performance.md."""

import argparse
import os
import platform
import re
import statistics
import sys
import tempfile
from pathlib import Path

from rows import ROWS, Round
from runs import Runner, Wrong, number
from sections import SECTIONS
from workloads import ROOT

PAGE = ROOT / "docs/performance.md"
NAMES = [*ROWS, *SECTIONS]


def table(heads, lines):
    rule = "|---" * len(heads) + "|\n"
    head, *body = ("| " + " | ".join(map(str, line)) + " |\n" for line in [heads, *lines])
    return head + rule + "".join(body)


def speed_line(name, samples):
    figure, values = samples[0], [sample.value for sample in samples]
    median, target = float(statistics.median(values)), ""
    if figure.at_least:
        target = f"at least {figure.at_least:,g}" + " (missed)" * (median < figure.at_least)
    if figure.at_most:
        target = f"at most {figure.at_most:,g}" + " (missed)" * (median > figure.at_most)
    return [f"`{name}`", figure.measure, f"{number(median)} {figure.unit}",
            f"{number(min(values))} to {number(max(values))}", target]


def speed_table(runner, names, options):
    samples = {}
    for index in range(options.rounds):
        this_round = Round(runner, options.tiny, options.booksim)
        for name in names:
            for figure in ROWS[name](this_round):
                samples.setdefault((name, figure.measure), []).append(figure)
                print(f"round {index + 1}: {figure.measure}: {number(figure.value)} {figure.unit}",
                      file=sys.stderr)
    return table(["Row", "Measure", "Median", "Range", "Target"],
                 [speed_line(name, figures) for (name, _), figures in samples.items()])


def tables(runner, options):
    if options.rows:
        yield "host", host()
        yield "speeds", speed_table(runner, options.rows, options)
    for name in options.names:
        if name in SECTIONS:
            yield name, table(*SECTIONS[name](Round(runner, options.tiny, options.booksim)))


def host():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (f"Measured on {len(os.sched_getaffinity(0))} cores of "
            f"{processor[1] if processor else platform.machine()}, under "
            f"{platform.freedesktop_os_release()['PRETTY_NAME']}.\n")


def write_into_page(name, text):
    """Replaces what stands between the page's two comments that carry `name`."""
    between = re.compile(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page, found = between.subn(lambda _: text, PAGE.read_text(), count=1)
    if not found:
        raise Wrong(f"{PAGE} has no place marked <!-- {name} -->")
    PAGE.write_text(page)


def parse():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME",
                        help="what to measure (default: everything): " + ", ".join(NAMES))
    parser.add_argument("--rounds", type=int, default=3, metavar="N",
                        help="how often to measure each row (default: 3)")
    parser.add_argument("--booksim", type=Path, metavar="BINARY", help="also measure BookSim 2")
    parser.add_argument("--write", action="store_true", help="put the tables into the page")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the inputs in DIR and print each command, to profile one")
    parser.add_argument("--tiny", action="store_true",
                        help="only check the benchmark itself; the figures mean nothing")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR")
    options = parser.parse_args()
    for name in options.names:
        if name not in NAMES:
            parser.error(f"nothing is called {name}; choose from {', '.join(NAMES)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    options.names = list(dict.fromkeys(options.names or NAMES))
    options.rows = [name for name in options.names if name in ROWS]
    if options.write and (options.tiny or 0 < len(options.rows) < len(ROWS)):
        parser.error("--write needs whole tables at full size; name no row, and leave out --tiny")
    options.rounds = 1 if options.tiny else options.rounds
    return options


def main():
    options = parse()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        runner = Runner(options.build.resolve(), folder, show=bool(options.keep))
        for name, text in tables(runner, options):
            print(text, flush=True)
            if options.write:
                write_into_page(name, text)


if __name__ == "__main__":
    try:
        main()
    except (Wrong, OSError) as error:
        sys.exit(f"bench: {error}")
