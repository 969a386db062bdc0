"""What a graph is made from: triples gathered as N-Triples, ready for one bulk load."""

import hashlib
import math
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Protocol
from weakref import finalize

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, Store, parse

from kg.vocabulary import XSD

Node = NamedNode | BlankNode
Value = Node | Literal | str | bool | int | float | datetime

# A bulk load leaves files of its own, which pile up and slow every later opening of the store.
BULK_BYTES = 1 << 19

_MEMORY_BYTES = 8 << 20
_PENDING_LINES = 20_000


class GraphContent(Protocol):
    """Anything that can fill a named graph, on disk or in a throw-away store."""

    def load_into(self, store: Store, graph: NamedNode) -> None: ...


def loader(store: Store, size: int) -> Callable[..., None]:
    """The way to load so many bytes of RDF."""
    return store.bulk_load if size > BULK_BYTES else store.load


def as_term(value: Value) -> Node | Literal:
    """A Python value as an RDF term. A `str` is always a plain literal, never an IRI."""
    if isinstance(value, NamedNode | BlankNode | Literal):
        return value
    if isinstance(value, datetime):
        return Literal(value.isoformat(), datatype=XSD.dateTime)
    return Literal(value)


class Triples:
    """An append-only set of triples that spills to a temporary file when it grows large.

    >>> from kg.vocabulary import OM, RDFS
    >>> triples = Triples()
    >>> triples.describe(OM.Run, {RDFS.label: "run", RDFS.comment: None})
    >>> [quad.object.value for quad in triples]
    ['run']
    """

    def __init__(self, bytes_in_flight: int = 256 << 20, loaders: int = 2) -> None:
        """Loading takes several times `bytes_in_flight` of memory; less makes more files."""
        self._file = SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115
        finalize(self, self._file.close)
        self._bytes_in_flight = bytes_in_flight
        self._loaders = loaders
        self._size = 0
        self._may_have_blank_nodes = False
        self._pending: list[str] = []

    def add(self, subject: Node, predicate: NamedNode, value: Value) -> None:
        self._pending.append(f"{subject} {predicate} {as_term(value)} .\n")
        if len(self._pending) >= _PENDING_LINES:
            self.write(b"")

    def describe(self, subject: Node, properties: Mapping[NamedNode, Value | None]) -> None:
        """Add a triple for each property whose value is not `None`."""
        for predicate, value in properties.items():
            if value is not None:
                self.add(subject, predicate, value)

    def write(self, ntriples: bytes) -> None:
        """Add whole lines of N-Triples. IRIs in them are not checked again."""
        self._file.seek(0, 2)
        for chunk in ("".join(self._pending).encode(), ntriples):
            self._size += self._file.write(chunk)
            self._may_have_blank_nodes |= b"_:" in chunk
        self._pending.clear()

    def digest(self) -> str:
        return hashlib.file_digest(self._rewound(), "sha256").hexdigest()

    def load_into(self, store: Store, graph: NamedNode) -> None:
        """Oxigraph gives a second core work only after a million triples, so this splits them."""
        file = self._rewound()
        load = partial(
            loader(store, self._size),
            format=RdfFormat.N_TRIPLES,
            to_graph=graph,
            lenient=True,
        )
        if self._size <= 2 * BULK_BYTES or self._may_have_blank_nodes:  # each load renames those
            load(file)
            return
        batches = self._loaders * math.ceil(self._size / self._bytes_in_flight)
        reading = Lock()

        def load_next(_: int) -> None:
            with reading:
                batch = file.read(self._size // batches + 1) + file.readline()
            load(batch)

        with ThreadPoolExecutor(self._loaders) as loaders:
            # Only this thread can reuse the memory that it has freed.
            each = loaders.map if self._loaders > 1 else map
            list(each(load_next, range(batches)))

    def __iter__(self) -> Iterator[Quad]:
        yield from parse(self._rewound(), RdfFormat.N_TRIPLES, lenient=True)

    def _rewound(self) -> "SpooledTemporaryFile[bytes]":
        self.write(b"")
        self._file.seek(0)
        return self._file
