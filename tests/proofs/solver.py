"""Asks z3 about a few cycles of a flat design, as Yosys's write_smt2 describes it.

yosys-smtbmc asks the same, but in nested definitions that take Debian's z3 minutes to expand.
"""
import re
import subprocess

TACTIC = "(then simplify propagate-values solve-eqs simplify bit-blast sat)"
FORM = re.compile(r"\((declare|define)-fun \|[^|#\s]*(#\d+|_(?:is|[auit]|[au] \d+))\| "
                  r"\(.*?\|\)+ (Bool|\(_ BitVec \d+\))(.*)\)\s*", re.S)
USE = re.compile(r"\(\|[^|#\s]*(#\d+|_is|_[au] \d+)\| (next_)?state\)")


class Model:
    """Yosys's names: _i for an initial state, _t a step, _u assumptions and _a assertions."""

    def __init__(self, text):
        self.assertions = dict(re.findall(r"; yosys-smt2-assert (\d+) (.*)", text))
        forms = re.split(r"^(?=\(de)", re.sub(";.*", "", text), flags=re.M)
        self.forms = [form.groups() for form in map(FORM.fullmatch, forms) if form]

    def cycle(self, cycle, is_last):
        def use(match):
            return f"|{match[1]}@{cycle + bool(match[2])}|"

        declarations, equations = [], []
        for verb, name, sort, body in self.forms:
            declarations.append(f"(declare-const |{name}@{cycle}| {sort})")
            if verb == "define" and not (name == "_t" and is_last):
                equations.append(f"(assert (= |{name}@{cycle}| {USE.sub(use, body)}))")
        return declarations, equations + [f"(assert (and |_u@{cycle}| |_t@{cycle}|))"]

    def broken(self, cycles, given):
        """The assertions that some run of `cycles` cycles breaks in its last one."""
        parts = [self.cycle(cycle, cycle == cycles - 1) for cycle in range(cycles)]
        query = [line for half in zip(*parts) for lines in half for line in lines]
        query += [f"(assert (and {given} (not |_a@{cycles - 1}|)))", f"(check-sat-using {TACTIC})"]
        query += [f"(eval |_a {number}@{cycles - 1}|)" for number in self.assertions]
        answer = subprocess.run(["z3", "-in"], input="\n".join(query), text=True,
                                capture_output=True).stdout.splitlines()
        if answer[:1] == ["unsat"]:
            return []
        if answer[:1] != ["sat"] or "false" not in answer:
            raise RuntimeError(f"z3 answered {answer[:3]}")
        return [place for place, value in zip(self.assertions.values(), answer[1:])
                if value == "false"]

    def broken_from_the_start(self, cycles):
        return self.broken(cycles, "|_i@0|")

    def broken_by_induction(self, depth):
        """Empty if the assertions hold in the first `depth` cycles, and after any such stretch."""
        for cycles in range(1, depth + 1):
            if broken := self.broken_from_the_start(cycles):
                return broken
        return self.broken(depth + 1, " ".join(f"|_a@{cycle}|" for cycle in range(depth)))
