"""A loaded or learned thesaurus, with its concepts named as a collection's keywords are."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

import polars as pl

from kg.columns import pull
from kg.models.naming import is_iri
from kg.sparql.preparation import find_query
from kg.store import Entry, Snapshot


@dataclass(frozen=True)
class Thesaurus:
    name: str | None = None
    parents: Mapping[str, Set[str]] = field(default_factory=dict)  # has every class
    labels: Mapping[str, str] = field(default_factory=dict)  # of the classes that are IRIs
    by_label: Mapping[str, str] = field(default_factory=dict)  # a class for each folded label


def fold(keyword: str) -> str:
    """
    >>> fold("Data  Mining"), fold("https://example.org/Mining")
    ('data mining', 'https://example.org/Mining')
    """
    return keyword if is_iri(keyword) else " ".join(keyword.casefold().split())


def pull_thesaurus(snapshot: Snapshot, entry: Entry, keywords: Sequence[str]) -> Thesaurus:
    """A keyword stands for the concept that has it as its IRI or, in any case, as a label."""

    def rows(query: str) -> pl.DataFrame:
        reading = replace(find_query(query), reads=(entry.kind,))
        return pull(snapshot, reading, input=entry.name).frame()

    edges, labels = rows("thesaurus-edges"), _best_first(rows("thesaurus-labels"))
    shown = dict(labels.unique("concept", keep="first").select("concept", "label").iter_rows())
    concepts = sorted({*edges["concept"], *shown})
    spellings = _spellings(labels, keywords)
    used = set(keywords)
    by_iri = len(used.intersection(concepts)) > len(spellings)

    def names(concept: str) -> list[str]:
        """What the collection calls it. Its children go under the first of these."""
        own = [concept] * (concept in used) + spellings.get(concept, [])
        return own or [concept if by_iri else shown.get(concept, concept)]

    parents: dict[str, set[str]] = {name: set() for each in concepts for name in names(each)}
    for concept, parent in edges.drop_nulls().iter_rows():
        for name in names(concept):
            parents[name] |= {names(parent)[0]} - {name}
    by_label = {
        fold(label): names(concept)[0]
        for concept, label in labels.select("concept", "label").reverse().iter_rows()
    }
    return Thesaurus(entry.name, parents, shown, by_label)


def _best_first(labels: pl.DataFrame) -> pl.DataFrame:
    foreign = ~pl.col("language").fill_null("").str.contains(r"^(en|en-.*)?$")
    return labels.sort(pl.col("preferred") != "true", foreign, "language", "label", "concept")


def _spellings(labels: pl.DataFrame, keywords: Sequence[str]) -> dict[str, list[str]]:
    """The text keywords of each concept. A keyword goes to the concepts that prefer it, if any."""
    by_folded: dict[str, list[str]] = {}
    for keyword in keywords:
        by_folded.setdefault(fold(keyword), []).append(keyword)
    spellings: dict[str, list[str]] = {}
    preferred: set[str] = set()
    for concept, label, is_preferred in labels.select("concept", "label", "preferred").iter_rows():
        folded = fold(label)
        if is_preferred == "true":
            preferred.add(folded)
        elif folded in preferred:
            continue
        if folded in by_folded:
            exact_first = sorted(by_folded[folded], key=lambda keyword: keyword != label)
            spellings.setdefault(concept, []).extend(exact_first)
    return spellings
