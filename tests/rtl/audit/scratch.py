"""A copy of the checkout under build/, built with another Verilator command, and its RTL tests."""
import contextlib
import json
import os
import re
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
MARK_BYTES = 1 << 20

# No test in suites.txt runs a primitive, and compiling their kernels takes minutes.
WITHOUT_KERNELS = {ROOT / "kb" / "CMakeLists.txt": "add_custom_target(bh_kb)\n"}


@dataclass(frozen=True)
class Test:
    name: str
    command: list[str]
    folder: str
    environment: dict[str, str]


@dataclass(frozen=True)
class Outcome:
    passed: bool
    hung: bool
    seconds: float  # Of processor time, so that a busy computer changes no verdict.
    output: str


def suites() -> list[list[str]]:
    rows = [line.split() for line in (HERE / "suites.txt").read_text().splitlines()]
    return [row for row in rows if row and row[0] != "#"]


def write_if_changed(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def quietly(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{command[0]} failed")
    return done.stdout


class Scratch:
    def __init__(self, name: str) -> None:
        self.source = ROOT / "build" / name
        self.build = self.source / "build"

    def copy(self, replaced: dict[Path, str]) -> None:
        replaced = replaced | WITHOUT_KERNELS
        names = quietly("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        files = {self.source / name: ROOT / name for name in names.split("\0")
                 if (ROOT / name).is_file()}
        for copy, path in files.items():
            text = replaced.get(path)
            write_if_changed(copy, text.encode() if text else path.read_bytes())
        for copy in list(self.source.rglob("*")):
            if copy not in files and self.build not in copy.parents and copy.is_file():
                copy.unlink()

    def make(self, jobs: int) -> None:
        wrapper, marks = self.build / "verilator", self.build / "marks.o"
        verilator = [sys.executable, "-B", str(HERE / "verilate.py")]
        write_if_changed(wrapper, f'#!/bin/sh\nexec {shlex.join(verilator)} "$@"\n'.encode())
        wrapper.chmod(0o755)
        print(f"Building in {self.source.relative_to(ROOT)}", file=sys.stderr)
        quietly("cc", "-c", HERE / "marks.c", "-o", marks)
        quietly("cmake", "-S", self.source, "-B", self.build, "-G", "Ninja",
                f"-DVERILATOR_BIN={wrapper}", f'-DCMAKE_EXE_LINKER_FLAGS="{marks}"')
        quietly("ninja", "-C", self.build, f"-j{jobs}", *{row[0] for row in suites()})

    def tests(self) -> list[Test]:
        listed = json.loads(quietly("ctest", "--test-dir", self.build, "--show-only=json-v1"))
        tests = []
        for _, pattern, *part in suites():
            matches = [test for test in listed["tests"] if re.match(pattern, test["name"])]
            if not matches:
                sys.exit(f"no test matches {pattern}; correct {HERE / 'suites.txt'}")
            for test in matches:
                properties = {entry["name"]: entry["value"] for entry in test["properties"]}
                tests.append(Test(
                    part[0] if part else test["name"],
                    test["command"][:-1] + part if part else test["command"],
                    properties["WORKING_DIRECTORY"],
                    dict(entry.split("=", 1) for entry in properties.get("ENVIRONMENT", []))))
        return tests


@contextlib.contextmanager
def marks_file(marked: Iterable[int] = ()) -> Iterator[Path]:
    data = bytearray(MARK_BYTES)
    for number in marked:
        data[number] = 1
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "marks"
        path.write_bytes(data)
        yield path


def run(test: Test, marks: Path, limit: int = 600) -> Outcome:
    """Runs a test, and stops any of its processes that computes for `limit` seconds."""
    environment = {**os.environ, **test.environment, "BANYAN_MARKS": str(marks),
                   "TMPDIR": str(marks.parent), "GTEST_BREAK_ON_FAILURE": "1"}
    with subprocess.Popen(test.command, cwd=test.folder, env=environment, text=True,
                          errors="replace", stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit + 1))
        resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    return Outcome(status == 0, process.returncode == -signal.SIGXCPU or seconds >= limit, seconds,
                   output)


def run_sound(test: Test, marks: Path) -> Outcome:
    """Runs a test that has to pass."""
    outcome = run(test, marks)
    if not outcome.passed:
        sys.exit(f"{outcome.output}{test.name} fails with no fault switched on; mend that first")
    return outcome
