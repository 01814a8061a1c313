"""Runs the programs that the benchmark times, and checks what each computed."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np


class Wrong(Exception):
    """A run failed, or did not compute what it should have."""


def require(condition, complaint):
    if not condition:
        raise Wrong(complaint)


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def pes_of(machine):
    h, k, s = machine
    return h * s**k


@dataclass
class Runner:
    build: Path
    folder: Path  # For inputs and outputs.
    show: bool  # Print each command.

    def command(self, words, stdin=os.devnull, statuses=(0,), memory=False):
        """Gives the CPU and wall seconds, the output, and if asked for the peak bytes."""
        words = [str(word) for word in words]
        if self.show:
            print(shlex.join(words) + (f" < {stdin}" if stdin != os.devnull else ""),
                  file=sys.stderr)
        out, err, peak = (self.folder / name for name in ("stdout", "stderr", "peak"))
        # A child's own peak would start at that of this process.
        watcher = ["time", "--format=%M", f"--output={peak}"] if memory else []
        with open(stdin, "rb") as source, open(out, "wb") as sink, open(err, "wb") as errors:
            start = time.perf_counter()
            child = subprocess.Popen(watcher + words, stdin=source, stdout=sink, stderr=errors)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        require(child.returncode in statuses,
                f"{shlex.join(words)} ended with status {child.returncode}\n{err.read_text()}")
        return SimpleNamespace(cpu=usage.ru_utime + usage.ru_stime, wall=wall, out=out.read_bytes(),
                               peak=1024 * int(peak.read_text()) if memory else None)

    def figures(self, program, *arguments, memory=False):
        """What one of the benchmark's C programs prints."""
        done = self.command([self.build / "tests/bin" / program, *arguments], memory=memory)
        return SimpleNamespace(**json.loads(done.out), peak=done.peak)

    def workload(self, workload, machine, engine="csim", mode="simd", slots=4, pe_kib=64,
                 threads=1, memory=False):
        inputs = self.folder / f"{workload.program}-{pes_of(machine)}x{workload.repeats}.in"
        outputs = self.folder / "outputs"
        inputs.write_bytes(workload.file())
        figures = self.figures(
            "run_workload", self.build / f"tests/bench/{workload.program}.elf", inputs, outputs,
            engine, mode, *machine, slots, 1024 * pe_kib, threads, memory=memory)
        check_outputs(workload, outputs.read_bytes(), f"{engine} in {mode} mode")
        return figures

    def qemu_seconds(self, workload):
        """Without start-up, input and output, which a run with no repeats has too."""
        def run(repeats):
            inputs = self.folder / f"qemu-{repeats}.in"
            inputs.write_bytes(workload.file(repeats))
            program = self.build / f"tests/bench/{workload.program}.qemu"
            return self.command(["qemu-riscv32", program], stdin=inputs)

        idle, busy = run(0), run(workload.repeats)
        check_outputs(workload, busy.out, "QEMU")
        return max(busy.cpu - idle.cpu, 1e-6)

    def banyan(self, *arguments, report=False, memory=False):
        path = self.folder / "report.json"
        done = self.command(
            [self.build / "bin/banyan", *arguments, *(["--report", path] if report else [])],
            memory=memory)
        done.report = json.loads(path.read_text()) if report else None
        return done


def check_outputs(workload, data, who):
    right = workload.outputs.ravel()
    found = np.frombuffer(data, right.dtype)
    same = found.shape == right.shape and (
        np.allclose(found, right, rtol=1e-6, atol=0) if right.dtype.kind == "f"
        else np.array_equal(found, right))
    require(same, f"{who} computed a wrong {workload.program}")
