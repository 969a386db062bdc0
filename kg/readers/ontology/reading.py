"""An ontology file and its imports as one input of the store."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from operator import attrgetter

from pyoxigraph import NamedNode, RdfFormat, Store, serialize

from kg.minting import Minter
from kg.owl.to_triples import TripleWriter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.ontology.archive import archived
from kg.readers.ontology.document import collector_paused, known_syntax, open_document
from kg.readers.ontology.imports import Closure, find_closure, parse_together
from kg.readers.ontology.locating import CATALOG
from kg.readers.ontology.rdf import RdfText, consume
from kg.readers.ontology.syntax import RDF_SYNTAXES, TITLES
from kg.readers.source import Source
from kg.triples import load_batches, loader

_BATCH_BYTES = 32 << 20


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    closure = find_closure(source, fetch_imports=options.fetch_imports)
    imported = closure.sources[1:]
    digests = [hashlib.sha256(each.data).hexdigest() for each in imported]
    return Reading(
        kind="ontology",
        format=TITLES[known_syntax(source)],
        content=_Content(closure),
        counts={"imports": len(imported), "missing_imports": len(closure.missing)},
        notes=(_about_missing(closure.missing),) if closure.missing else (),
        depends_on=" ".join([*digests, *closure.missing]),
        attachments=archived(closure),
    )


def _about_missing(iris: Sequence[str]) -> str:
    remedy = f"Put the files beside this one, name them in {CATALOG}, or use --fetch-imports."
    if len(iris) == 1:
        return f"The import {iris[0]} is missing. {remedy}"
    return f"{len(iris)} imports are missing. {remedy} They are {', '.join(iris)}"


@dataclass(frozen=True)
class _Content:
    """RDF goes in as it is, and the other syntaxes as the triples of their axioms."""

    closure: Closure

    def load_into(self, store: Store, graph: NamedNode) -> None:
        for source, chunks in zip(self.closure.sources, translations(self.closure), strict=True):
            if chunks is None:
                consume(source, partial(_load_rdf, store, graph))
            else:
                with collector_paused():
                    load_batches(store, graph, _batches(chunks))


def translations(closure: Closure) -> Iterator[Iterator[bytes] | None]:
    """For each file, the N-Triples of its axioms, or `None` if it is RDF already."""
    syntaxes = [known_syntax(source) for source in closure.sources]
    # Manchester syntax needs to know what the other files declare. The rest can be streamed.
    parsed = parse_together(closure.sources) if "manchester" in syntaxes else []
    for number, syntax in enumerate(syntaxes):
        if syntax in RDF_SYNTAXES:
            yield None
        elif parsed:
            yield TripleWriter().document(parsed[number], parsed[number].axioms)
        else:
            yield TripleWriter().document(*open_document(closure.sources[number]))


def _load_rdf(store: Store, graph: NamedNode, text: RdfText) -> None:
    if text.format.supports_datasets:  # Its named graphs must not become graphs of the store.
        triples = serialize(map(attrgetter("triple"), text.parse()), format=RdfFormat.N_TRIPLES)
        load_batches(store, graph, _halves(triples or b""))
    else:
        load = loader(store, len(text.data))
        load(text.data, text.format, base_iri=text.base_iri, to_graph=graph)


def _halves(triples: bytes) -> Iterator[bytes]:
    """The lines that may hold a blank node, and the rest."""
    yield b"".join(line for line in BytesIO(triples) if b"_:" in line)
    yield b"".join(line for line in BytesIO(triples) if b"_:" not in line)


def _batches(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The only blank nodes that chunks share are anonymous individuals: those go last."""
    batch: list[bytes] = []
    last: list[bytes] = []
    for chunk in chunks:
        (last if b"_:i" in chunk else batch).append(chunk)
        if sum(map(len, batch)) >= _BATCH_BYTES:
            yield b"".join(batch)
            batch.clear()
    yield b"".join(batch + last)
