"""An ontology file and its imports as one input of the store."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from pyoxigraph import NamedNode, RdfFormat, Store, serialize

from kg.minting import Minter
from kg.owl.model import Axiom
from kg.owl.ontology import Ontology
from kg.owl.to_triples import TripleWriter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.ontology.archive import archived
from kg.readers.ontology.document import collector_paused, known_syntax, open_document
from kg.readers.ontology.imports import Closure, find_closure, parse_together
from kg.readers.ontology.locating import CATALOG
from kg.readers.ontology.rdf import RdfText, consume
from kg.readers.ontology.syntax import RDF_SYNTAXES, TITLES
from kg.readers.source import Source
from kg.triples import BULK_BYTES, Triples


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    closure = find_closure(source, fetch_imports=options.fetch_imports)
    imported = closure.sources[1:]
    digests = [hashlib.sha256(each.data).hexdigest() for each in imported]
    return Reading(
        kind="ontology",
        format=TITLES[known_syntax(source)],
        content=_Content(closure),
        counts={"imports": len(imported), "missing_imports": len(closure.missing)},
        notes=tuple(
            f"The import {iri} is missing. Put its file beside this one, "
            f"name it in {CATALOG}, or use --fetch-imports."
            for iri in closure.missing
        ),
        depends_on=" ".join([*digests, *closure.missing]),
        attachments=archived(closure),
    )


@dataclass(frozen=True)
class _Content:
    """RDF goes in as it is, and the other syntaxes as the triples of their axioms."""

    closure: Closure

    def load_into(self, store: Store, graph: NamedNode) -> None:
        sources = self.closure.sources
        syntaxes = [known_syntax(source) for source in sources]
        parsed = parse_together(sources) if "manchester" in syntaxes else []
        for number, (source, syntax) in enumerate(zip(sources, syntaxes, strict=True)):
            if syntax in RDF_SYNTAXES:
                consume(source, partial(_load_rdf, store, graph))
            elif parsed:
                _load_axioms(store, graph, parsed[number], parsed[number].axioms)
            else:
                _load_axioms(store, graph, *open_document(source))


def _load_rdf(store: Store, graph: NamedNode, text: RdfText) -> None:
    data, format = text.data, text.format
    if format.supports_datasets:  # Its named graphs must not become graphs of the store.
        format = RdfFormat.N_TRIPLES
        data = serialize(map(attrgetter("triple"), text.parse()), format=format) or b""
    load = store.bulk_load if len(data) > BULK_BYTES else store.load
    load(data, format, base_iri=text.base_iri, to_graph=graph, lenient=data is not text.data)


def _load_axioms(store: Store, graph: NamedNode, header: Ontology, axioms: Iterable[Axiom]) -> None:
    triples = Triples()
    with collector_paused():
        for chunk in TripleWriter().document(header, axioms):
            triples.write(chunk)
    triples.load_into(store, graph)
