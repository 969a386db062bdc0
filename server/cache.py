"""Recent answers. A generation never changes, so an answer from one never goes out of date."""

import re
from collections import OrderedDict
from hashlib import blake2b
from io import BytesIO
from threading import Lock

from kg.sparql.job import Form, Job
from kg.sparql.pool import Answer
from kg.store import Snapshot

# These may also match a name or a string, which only costs a query its place in the cache.
_CHANCE = re.compile(r"(?:now|rand|uuid|bnode)\s*[(#]")
_ENTRY_OVERHEAD_BYTES = 300


def fingerprint(snapshot: Snapshot, job: Job) -> str | None:
    """Equal fingerprints mean equal answers. `None` where the answer may differ each time."""
    text = job.text.lower()
    if _CHANCE.search(text) or (job.service_hosts and "service" in text):
        return None
    return blake2b(repr((snapshot.pointer, job)).encode(), digest_size=16).hexdigest()


class Cache:
    """Drops the least recently used answers once they pass `size` bytes in all."""

    def __init__(self, size: int) -> None:
        self._largest = size // 8
        self._free = size
        self._answers: OrderedDict[str | None, tuple[Form, bytes]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str | None) -> Answer | None:
        with self._lock:
            if key not in self._answers:
                return None
            self._answers.move_to_end(key)
            form, data = self._answers[key]
        return Answer(form, BytesIO(data), len(data))

    def keep(self, key: str | None, answer: Answer) -> None:
        if key is None or answer.size > self._largest:
            return
        data = answer.body.read()
        answer.body.seek(0)
        with self._lock:
            if key not in self._answers:
                self._answers[key] = answer.form, data
                self._free -= len(data) + _ENTRY_OVERHEAD_BYTES
            while self._free < 0:
                _, (_, dropped) = self._answers.popitem(last=False)
                self._free += len(dropped) + _ENTRY_OVERHEAD_BYTES
