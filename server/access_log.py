"""A line a request on standard error: time, client, request, status, bytes and milliseconds."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_LONGEST_TARGET = 1000
_WAITING_LINES = 10_000
_FLUSH_SECONDS = 0.2


class AccessLog:
    """A thread of its own writes, so a stalled terminal or pipe loses lines and no requests."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._lines: deque[str] = deque(maxlen=_WAITING_LINES)
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        began = time.monotonic()

        def start_and_note(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            self._lines.append(_line(environ, status, headers, time.monotonic() - began))
            return start(status, headers, *error)

        return self._app(environ, start_and_note)

    def _write(self) -> None:
        while not self._closed.is_set() or self._lines:
            self._closed.wait(_FLUSH_SECONDS)
            lines = [self._lines.popleft() for _ in range(len(self._lines))]
            if lines:
                with suppress(OSError):
                    os.write(2, "".join(lines).encode())

    def close(self) -> None:
        self._closed.set()
        self._writer.join(timeout=1)


def _line(
    environ: WSGIEnvironment, status: str, headers: list[tuple[str, str]], seconds: float
) -> str:
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    client = ascii(environ["REMOTE_ADDR"])[1:-1]  # a proxy passes on what it was sent
    request = f"{environ['REQUEST_METHOD']} {environ['REQUEST_URI'][:_LONGEST_TARGET]}"
    size = dict(headers).get("Content-Length", "-")
    return f"{now} {client} {request!a} {status[:3]} {size} {seconds * 1000:.1f}\n"
