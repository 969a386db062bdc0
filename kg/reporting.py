"""How results present themselves: a summary for programs, and lines for people."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal
from unicodedata import combining, east_asian_width

Colour = Literal["red", "green", "yellow", "magenta"]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST_PADDING = 70
_LINES_IN_A_REPR = 60


class Report(ABC):
    """What every operation returns. It prints as the command does, and its repr is the start."""

    def __init_subclass__(cls) -> None:
        if "__repr__" not in vars(cls):  # or `@dataclass` adds one that spells out every array
            cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """What `--format json` prints: plain values only, and no NaN."""

    @abstractmethod
    def render(self) -> Iterable[str]:
        """What the command line prints. No text is ever read as markup."""

    @property
    def exit_status(self) -> int:
        return 0

    def __str__(self) -> str:
        return "\n".join(printable(str(block)) for block in self.render())

    def __repr__(self) -> str:
        lines = str(self).splitlines() or [f"<{type(self).__name__}>"]
        if (hidden := len(lines) - _LINES_IN_A_REPR) > 0:
            lines[_LINES_IN_A_REPR:] = [f"… {counted(hidden, 'more line')}, which print() shows"]
        return "\n".join(lines)


class Highlighted(str):
    """A line whose `head` a terminal shows in bold and in colour."""

    head: str
    colour: Colour

    def __new__(cls, head: str, colour: Colour, rest: str = "") -> "Highlighted":
        line = super().__new__(cls, head + rest)
        line.head, line.colour = head, colour
        return line


def printable(text: str) -> str:
    """The text with the characters that would steer a terminal spelt out."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """
    >>> counted(1, "path"), counted(1200, "class", "classes")
    ('1 path', '1,200 classes')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns, with numbers to the right.

    >>> print(table(["state", "share"], [["MOVE", 0.25], ["EDIT_ADD", None]]))
    state     share
    ────────  ─────
    MOVE       0.25
    EDIT_ADD
    """
    columns = []
    for header, *values in zip(headers, *rows, strict=True):
        # Four digits alone may be a year.
        grouped = any(type(value) is int and abs(value) >= 10_000 for value in values)
        cells = [header, *(_cell(value, grouped) for value in values)]
        width = min(max(map(_width, cells)), _WIDEST_PADDING)
        cells.insert(1, "─" * width)
        padded = [(cell, " " * (width - _width(cell))) for cell in cells]
        numeric = any(type(value) in (int, float) for value in values)
        columns.append([gap + cell if numeric else cell + gap for cell, gap in padded])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _width(text: str) -> int:
    """How many of a terminal's cells the text takes.

    >>> _width("bus"), _width("バス")
    (3, 4)
    """
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text if not combining(letter))


def _cell(value: object, grouped: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:,.1f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"
    if type(value) is int:
        return f"{value:,}" if grouped else str(value)
    return printable(str(value)).replace("\n", r"\n").replace("\t", " ")
