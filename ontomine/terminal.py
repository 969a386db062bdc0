"""Data goes to standard output; progress, warnings and errors go to standard error."""

import json
import logging
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kg.progress import Task, log, watched

if TYPE_CHECKING:
    from kg.reporting import Report

_ERASE_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_LOG_LINES = 5


class _StandardError(logging.Handler):
    """Warnings, and under them one line of progress: redrawn on a terminal, logged elsewhere."""

    def __init__(self) -> None:
        super().__init__()
        self._drawn = False
        self._last_logged = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        self.show(None)
        print(_printable(record.getMessage()), file=sys.stderr, flush=True)

    def show(self, task: Task | None) -> None:
        if self._drawn:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
            self._drawn = False
        if task is None:
            return
        if sys.stderr.isatty():
            line = _printable(str(task))[: shutil.get_terminal_size().columns - 1]
            print(line, end="", file=sys.stderr, flush=True)
            self._drawn = True
        elif time.monotonic() - self._last_logged >= _SECONDS_BETWEEN_LOG_LINES:
            print(_printable(str(task)), file=sys.stderr, flush=True)
            self._last_logged = time.monotonic()


_standard_error = _StandardError()


@contextmanager
def showing_progress() -> Iterator[None]:
    log.addHandler(_standard_error)
    log.setLevel(logging.INFO)
    try:
        with watched(_standard_error.show):
            yield
    finally:
        log.removeHandler(_standard_error)


def clear_progress() -> None:
    _standard_error.show(None)


def print_report(report: "Report", *, as_json: bool) -> None:
    clear_progress()
    if as_json:
        print(json.dumps(report.summary(), indent=2, ensure_ascii=False))
        return
    for block in report.render():
        if isinstance(block, str) or not sys.stdout.isatty() or "\x1b" in block.plain:
            print(_printable(str(block)))
        else:
            from rich.console import Console

            Console().print(block, soft_wrap=True)


def print_error(message: str) -> None:
    print(f"Error: {_printable(message)}", file=sys.stderr)


def _printable(text: str) -> str:
    from kg.reporting import printable

    return printable(text)
