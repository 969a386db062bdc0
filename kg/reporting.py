"""How results present themselves: a summary for programs, and lines for people."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST_PADDING = 70


class Report(ABC):
    """What every operation returns."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """What `--format json` prints: plain values only, and no NaN."""

    @abstractmethod
    def render(self) -> Iterable[str | Text]:
        """What the command line prints. No text is ever read as markup."""

    @property
    def exit_status(self) -> int:
        return 0

    def __str__(self) -> str:
        return "\n".join(printable(str(block)) for block in self.render())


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
        cells = [header, *map(_cell, values)]
        width = min(max(map(cell_len, cells)), _WIDEST_PADDING)
        cells.insert(1, "─" * width)
        padded = [(cell, " " * (width - cell_len(cell))) for cell in cells]
        numeric = any(type(value) in (int, float) for value in values)
        columns.append([gap + cell if numeric else cell + gap for cell, gap in padded])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:,.1f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"
    if type(value) is int:
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    return printable(str(value)).replace("\n", r"\n").replace("\t", " ")
