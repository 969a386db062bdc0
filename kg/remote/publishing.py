"""Sends entries to a server of the SPARQL Graph Store Protocol."""

from collections.abc import Iterator
from contextlib import closing

from pyoxigraph import NamedNode, RdfFormat, serialize

from kg.progress import task
from kg.remote.connection import Connection
from kg.store import Entry, Snapshot
from kg.store.provenance import entry_quads


def publish(snapshot: Snapshot, entry: Entry, url: str) -> list[str]:
    """Replace each graph of the entry and of its curation there. Gives the graphs' IRIs."""
    curation = snapshot.catalogue.curation(entry.name)
    sent = []
    with closing(Connection(url)) as connection, task(f"Publishing {entry.name}"):
        for each in filter(None, (curation, entry)):
            for graph, ntriples in _documents(snapshot, each):
                # N-Triples is Turtle, and every server takes Turtle.
                headers = {"Content-Type": "text/turtle"}
                connection.send("PUT", {"graph": graph.value}, content=ntriples, headers=headers)
                sent.append(graph.value)
    return sorted(set(sent))


def _documents(snapshot: Snapshot, entry: Entry) -> Iterator[tuple[NamedNode, bytes | None]]:
    """The protocol has no transactions, and `--endpoint` finds an entry by its provenance graph.
    So that is emptied first and filled last, and a broken upload is never analysed."""
    catalogue = snapshot.catalogue
    provenance = catalogue.mint(entry.name)("provenance")
    yield provenance, b"\n"
    for graph in catalogue.graphs(entry):
        yield graph, snapshot.oxigraph.dump(format=RdfFormat.N_TRIPLES, from_graph=graph) or b"\n"
    triples = (quad.triple for quad in entry_quads(catalogue.base, entry))
    yield provenance, serialize(triples, format=RdfFormat.N_TRIPLES)
