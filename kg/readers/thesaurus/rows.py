"""A thesaurus as a table: a term and one of its parents a row."""

from pyoxigraph import Literal, NamedNode

from kg.minting import Minter
from kg.models.naming import is_iri
from kg.models.thesaurus import describe_thesaurus, thesaurus_counts
from kg.readers.contract import Reading, ReadOptions
from kg.readers.tabular.columns import Columns
from kg.readers.tabular.lookalikes import lookalike_notes
from kg.readers.tabular.sheet import Sheet

COLUMNS = Columns(
    required={
        "parent": ["broader", "broader term", "parent term", "parent id", "bt", "superclass"]
    },
    optional={
        "term": ["child", "concept", "narrower", "class", "id", "uri", "iri"],
        "label": ["pref label", "name"],
    },
    max_width=3,
)


def read_rows(sheet: Sheet, options: ReadOptions, mint: Minter) -> Reading:
    headers = sheet.headers(COLUMNS, options.columns)
    # The terms may go by any name, such as "genre".
    others = [header for header in sheet.cells.columns if header != headers["parent"]]
    term = headers.get("term") or headers.get("label") or next(iter(others), "term")
    rows = sheet.select(COLUMNS, {**options.columns, "term": term})
    sheet.require(rows, "term")

    names = rows["term"].append(rows["parent"].drop_nulls()).unique(maintain_order=True)
    nodes = {name: NamedNode(name) if is_iri(name) else mint("concept", name) for name in names}
    parents: dict[NamedNode, dict[NamedNode, None]] = {node: {} for node in nodes.values()}
    labels = {name: name for name in names if not is_iri(name)}
    for name, parent, label in rows.select("term", "parent", "label").iter_rows():
        if parent not in (None, name):
            parents[nodes[name]][nodes[parent]] = None
        if label:
            labels[name] = label
    literals = ((nodes[name], Literal(label)) for name, label in labels.items())
    return Reading(
        kind="thesaurus",
        format=sheet.format,
        content=describe_thesaurus(mint(), parents, literals),
        counts=thesaurus_counts(parents),
        notes=tuple(lookalike_notes(names.alias(term))),
    )
