"""man_pages.py BANYAN BANYAN_SCENE FOLDER: writes the programs' man pages from their own --help."""
import os
import re
import subprocess
import sys
import time
from pathlib import Path


def output(program: str, *words: str) -> str:
    return subprocess.check_output([program, *words], text=True)


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"(?m)^\.", r"\\&.", text)


def paragraphs(text: str) -> str:
    """Indented lines are examples or tables, and stay as they are."""
    text = re.sub(r"(?m)(^  .*\n)+", r".IP\n.EX\n\g<0>.EE\n.PP\n", escaped(text.strip("\n")) + "\n")
    text = re.sub(r"(?m)^  ", "", text).replace("\n\n", "\n.PP\n")
    return re.sub(r"(\.PP\n)+(?=\.[IP]P\n|\Z)", "", text)


def options(text: str) -> str:
    return "".join(f".TP\n\\fB{escaped(option)}\\fR\n{escaped(meaning)}\n"
                   for option, meaning in re.findall(r"(?m)^  (-.*?)\s{2,}(.*)", text))


def usage_and_rest(text: str) -> tuple[str, str]:
    usage, rest = text.removeprefix("Usage: ").split("\n\n", 1)
    return escaped(usage), rest


def opening(name: str, version: str, summary: str, usage: str) -> str:
    seconds = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))
    date = time.strftime("%Y-%m-%d", time.gmtime(seconds))
    return (f'.TH {name.upper()} 1 {date} "{version}" "User Commands"\n.nh\n.ad l\n'
            f".SH NAME\n{name} \\- {summary}\n.SH SYNOPSIS\n{usage}\n.SH DESCRIPTION\n")


def command_section(banyan: str, command: str) -> str:
    usage, rest = usage_and_rest(output(banyan, *command.split(), "--help"))
    details, listed = rest.split("\nOptions:\n")
    return f".SS {usage}\n{paragraphs(details)}{options(listed)}"


def banyan_page(banyan: str, version: str) -> str:
    usage, rest = usage_and_rest(output(banyan, "--help"))
    description, listed, ending = rest.split("\n\n")
    commands = re.findall(r"(?m)^  (\S+(?: \S+)?)  ", listed)
    return (opening("banyan", version, "simulate a partitionable parallel computer", usage)
            + paragraphs(f"{description}\n\n{ending}") + ".SH COMMANDS\n"
            + "".join(command_section(banyan, command) for command in commands)
            + (Path(__file__).parent / "man_page_end.1").read_text())


def scene_page(scene: str, version: str) -> str:
    usage, rest = usage_and_rest(output(scene, "--help"))
    description, listed = rest.split("\n\n")
    return (opening("banyan-scene", version, "make a scene for banyan to recognise", usage)
            + paragraphs(description) + ".SH OPTIONS\n" + options(listed)
            + ".SH SEE ALSO\n.BR banyan (1)\n")


def main(banyan: str, scene: str, folder: str) -> None:
    version = output(banyan, "--version").strip()
    Path(folder, "banyan.1").write_text(banyan_page(banyan, version))
    Path(folder, "banyan-scene.1").write_text(scene_page(scene, version))


if __name__ == "__main__":
    main(*sys.argv[1:])
