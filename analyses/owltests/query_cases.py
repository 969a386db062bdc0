"""Tests that are SPARQL queries: the header says what to expect, a table beside it which rows."""

import csv
import re
from dataclasses import replace
from pathlib import Path

from analyses.owltests.cases import Case, Competency
from kg.errors import InputError
from kg.readers.source import Source

TABLE_SUFFIXES = (".csv", ".tsv")

_SETTING = re.compile(r"(expect|graph|title)(?:ed|s)?\s*:\s*(.*)", re.IGNORECASE)
_EXPECTATIONS = {"true": True, "false": False, "none": None, "": None}
_GRAPHS = ("asserted", "inferred")


def query_case(path: Path) -> Case:
    text = Source.open(path).plain_text
    comments = [line.strip("# \t") for line in text.split("\n") if line.lstrip().startswith("#")]
    settings = {found[1].lower(): found[2] for found in map(_SETTING.match, comments) if found}
    remarks = [comment for comment in comments if comment and not _SETTING.match(comment)]
    expect, graph = settings.get("expect", "").lower(), settings.get("graph", "asserted").lower()
    if expect not in _EXPECTATIONS or graph not in _GRAPHS:
        remedy = "Write `# expect: true`, `false` or `none`, and `# graph: asserted` or `inferred`."
        raise InputError.at(path, "the header has an unknown value.", remedy)
    query = Competency(text, inferred=graph == "inferred", answer=_EXPECTATIONS[expect])
    for table in filter(Path.is_file, map(path.with_suffix, TABLE_SUFFIXES)):
        query = _with_rows(query, table)
    return Case(
        text=path.name,
        expected="entailed" if query.answer or query.rows else "not-entailed",
        name=settings.get("title") or next(iter(remarks), ""),
        source=str(path),
        query=query,
    )


def _with_rows(query: Competency, table: Path) -> Competency:
    """The header names variables, so whatever parts them is the separator."""
    lines = Source.open(table).plain_text.strip().splitlines(keepends=True)
    if not lines:
        raise InputError.at(table, "the file is empty.", "Begin it with the query's variables.")
    separator = next((mark for mark in "\t;," if mark in lines[0]), "\t")
    header, *rows = (
        tuple(cell.strip() for cell in row) for row in csv.reader(lines, delimiter=separator)
    )
    return replace(
        query,
        columns=tuple(name.lstrip("?$") for name in header),
        rows=tuple(row + ("",) * (len(header) - len(row)) for row in rows if any(row)),
    )
