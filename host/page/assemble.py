"""Joins the page's files and Chart.js into the one template that `banyan report` fills.

Usage: assemble.py CHART_JS TEMPLATE.html
"""
import base64
import hashlib
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\}\s+from "\./(.+)";\n', re.MULTILINE)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def join_modules(name: str, seen: set[str]) -> str:
    """A module after all that it imports. They share one scope, since a page can load no file."""
    if name in seen:
        return ""
    seen.add(name)
    source = read(HERE / "script" / name)
    imported = "".join(join_modules(other, seen) for other in IMPORT.findall(source))
    own = re.sub(r"^export ", "", IMPORT.sub("", source), flags=re.MULTILINE)
    return f"{imported}\n// {name}\n{own}"


def with_licence(library: str) -> str:
    """The library's banners name its authors and the MIT licence, but lack that licence's text."""
    if "MIT License" not in library:
        sys.exit("this Chart.js has no licence notice; use its chart.min.js or chart.umd.js")
    licence = read(HERE.parents[1] / "LICENSE")
    terms = licence[licence.index("Permission is hereby granted"):]
    code = re.sub(r"^//# sourceMappingURL=.*", "", library, flags=re.MULTILINE)
    return f"/*! The MIT License, for the copyright notices in this script:\n\n{terms}*/\n{code}"


def fingerprint(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def main(chart_js: str, template: str) -> None:
    parts = {"STYLE": read(HERE / "page.css"),
             "LIBRARY": with_licence(read(Path(chart_js))),
             "SCRIPT": join_modules("main.js", set())}
    for name, text in parts.items():
        if re.search(r"</script|</style|<!--|@DATA@", text, re.IGNORECASE):
            sys.exit(f"the page's {name.lower()} holds text that would end its element")
    parts["POLICY"] = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {fingerprint(parts['STYLE'])}; "
        f"script-src {fingerprint(parts['LIBRARY'])} {fingerprint(parts['SCRIPT'])}")
    page = re.sub(r"@([A-Z]+)@", lambda mark: parts.get(mark[1], mark[0]), read(HERE / "page.html"))
    Path(template).parent.mkdir(parents=True, exist_ok=True)
    Path(template).write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
