"""The program must start on an x86-64 without AVX2, and reach the same state there."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def report(*launcher):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        subprocess.run([*launcher, sys.argv[1], "run", EXAMPLES / "edges.ban",
                        "--report", path.name, "-i", f"photo={EXAMPLES / 'camera-small.png'}"],
                       check=True, cwd=folder)
        return json.loads(path.read_text())


# This model has nothing beyond SSE3, and QEMU ends a program that uses more.
old, native = report("qemu-x86_64", "-cpu", "qemu64"), report()
assert old["tuned_instructions"] > 0
assert old == native
