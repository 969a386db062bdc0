"""Keeps the default graph a true merge, in which a triple that two entries share counts once.

Oxigraph's union of graphs repeats such a triple, and a second copy of everything would slow each
load by half. So an entry joins in one of two ways. The *united* ones share no triple, and are
queried where they are. The others are *copied*: Oxigraph's own default graph holds those of their
triples that the union lacks. Of two that overlap, the smaller is copied. So are small ones, since
every look-up of a query is repeated in each graph of the union.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap

from pyoxigraph import DefaultGraph, Quad, Store, Triple

from kg.store.bulk import add_quads, select
from kg.store.catalogue import Catalogue, Entry

_ALWAYS_UNITED = 2  # entries
_SMALL_TRIPLES = 20_000
_SMALL_SHARE = 0.02  # of the store
_SCANS_A_SEEK = 5  # looking one triple up costs as much as scanning this many

# The LIMIT stops Oxigraph from moving a filter inside, where it would run once a triple.
_SUBJECTS = "{ SELECT DISTINCT ?s { ?s ?any ?thing } LIMIT 9007199254740992 }"


@dataclass(frozen=True)
class Merge:
    store: Store
    catalogue: Catalogue

    def admit(self, entry: Entry) -> list[Entry]:
        """Take in an entry that counts as united so far. Gives the entries that are now copied."""
        neighbours = self._neighbours(entry)
        rivals = [it for it in neighbours if not it.copied and self._overlap(entry, it)]
        if self._is_small(entry) or 0 < entry.triples <= sum(rival.triples for rival in rivals):
            self._copy(self._all_of(entry), entry.triples, without=rivals)
            return [entry]
        for other in neighbours:
            if other.copied:
                self.store.update(f"DELETE {{ ?s ?p ?o }} WHERE {{ {self._shared(entry, other)} }}")
        for rival in rivals:
            self._copy(self._all_of(rival), rival.triples, without=[entry])
        return rivals

    def hidden_by(self, entry: Entry) -> list[Quad]:
        """What Oxigraph's default graph must get back once this entry, and its copy, are gone."""
        if not any(other.copied for other in self.catalogue if other.name != entry.name):
            return []
        neighbours = self._neighbours(entry)
        united = [other for other in neighbours if entry.copied and not other.copied]
        return [
            quad
            for other in neighbours
            if other.copied
            for quad in self._quads(self._shared(entry, other), entry.triples, without=united)
        ]

    def settle(self, entry: Entry, triples: Iterable[Triple]) -> list[Entry]:
        """Put things right for a few triples that an entry gained or lost, as `admit` does."""
        holders = {
            triple: {quad.graph_name for quad in self.store.quads_for_pattern(*triple)}
            for triple in triples
        }
        merged = {self.catalogue.graph(each) for each in self.catalogue}
        united = {self.catalogue.graph(each) for each in self.catalogue if not each.copied}
        overlaps = any(len(graphs & united) > 1 for graphs in holders.values())
        copied = self.admit(entry) if overlaps else []
        united -= {self.catalogue.graph(each) for each in copied}
        for triple, graphs in holders.items():
            quad = Quad(triple.subject, triple.predicate, triple.object)
            if graphs & merged and not graphs & united:
                self.store.add(quad)
            elif DefaultGraph() in graphs:
                self.store.remove(quad)
        return copied

    def _is_small(self, entry: Entry) -> bool:
        united = sum(not other.copied for other in self.catalogue)
        total = sum(other.triples for other in self.catalogue)
        return united > _ALWAYS_UNITED and entry.triples < max(_SMALL_TRIPLES, _SMALL_SHARE * total)

    def _neighbours(self, entry: Entry) -> list[Entry]:
        """The entries that may share a triple with this one. Most share not even a subject."""
        others = [other for other in self.catalogue if other.name != entry.name]
        if entry.triples > sum(other.triples for other in others):
            return others  # it is cheaper to look from their side
        query = f"SELECT DISTINCT ?g {{ {_SUBJECTS} LATERAL {{ GRAPH ?g {{ ?s ?p ?o }} }} }}"
        graphs = {row["g"] for row in select(self.store, query, self.catalogue.graph(entry))}
        return [other for other in others if self.catalogue.graph(other) in graphs]

    def _overlap(self, one: Entry, other: Entry) -> bool:
        return bool(self.store.query(f"ASK {{ {self._shared(one, other)} }}"))

    def _all_of(self, entry: Entry) -> str:
        return f"GRAPH {self.catalogue.graph(entry)} {{ ?s ?p ?o }}"

    def _shared(self, *pair: Entry) -> str:
        """A pattern for the triples that both have, at a cost that follows the smaller."""
        small, large = sorted(pair, key=lambda entry: entry.triples)
        return f"""{{
            GRAPH {self.catalogue.graph(small)} {{ {_SUBJECTS} }}
            FILTER EXISTS {{ GRAPH {self.catalogue.graph(large)} {{ ?s ?some ?value }} }}
        }} LATERAL {{ {self._all_of(small)} FILTER EXISTS {{ {self._all_of(large)} }} }}"""

    def _copy(self, pattern: str, size: int, *, without: Sequence[Entry]) -> None:
        add_quads(self.store, self._quads(pattern, size, without=without))

    def _quads(self, pattern: str, size: int, *, without: Sequence[Entry]) -> Iterable[Quad]:
        """The triples of the pattern, about `size` of them, less those of some entries."""
        for entry in without:
            less = "MINUS" if entry.triples < _SCANS_A_SEEK * size else "FILTER NOT EXISTS"
            pattern += f" {less} {{ {self._all_of(entry)} }}"
        return starmap(Quad, select(self.store, f"SELECT ?s ?p ?o {{ {pattern} }}"))
