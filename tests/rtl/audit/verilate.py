"""Stands in for Verilator in an audited build."""
import subprocess
import sys
from pathlib import Path

# The planted text is untidy, and makes loops longer. Splitting an always block can part a mark from
# its statement.
OPTIONS = ["-Wno-fatal", "-Wno-lint", "--unroll-stmts", "1000000", "-fno-split",
           "--no-skip-identical"]


def join(files: list[Path]) -> None:
    """Most of the files are tiny, and each would cost seconds for Verilator's headers."""
    text = "".join(file.read_text() for file in files)
    for file in files:
        file.write_text(text if file == files[0] else "")


if __name__ == "__main__":
    folder = Path(sys.argv[sys.argv.index("--Mdir") + 1])
    for stale in folder.glob("*.cpp"):
        stale.unlink()
    subprocess.run(["verilator_bin", *OPTIONS, *sys.argv[1:]], check=True)
    slow = sorted(folder.glob("*Slow.cpp"))
    join(sorted(set(folder.glob("*.cpp")) - set(slow) - set(folder.glob("*__Syms.cpp"))))
    join(slow)
