"""Proves properties of rtl/ with Yosys and z3, and looks for runs that break them.

Properties are a module that holds the design (NAME.sv), or text that joins the end of one of the
design's modules (NAME.svh), since Yosys has no `bind`. `assert` states a promise, and `LEMMA a fact
about inner state that induction needs. Lemmas are proved too.
"""
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from solver import Model

HERE = Path(__file__).resolve().parent
RTL = HERE.parents[1] / "rtl"
SPEC = Path(os.environ["BANYAN_SPEC"])


@dataclass(frozen=True)
class Bug:
    """An edit of a copy of one file under rtl/."""
    file: str
    old: str
    new: str
    cycles: int = 1  # The length of a run that shows it.


@dataclass(frozen=True)
class Proof:
    properties: str
    sources: tuple  # Under rtl/. A .svh joins the last.
    setup: str = ""  # Yosys commands, for the design before it is flattened.
    parameters: str = ""
    constants: tuple = ()  # Pairs of a name in bh_spec and a smaller value.
    depth: int = 1  # Of the induction.

    def unproved(self):
        """The assertions that stand in the way of a proof for runs of any length."""
        return self.model("assert(fact)").broken_by_induction(self.depth)

    def broken_by(self, bug):
        """The promises, and not the lemmas, that the bug breaks in some run from reset."""
        return self.model("assert(1)", bug).broken_from_the_start(bug.cycles)

    def model(self, lemma, bug=None):
        with tempfile.TemporaryDirectory() as folder:
            self.write_model(Path(folder), lemma, bug)
            return Model((Path(folder) / "model.smt2").read_text())

    def write_model(self, folder, lemma, bug=None):
        texts = {name: (RTL / name).read_text() for name in self.sources}
        if bug:
            if texts[bug.file].count(bug.old) != 1:
                raise ValueError(f"rtl/{bug.file} no longer has, once: {bug.old}")
            texts[bug.file] = texts[bug.file].replace(bug.old, bug.new)
        joins = self.properties.endswith(".svh")
        if joins:
            texts[self.sources[-1]] = texts[self.sources[-1]].replace(
                "endmodule", f'`include "{self.properties}"\nendmodule')
        files = {Path(name).name: text for name, text in texts.items()}
        files |= {path.name: path.read_text() for path in (SPEC, *HERE.glob("*.sv*"))}
        for name, value in self.constants:
            files[SPEC.name] = re.sub(rf" {name} = [^;]*", f" {name} = {value}", files[SPEC.name])
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "lemma.sv").write_text(f"`define LEMMA(fact) {lemma}\n")

        names = [SPEC.name, "lemma.sv", "first_sendings.sv",
                 *(Path(name).name for name in self.sources), *[self.properties] * (not joins)]
        top = Path(names[-1]).stem
        script = f"""
            read_verilog -sv -formal -defer {' '.join(names)}
            hierarchy -check -top {top} {self.parameters}
            proc -noopt
            {self.setup}
            flatten
            opt_clean -purge; opt_expr -mux_undef; opt_reduce; opt_merge; opt_clean -purge
            memory_collect; memory_map; setundef -undriven -anyseq; opt_expr; opt_clean -purge
            check -assert
            select -assert-min 1 t:$assert
            write_smt2 model.smt2"""
        (folder / "model.ys").write_text(script)
        done = subprocess.run(["yosys", "-q", "-e", ".*", "model.ys"], cwd=folder, text=True,
                              capture_output=True)
        if done.returncode:
            raise RuntimeError(done.stdout + done.stderr)
