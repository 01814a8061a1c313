"""What the experiments share: the program, a scratch folder, tables and plots."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable, Sequence

import matplotlib  # type: ignore
from matplotlib.figure import Figure  # type: ignore

ROOT = Path(__file__).resolve().parent.parent
PHOTO = ROOT / "examples" / "camera.png"

# Text stays text and names stay fixed, so that equal figures are equal files.
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "banyan", "font.size": 9,
                            "axes.spines.top": False, "axes.spines.right": False})

REFUSED, CUT_SHORT = 2, 4  # Exit statuses.

Tables = dict[str, str]


@dataclass
class Bench:
    program: Path
    scratch: Path
    figures: Path
    seeds: int

    def attempt(self, *words: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([self.program, *map(str, words)], cwd=self.scratch,
                              capture_output=True, text=True, check=False)

    @staticmethod
    def require(outcome: "subprocess.CompletedProcess[str]") -> str:
        if outcome.returncode:
            sys.exit(f"{' '.join(map(str, outcome.args))} failed:\n{outcome.stderr}")
        return outcome.stdout

    def banyan(self, *words: object) -> str:
        return self.require(self.attempt(*words))

    def json(self, *words: object) -> Any:
        return json.loads(self.banyan(*words, "--json"))

    def run(self, *words: object, excused: Sequence[int] = ()) -> Any:
        """The report of `banyan run`, or None if it ends with a status that is excused."""
        outcome = self.attempt("run", *words, "--report", "report.json")
        if outcome.returncode in excused:
            return None
        self.require(outcome)
        return json.loads((self.scratch / "report.json").read_text())

    def write(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text)
        return name

    def save(self, figure: Any, name: str) -> None:
        self.figures.mkdir(parents=True, exist_ok=True)
        figure.savefig(self.figures / f"{name}.svg", metadata={"Date": None, "Creator": None})


def new_figure(panels: int) -> tuple[Any, Any]:
    figure = Figure(figsize=(8.4, 3.1), layout="constrained")
    return figure, figure.subplots(1, panels)


def grouped_bars(axes: Any, groups: Sequence[object], series: dict[str, list[float]]) -> None:
    width = 0.8 / len(series)
    for place, (label, values) in enumerate(series.items()):
        offset = (place - (len(series) - 1) / 2) * width
        axes.bar([i + offset for i in range(len(groups))], values, width, label=label)
    axes.set_xticks(range(len(groups)), [str(group) for group in groups])


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """Markdown, with every column but the first aligned right."""
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(map(str, cells)) + " |"

    return "\n".join([line(header), "|---|" + "--:|" * (len(header) - 1), *map(line, rows)])
