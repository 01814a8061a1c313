"""Finds every small fault that could be planted in the RTL, and plants any number at once.

A planted fault acts only while its byte of bh_marks (marks.c) is set, so one build holds them all.
Faults lie in assignments, in conditions and in what is wired to an input. What has to be constant
(parameters, widths, loop bounds, generate conditions, functions that return int) holds none.
"""
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

TOKEN = re.compile(r"""//[^\n]* | /\*.*?\*/ | \(\*.*?\*\) | "[^"]*" | (?P<code>
    \d*'s?[bdh][0-9a-fA-F_]+ | '[01] | [$\w]+(?:::\w+)? | >>> | [<>=!]= | && | \|\| | << | >> |
    [+-]: | \S)""", re.S | re.X)
LITERAL = re.compile(r"(\d*'s?([bdh]))?([0-9][0-9_]*|(?<=h)[0-9a-fA-F_]+)")
BINARY = {"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "+": "-", "-": "+",
          "*": "+", "/": "%", "%": "/", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|",
          "<<": ">>", ">>": "<<", ">>>": ">>"}
UNARY = {"!": "", "~": "", "-": "", "&": "|", "|": "&", "^": "|"}
NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass(frozen=True)
class Site:
    """A procedural assignment, or an expression."""
    path: Path
    start: int
    end: int
    is_statement: bool


@dataclass(frozen=True)
class Fault:
    site: Site
    line: int
    column: int
    change: str
    text: str  # What stands in for the site's.

    def __str__(self) -> str:
        return f"{self.site.path.name}:{self.line}:{self.column}: {self.change}"


def other_literal(word: str) -> str | None:
    if word in ("'0", "'1"):
        return "'1" if word == "'0" else "'0"
    literal = LITERAL.fullmatch(word)
    if not literal:
        return None
    base, letter = {"b": (2, "b"), "h": (16, "x")}.get(literal[2], (10, "d"))
    return (literal[1] or "") + format(int(literal[3], base) ^ 1, letter)


class Source:
    """One file as a list of words."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text()
        self.tokens = [token for token in TOKEN.finditer(self.text) if token["code"]]
        self.words = [token[0] for token in self.tokens]

    def partner(self, at: int) -> int:
        """The bracket that closes or opens the one given."""
        step = depth = NESTING[self.words[at]]
        while depth:
            at += step
            depth += NESTING.get(self.words[at], 0)
        return at

    def start_of_target(self, equals: int) -> int:
        at = equals - 1
        while self.words[at] == "]" or self.words[at - 1] == ".":
            at = self.partner(at) - 1 if self.words[at] == "]" else at - 2
        return self.partner(at) if self.words[at] == "}" else at

    def constants(self, first: int, end: int) -> set[int]:
        """The words that give the bounds of a part, a width or a count of copies."""
        found: set[int] = set()
        for at in range(first, end):
            if self.words[at] == "'":
                found.add(at - 1)
            elif self.words[at] == "{" and re.fullmatch(r"[\w:]+", self.words[at - 1]):
                found.add(at - 1)
            elif self.words[at] == "[":
                inner, close = at + 1, self.partner(at)
                while inner < close and self.words[inner] not in (":", "+:", "-:", "?"):
                    inner = (self.partner(inner) if self.words[inner] in NESTING else inner) + 1
                if self.words[inner].endswith(":"):
                    found.update(range(at if self.words[inner] == ":" else inner, close))
        return found

    def fault(self, site: Site, at: int, change: str, words: list[str]) -> Fault:
        offset = self.tokens[at].start()
        return Fault(site, self.text.count("\n", 0, offset) + 1,
                     offset - self.text.rfind("\n", 0, offset), change, " ".join(words))

    def site(self, first: int, end: int, is_statement: bool = False) -> Site:
        return Site(self.path, self.tokens[first].start(), self.tokens[end - 1].end(), is_statement)

    def in_words(self, site: Site, first: int, end: int, equals: int = -1) -> Iterator[Fault]:
        for at in sorted(set(range(first, end)) - self.constants(first, end) - {equals}):
            word = self.words[at]
            is_binary = at > first and re.search(r"[\w)\]}]$", self.words[at - 1])
            other = (BINARY if is_binary else UNARY).get(word, other_literal(word))
            if other is not None:
                yield self.fault(site, at, f"{word} becomes {other or 'nothing'}",
                                 [*self.words[first:at], other, *self.words[at + 1:end]])

    def in_value(self, site: Site, first: int, end: int, equals: int = -1) -> Iterator[Fault]:
        yield from self.in_words(site, first, end, equals)
        value = max(first, equals + 1)
        if end > value + 1 or other_literal(self.words[value]) is None:
            yield self.fault(site, value, "the value's lowest bit is inverted",
                             [*self.words[first:value], "(", *self.words[value:end], ") ^ 1'b1"])

    def in_condition(self, first: int, end: int) -> Iterator[Fault]:
        site = self.site(first, end)
        yield from self.in_words(site, first, end)
        yield self.fault(site, first, "the condition always holds", ["1'b1"])
        yield self.fault(site, first, "the condition never holds", ["1'b0"])
        yield self.fault(site, first, "the condition is inverted",
                         ["!(", *self.words[first:end], ")"])

    def in_assignment(self, equals: int) -> Iterator[Fault]:
        first, end = self.start_of_target(equals), self.words.index(";", equals)
        if self.words[first - 1] == "assign":
            yield from self.in_value(self.site(equals + 1, end), equals + 1, end)
        else:
            site = self.site(first, end + 1, is_statement=True)
            yield from self.in_value(site, first, end, equals)
            yield self.fault(site, first, "the assignment is left out", [])

    def faults(self) -> Iterator[Fault]:
        at = 0
        while at < len(self.words):
            word, ahead = self.words[at], self.words[at + 1:at + 3]
            if word in ("localparam", "parameter", "typedef"):
                at = self.words.index(";", at)
            elif word == "function" and ahead == ["automatic", "int"]:
                at = self.words.index("endfunction", at)
            elif word in ("=", "<="):
                yield from self.in_assignment(at)
                at = self.words.index(";", at)
            elif word == "(":
                close = self.partner(at)
                yield from self.in_brackets(at, close)
                at = close
            at += 1

    def in_brackets(self, opening: int, close: int) -> Iterator[Fault]:
        if self.words[opening - 1] == "if":
            if not "".join(self.words[close + 1:close + 4]).startswith("begin:g_"):
                yield from self.in_condition(opening + 1, close)
        elif self.words[opening - 1].startswith("u_"):
            for at in range(opening, close):
                if re.fullmatch(r"\.\w+_i\(", "".join(self.words[at:at + 3])):
                    end = self.partner(at + 2)
                    yield from self.in_value(self.site(at + 3, end), at + 3, end)


def all_faults(rtl: Path) -> list[Fault]:
    return [fault for path in sorted(rtl.rglob("*.sv")) for fault in Source(path).faults()]


def switched(site: Site, original: str, variants: list[tuple[int, str]]) -> str:
    """The site's text, preceded by each variant under its switch. No line moves."""
    choices = ""
    for number, text in variants:
        is_on = f'$c1("({{ extern unsigned char bh_marks[]; bh_marks[{number}]; }})")'
        choices += f"if ({is_on}) {text}; else " if site.is_statement else f"{is_on} ? ({text}) : "
    return f"begin {choices}{original} end" if site.is_statement else f"({choices}({original}))"


def plant(faults: list[Fault]) -> dict[Path, str]:
    """The new text of each file that holds a fault. A fault's switch is its place in the list."""
    variants = defaultdict(list)
    for number, fault in enumerate(faults):
        variants[fault.site].append((number, fault.text))
    texts = {site.path: site.path.read_text() for site in variants}
    for site in sorted(variants, key=lambda site: -site.start):
        text = texts[site.path]
        texts[site.path] = (text[:site.start] +
                            switched(site, text[site.start:site.end], variants[site]) +
                            text[site.end:])
    return texts
