"""The catalogue as RDF (PROV-O, VoID, Dublin Core), in a named graph of its own."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from pyoxigraph import Literal, NamedNode, Quad, Store

from kg.minting import Minter
from kg.store.catalogue import Catalogue, Entry
from kg.triples import Value, as_term
from kg.vocabulary import DCTERMS, OM, PROV, RDF, VOID


def catalogue_graph(base: str) -> NamedNode:
    return NamedNode(f"{base}catalogue")


def entry_quads(base: str, entry: Entry) -> Iterator[Quad]:
    graph = catalogue_graph(base)
    for subject, predicate, value in _statements(Minter(base, entry.name), entry):
        if value is not None:
            yield Quad(subject, predicate, as_term(value), graph)


def _statements(mint: Minter, entry: Entry) -> Iterator[tuple[NamedNode, NamedNode, Value | None]]:
    this = mint()
    yield this, RDF.type, VOID.Dataset
    yield this, RDF.type, OM.Run if entry.role == "run" else OM.Input
    yield this, DCTERMS.identifier, entry.name
    yield this, DCTERMS.source, entry.source
    yield this, OM.kind, entry.kind
    yield this, OM.contentHash, entry.digest
    yield this, OM.options, Literal(json.dumps(entry.options), datatype=RDF.JSON)
    yield this, OM.summary, Literal(json.dumps(entry.summary), datatype=RDF.JSON)
    yield this, OM.curates, entry.curates
    yield this, OM.copiedToDefaultGraph, entry.copied or None
    yield this, OM.writeNumber, entry.position
    yield this, VOID.triples, entry.triples
    yield this, PROV.generatedAtTime, entry.time
    for note in entry.notes:
        yield this, OM.notice, note
    for part in entry.parts:
        yield this, VOID.subset, mint("part", part)
        yield mint("part", part), DCTERMS.identifier, part
    for name, state in entry.inputs.items():
        derivation, used = mint("derivation", name), Minter(mint.base, name)()
        yield this, PROV.wasDerivedFrom, used
        yield this, PROV.qualifiedDerivation, derivation
        yield derivation, PROV.entity, used
        yield derivation, DCTERMS.identifier, name
        yield derivation, OM.contentHash, state


def read_catalogue(store: Store, base: str) -> Catalogue:
    values: defaultdict[tuple[str, NamedNode], list[str]] = defaultdict(list)
    for subject, predicate, value, _ in store.quads_for_pattern(
        None, None, None, catalogue_graph(base)
    ):
        values[subject.value, predicate].append(value.value)

    def one(subject: str, predicate: NamedNode) -> str:
        return values[subject, predicate][0]

    def entry(this: str) -> Entry:
        return Entry(
            name=one(this, DCTERMS.identifier),
            kind=one(this, OM.kind),
            role="run" if OM.Run.value in values[this, RDF.type] else "input",
            digest=one(this, OM.contentHash),
            source=min(values[this, DCTERMS.source], default=None),
            options=json.loads(one(this, OM.options)),
            summary=json.loads(one(this, OM.summary)),
            notes=tuple(sorted(values[this, OM.notice])),
            inputs={
                one(derivation, DCTERMS.identifier): one(derivation, OM.contentHash)
                for derivation in sorted(values[this, PROV.qualifiedDerivation])
            },
            curates=min(values[this, OM.curates], default=None),
            parts=tuple(
                sorted(one(part, DCTERMS.identifier) for part in values[this, VOID.subset])
            ),
            triples=int(one(this, VOID.triples)),
            copied=bool(values[this, OM.copiedToDefaultGraph]),
            position=int(one(this, OM.writeNumber)),
            time=datetime.fromisoformat(one(this, PROV.generatedAtTime)),
        )

    datasets = [subject for subject, predicate in values if predicate == OM.kind]
    return Catalogue(base, map(entry, datasets))
