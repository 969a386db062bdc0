"""docs/commands.md, as the code gives it. Running this module refreshes the page."""

import re

from ontomine import helptext
from ontomine.commands import Command
from tests.docs.pages import ROOT

PAGE = ROOT / "docs" / "commands.md"
MARK = "<!-- The rest is written by `python -m tests.docs.command_reference`. -->\n"


def expected():
    lines = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK]
    for heading, purposes in helptext.purposes().items():
        lines.append(f"## {heading}\n")
        for name in purposes:
            lines += _section(Command.named(name))
    return "\n".join(lines)


def _section(command):
    yield f"### {command.name}\n\n`{helptext.usage(command)}`\n"
    yield from (f"{_escaped(paragraph)}\n" for paragraph in helptext.paragraphs(command))
    rows = [
        f"| `{typed}` | {_escaped(meaning)} |"
        for typed, meaning in helptext.meanings(command, common=False).items()
    ]
    if rows:
        rows = [re.sub(r"(?<=\S)\|(?=\S)", r"\\|", row) for row in rows]
        yield "\n".join(["| Argument or flag | Meaning |", "| --- | --- |", *rows, ""])


def _escaped(text):
    return re.sub(r"(`[^`]*`)|[<*$]", lambda found: found[1] or f"\\{found[0]}", text)


if __name__ == "__main__":
    PAGE.write_text(expected(), encoding="utf-8")
