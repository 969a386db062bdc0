"""The documents of a loaded file. Tagged resources count as documents, their tags as keywords."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyses.lattice.maths.context import FormalContext
from kg.columns import UNBOUND, pull
from kg.minting import DEFAULT_BASE, Minter
from kg.models.naming import is_iri
from kg.store import Entry, Snapshot

# For each kind of input: the queries for its documents and their keywords, and what they call them.
_QUERIES = {
    "documents": ("documents", "document-keywords", "document", "keyword"),
    "tags": ("tagged-resources", "taggings", "resource", "tag"),
}
KINDS = tuple(_QUERIES)


@dataclass(frozen=True)
class Source:
    mint: Minter
    noun: str  # the segment of the IRIs that its documents get
    ids: list[str]
    iris: list[str]
    titles: list[str | None]
    context: FormalContext

    @classmethod
    def of(cls, documents: Sequence[Iterable[str]], titles: Sequence[str] = ()) -> "Source":
        """Documents that no store holds. Their ids are their places, from "0"."""
        mint, ids = Minter(DEFAULT_BASE, "documents"), [str(n) for n in range(len(documents))]
        iris = [mint("document", id).value for id in ids]
        named: list[str | None] = [*titles] or [None] * len(ids)
        return cls(mint, "document", ids, iris, named, FormalContext.of(documents))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self.ids)}

    def iri(self, id: str) -> str:
        return id if is_iri(id) else self.mint(self.noun, id).value

    def keywords_of(self, id: str) -> set[str]:
        return set(self.context.keywords_of(self.numbers[id])) if id in self.numbers else set()


def pull_source(snapshot: Snapshot, entry: Entry) -> Source:
    listing, assigning, noun, keyword = _QUERIES[entry.kind]
    documents = pull(snapshot, listing, input=entry.name).frame().sort("id")
    pairs = pull(snapshot, assigning, input=entry.name)
    iris = documents[noun].to_list()
    numbers = {iri: number for number, iri in enumerate(iris)}
    by_code = np.array([numbers[iri] for iri in pairs[noun].labels], np.int64)
    names, used = pairs[keyword].labels, pairs[noun].codes != UNBOUND
    context = FormalContext.of_pairs(
        len(iris),
        names,
        by_code[pairs[noun].codes[used]],
        pairs[keyword].codes[used].astype(np.int64),
        declared=(names[code] for code in pairs[keyword].codes[~used]),
    )
    titles = documents["title"].to_list() if "title" in documents else [None] * len(iris)
    mint = snapshot.catalogue.mint(entry.name)
    return Source(mint, noun, documents["id"].to_list(), iris, titles, context)
