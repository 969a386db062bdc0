"""Keeps the default graph a true merge, in which a triple that two entries share counts once.

Oxigraph's union of graphs repeats such a triple, and a second copy of everything would slow each
load by half. So entries that share no triple join the union as they are. Where two do share one,
the smaller is *copied* instead: it leaves the union, and Oxigraph's own default graph gets those of
its triples that the union lacks.
"""

from collections.abc import Iterable
from typing import cast

from pyoxigraph import DefaultGraph, NamedNode, Quad, QueryTriples, Store, Triple

from kg.store.catalogue import Catalogue, Entry

# Most subjects are in one graph only, so they are ruled out before any triple is looked up.
# The LIMIT stops Oxigraph from moving the filter inside, where it would run once a triple.
_SHARED = """CONSTRUCT { ?s ?p ?o } WHERE {
  { { SELECT DISTINCT ?s { ?s ?any ?thing } LIMIT 9007199254740992 }
    FILTER EXISTS { OTHER { ?s ?some ?value } } }
  LATERAL { ?s ?p ?o FILTER EXISTS { OTHER { ?s ?p ?o } } }
}"""


def shared_triples(store: Store, catalogue: Catalogue, entry: Entry) -> set[Triple]:
    """The entry's triples that another graph has too, at a cost that follows the smaller side."""
    graph = catalogue.graph(entry)
    others = [other for other in catalogue if other.name != entry.name]
    if entry.triples <= sum(other.triples for other in others):
        return _shared(store, graph, f"FILTER (!sameTerm(?g, {graph})) GRAPH ?g")
    return set().union(
        *(_shared(store, catalogue.graph(each), f"GRAPH {graph}") for each in others)
    )


def _shared(store: Store, scanned: NamedNode, other: str) -> set[Triple]:
    found = store.query(_SHARED.replace("OTHER", other), default_graph=scanned)
    return set(cast(QueryTriples, found))


def settle(store: Store, catalogue: Catalogue, triples: Iterable[Triple]) -> list[Entry]:
    """Put things right for triples that an entry gained or lost. Gives the entries now copied."""
    entries = {catalogue.graph(entry): entry for entry in catalogue}
    holders = {
        triple: [
            quad.graph_name
            for quad in store.quads_for_pattern(triple.subject, triple.predicate, triple.object)
            if quad.graph_name in entries
        ]
        for triple in triples
    }
    united = {graph for graph, entry in entries.items() if not entry.copied}
    copied = []
    for graphs in holders.values():
        rivals = sorted(united.intersection(graphs), key=lambda it: (entries[it].triples, it.value))
        for graph in rivals[:-1]:
            united.remove(graph)
            copied.append(entries[graph])
            store.update(f"ADD {graph} TO DEFAULT")
    for triple, graphs in holders.items():
        quad = Quad(triple.subject, triple.predicate, triple.object, DefaultGraph())
        if graphs and united.isdisjoint(graphs):
            store.add(quad)
        else:
            store.remove(quad)
    return copied


def withdraw_copy(store: Store, graph: NamedNode) -> None:
    """Remove a copied graph from Oxigraph's default graph. What it shared needs settling."""
    store.update(f"DELETE {{ ?s ?p ?o }} WHERE {{ GRAPH {graph} {{ ?s ?p ?o }} }}")
