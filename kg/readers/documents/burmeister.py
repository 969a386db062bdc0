"""Burmeister's `.cxt`: a formal context, whose objects are documents and attributes keywords."""

import re
from collections import Counter
from itertools import compress

import polars as pl

from kg.errors import InputError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import collection
from kg.readers.source import Source

# Both the name line and the blank line after the sizes are optional in practice.
_HEADER = re.compile(r"\s*B *\n(?:.*\n)??\s*(\d{1,9}) *\n *(\d{1,9}) *(?:\n *\n|\n?\Z)")
_TIGHT_HEADER = re.compile(r"\s*B *\n(?:.*\n)??\s*(\d{1,9}) *\n *(\d{1,9}) *\n")
_MARKS = str.maketrans("Xx.", "\1\1\0", " \t")
_REMEDY = "After the two sizes come a line an object, a line an attribute, and a row an object."


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    text = source.plain_text
    header = _HEADER.match(text) or _TIGHT_HEADER.match(text)
    if header is None:
        raise InputError.at(source.path, "the two sizes are missing or too large.", _REMEDY)
    height, width = int(header[1]), int(header[2])
    body = enumerate(text[header.end() :].split("\n"), header[0].count("\n") + 1)
    lines = [(number, line.strip()) for number, line in body if line.strip()]
    expected = height + width + (height if width else 0)
    if len(lines) != expected:
        problem = (
            f"{height} objects and {width} attributes take {expected} lines, not {len(lines)}."
        )
        raise InputError.at(source.path, problem, _REMEDY)
    objects = _distinct([name for _, name in lines[:height]])
    attributes = _distinct([name for _, name in lines[height : height + width]])
    intents = []
    for number, row in lines[height + width :] if width else [(0, "")] * height:
        if row.strip("Xx. \t") or len(marks := row.translate(_MARKS).encode()) != width:
            problem = f"this is not a row of {width} marks, each X or a dot."
            raise InputError.at(source.path, problem, _REMEDY, line=number)
        intents.append(list(compress(attributes, marks)))
    # polars takes strings far faster than lists.
    keywords = pl.Series(["\n".join(intent) for intent in intents], dtype=pl.String).str.split("\n")
    records = pl.DataFrame({"id": pl.Series(objects, dtype=pl.String), "keywords": keywords})
    unused = sorted(set(attributes).difference(*intents))
    return collection(records, "Burmeister", mint, unused)


def _distinct(names: list[str]) -> list[str]:
    """Rows and columns that share a name stay apart, or the lattice would change."""
    uses: Counter[str] = Counter()
    distinct: dict[str, None] = {}
    for name in names:
        candidate = name
        while candidate in distinct:
            uses[name] += 1
            candidate = f"{name} ({uses[name] + 1})"
        distinct[candidate] = None
    return list(distinct)
