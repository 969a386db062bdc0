"""What every reader of documents ends with: records become a collection with unique ids."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from kg.minting import Minter
from kg.models.documents import LIST_FIELDS, TEXT_FIELDS, describe_documents
from kg.readers.contract import Reading

_SCHEMA = pl.Schema(
    dict.fromkeys(TEXT_FIELDS, pl.String()) | dict.fromkeys(LIST_FIELDS, pl.List(pl.String))
)


class Record(NamedTuple):
    id: str | None = None
    title: str | None = None
    year: str | None = None
    abstract: str | None = None
    keywords: Sequence[str] = ()
    authors: Sequence[str] = ()
    links: Sequence[str] = ()


def records_frame(records: Iterable[Record]) -> pl.DataFrame:
    rows = [
        (*(text or None for text in record[:4]), *("\0".join(items) for items in record[4:]))
        for record in records
    ]
    joined = pl.DataFrame(rows, schema=dict.fromkeys(_SCHEMA, pl.String), orient="row")
    return joined.with_columns(pl.col(*LIST_FIELDS).str.split("\0").list.filter(pl.element() != ""))


def collection(
    records: pl.DataFrame, format: str, mint: Minter, unused_keywords: Sequence[str] = ()
) -> Reading:
    """Records with one id are one document, unless their titles differ."""
    numbered = pl.format("record-{}", pl.int_range(1, pl.len() + 1))
    documents = records.with_columns(
        pl.col("id").fill_null(numbered), pl.col("year").str.extract(r"\b(\d{4})")
    )
    notes: list[str] = []
    if documents["id"].is_duplicated().any():
        documents, notes = _with_unique_ids(documents)
    documents = documents.with_columns(pl.col(*LIST_FIELDS).list.unique(maintain_order=True))
    counts = {
        "keywords": documents["keywords"].explode().drop_nulls().n_unique() + len(unused_keywords),
        "without_keywords": int((documents["keywords"].list.len() == 0).sum()),
        "merged_records": records.height - documents.height,
    }
    return Reading(
        kind="documents",
        format=format,
        content=describe_documents(documents, mint, unused_keywords),
        counts={"documents": documents.height} | {what: n for what, n in counts.items() if n},
        notes=tuple(notes),
    )


def _with_unique_ids(records: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    title = pl.col("title").str.to_lowercase().str.replace_all(r"\W", "")
    documents = (
        records.with_columns(same=title.forward_fill().backward_fill().over("id"))
        .group_by("id", "same", maintain_order=True)
        .agg(
            pl.col("title", "year", "abstract").drop_nulls().first(),
            pl.col(*LIST_FIELDS).explode().drop_nulls(),
        )
    )
    notes = []
    while (shared := documents["id"].filter(documents["id"].is_duplicated())).len():
        notes.append(f"Different titles share an id, such as {shared[0]!r}: a number was added.")
        rank = pl.col("id").cum_count().over("id")
        renamed = pl.when(rank > 1).then(pl.format("{} ({})", "id", rank)).otherwise("id")
        documents = documents.with_columns(id=renamed)
    return documents, notes[:1]


def doi_link(doi: str | None) -> list[str]:
    """A DOI, bare or as any resolver's address, as the one standard address."""
    _, prefix, suffix = (doi or "").partition("10.")
    return [f"https://doi.org/{prefix}{suffix}"] if suffix else []
