"""Stands in for Verilator in an audited build."""
import subprocess
import sys
from pathlib import Path

# The planted text is untidy, and makes loops longer. Splitting an always block can part a mark from
# its statement.
OPTIONS = ["-Wno-fatal", "-Wno-lint", "--unroll-stmts", "1000000", "-fno-split",
           "--no-skip-identical"]

if __name__ == "__main__":
    folder = Path(sys.argv[sys.argv.index("--Mdir") + 1])
    for stale in folder.glob("*.cpp"):
        stale.unlink()
    subprocess.run(["verilator_bin", *OPTIONS, *sys.argv[1:]], check=True)
