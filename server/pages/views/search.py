"""Search over labels, synonyms, titles and keywords."""

from pathlib import Path
from typing import Any

import polars as pl
from flask import request

from kg.columns import pull
from kg.store import Entry
from server.pages.paging import SIZE, Page, offset
from server.pages.reading import catalogue, cite, trail
from server.service import service

_KINDS = ("ontology", "thesaurus", "tag-hierarchy", "documents")
_MOST_WORDS = 12

# SPARQL would scan every label for each search. By store and entry: its state, and its labels.
_indexes: dict[tuple[Path, str], tuple[str, pl.DataFrame]] = {}


def show() -> dict[str, Any]:
    typed = " ".join(request.args.get("q", "").lower().split())
    entries = catalogue().of_kind(*_KINDS)
    if not (typed and entries):
        return {"hits": Page([], 0)}
    cite("label-search", words=typed)
    trail().rdf = "label-search-triples", {"words": typed}
    found = pl.concat(_matches(_index(entry), typed) for entry in entries)
    text = pl.col("folded")
    best_first = found.sort(
        text != typed,
        "alternative",
        ~text.str.starts_with(typed),
        text.str.len_chars(),
        text,
        "term",
    ).unique(["term", "entry"], keep="first", maintain_order=True)
    hits = best_first.slice(offset(), SIZE).to_dicts()
    trail().iris.update(hit["term"] for hit in hits if hit["alternative"])
    return {"hits": Page(hits, len(best_first))}


def _matches(index: pl.DataFrame, typed: str) -> pl.DataFrame:
    """Labels with all the words, and terms with that identifier."""
    words = (pl.col("folded").str.contains(it, literal=True) for it in typed.split()[:_MOST_WORDS])
    names = pl.col("name").is_in([typed, typed.replace(":", "_")])
    return index.filter(pl.all_horizontal(words) | names)


def _index(entry: Entry) -> pl.DataFrame:
    snapshot = service().snapshot()
    key, state = (snapshot.folder, entry.name), snapshot.catalogue.state(entry)
    if key not in _indexes or _indexes[key][0] != state:
        labels = pull(snapshot, "searchable-labels", input=entry.name).frame()
        index = labels.with_columns(
            term=pl.coalesce("term", "label"),
            keyword=pl.col("term").is_null(),
            alternative=pl.col("alternative") == "true",
            folded=pl.col("label").str.to_lowercase(),
            name=pl.col("term").str.extract(r"([^/#]+)$").str.to_lowercase(),
            entry=pl.lit(entry.name),
        )
        _indexes[key] = state, index
    return _indexes[key][1]
