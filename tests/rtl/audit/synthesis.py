"""Synthesizes the RTL with Yosys, and reports the cells and logic depth of each block."""
import argparse
import re
import shutil
import sys
from collections import Counter

from netlist import Netlist
from scratch import ROOT, quietly

FOLDER = ROOT / "build" / "synthesis"

# Each module is synthesized once, by itself. Memories stay whole, since they would become macros.
# The steps are those of Yosys's `synth`, less the slow ones that gain little here.
SCRIPT = """
hierarchy -check -top {top}
proc -noopt
chformal -remove
opt_clean -purge; opt_expr -mux_undef; opt_reduce; opt_merge; opt_clean -purge
select -assert-none t:$dlatch t:$adlatch t:$dlatchsr t:$sr
check -assert
wreduce; peepopt; opt_clean -purge
{mapping}
tee -o {folder}/stat.txt stat
memory_collect
write_blif -icells -conn -noalias {folder}/netlist.blif
"""
TO_GATES = """
alumacc; techmap; opt_expr -mux_undef; opt_merge; opt_clean -purge
abc -fast; opt_clean -purge
"""


def synthesize(top: str, mapping: str) -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    folder = FOLDER.relative_to(ROOT)  # Yosys's scripts take no spaces in a path.
    quietly(sys.executable, "-B", "spec/generate.py", folder, "--max-spread", "4")
    (FOLDER / "script.ys").write_text(SCRIPT.format(top=top, folder=folder, mapping=mapping))
    print(f"Running Yosys; its log is {folder}/yosys.log", file=sys.stderr)
    quietly("yosys", "-q", "-d", "-l", folder / "yosys.log", "-f", "verilog -sv -defer",
            "-s", folder / "script.ys", folder / "bh_spec.sv",
            *(f"rtl/{name}" for name in (ROOT / "rtl" / "sources.f").read_text().split()))


def read_netlist() -> Netlist:
    netlist = Netlist(FOLDER / "netlist.blif")
    for name, bits in re.findall(r"^=== (\S+) ===.*?memory bits: +(\d+)",
                                 (FOLDER / "stat.txt").read_text(), re.S | re.M):
        netlist.modules[name.replace("=", "?")].cells["memory bits"] = int(bits)
    return netlist


def plain(name: str) -> str:
    """A module's name without the parameters that Yosys adds."""
    return str(re.findall(r"bh_\w+", name)[0])


def print_rows(netlist: Netlist, name: str, copies: int = 1, indent: str = "") -> None:
    label = indent + plain(name) + (f" x {copies}" if copies > 1 else "")
    cells = netlist.cells(name)
    print(f"{label:32}{cells['logic']:10,}{cells['flip-flops']:12,}{cells['memory bits']:13,}"
          f"{netlist.depth(name):7,}")
    children = Counter(kind for kind, _ in netlist.modules[name].instances)
    for child, count in sorted(children.items(), key=lambda pair: plain(pair[0])):
        print_rows(netlist, child, count, indent + "  ")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/synthesize", description=__doc__)
    parser.add_argument("top", nargs="?", default="bh_machine",
                        help="a module, such as bh_tile; by default bh_machine, as BH(2,1,2)")
    parser.add_argument("--gates", action="store_true",
                        help="go on from cells that take whole words to simple gates; slow")
    options = parser.parse_args()
    top = options.top
    modules = [name for path in (ROOT / "rtl").rglob("*.sv")
               for name in re.findall(r"^module (\w+)", path.read_text(), re.M)]
    if top not in modules:
        parser.error(f"rtl/ has no module {top}; it has {', '.join(sorted(modules))}")

    synthesize(top, TO_GATES if options.gates else "")
    netlist = read_netlist()
    print(f"{'One block, with all inside it':32}{'Cells':>10}{'Flip-flops':>12}{'Memory bits':>13}"
          f"{'Depth':>7}")
    print_rows(netlist, top)
    print("No latches.")


if __name__ == "__main__":
    main()
