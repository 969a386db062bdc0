"""An input or run with a way to query it, for code that both the server and commands call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kg.sparql.binding import Argument
from kg.sparql.results import Results, ask
from kg.store import Entry, Snapshot


@dataclass(frozen=True)
class Subject:
    snapshot: Snapshot
    entry: Entry
    ask: Callable[..., Results]  # the server's has limits and a cache

    @classmethod
    def local(cls, snapshot: Snapshot, entry: Entry) -> "Subject":
        return cls(snapshot, entry, partial(ask, snapshot))

    def rows(self, query: str, /, **arguments: Argument) -> Results:
        """The query reads this entry, unless `input` names another."""
        return self.ask(query, **({"input": self.entry.name} | arguments))
