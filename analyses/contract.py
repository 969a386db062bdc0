"""The shape that every analysis has."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from kg.columns import Columns, pull
from kg.minting import Minter
from kg.reporting import Report
from kg.sparql.binding import Argument
from kg.store import Entry, Location, Snapshot
from kg.triples import Triples
from queries import Query


@dataclass(frozen=True)
class RunOptions:
    """Each analysis extends this with keyword-only fields, and documents those, `input` and
    `name` under `Args:`. The command line, the API and the provenance record all follow it."""

    input: str | None = None
    _: KW_ONLY
    name: str | None = None
    store: Location = None
    endpoint: str | None = None
    publish: str | None = None


@dataclass
class Context:
    """What an analysis sees of the store. Whatever it pulls becomes an input of the run."""

    snapshot: Snapshot
    input: Entry
    run: str
    inputs: dict[str, str] = field(default_factory=dict)

    def pull(self, query: str | Path | Query, /, **arguments: Argument | None) -> Columns:
        """The query reads the run's input, unless `input` or `run` names something else."""
        columns = pull(self.snapshot, query, **({"input": self.input.name} | arguments))
        for entry in columns.entries:
            self.depend_on(entry)
        return columns

    def depend_on(self, entry: Entry) -> None:
        # Curation counts in the state of its input, unless it is what is being analysed.
        if entry == self.input or (entry.curates is None and entry.name != self.run):
            self.inputs[entry.name] = self.snapshot.catalogue.state(entry)

    @property
    def mint(self) -> Minter:
        return self.snapshot.catalogue.mint(self.run)


@dataclass(frozen=True)
class Description:
    """A result as RDF. `parts` are further graphs, which stay out of the default graph."""

    triples: Triples
    parts: Mapping[str, Triples] = field(default_factory=dict)
    attachments: Mapping[str, bytes] = field(default_factory=dict)


Options = TypeVar("Options", bound=RunOptions)
Result = TypeVar("Result", bound=Report)


@dataclass(frozen=True)
class Analysis(Generic[Options, Result]):
    kind: str
    reads: tuple[str, ...]  # the kind of input it is meant for, then any others it can take
    options: type[Options]
    compute: Callable[[Context, Options], Result]  # pull, then maths
    describe: Callable[[Result, Minter], Description]
