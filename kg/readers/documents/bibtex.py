"""BibTeX and BibLaTeX, with `@string`, `#` and `crossref`."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce

import polars as pl

from kg.errors import InputError, LimitError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import collection
from kg.readers.documents.latex import plain_text
from kg.readers.source import Source

MAX_BRACE_DEPTH = 20
MAX_STRING_CHARACTERS = 10_000
_INHERITED = ("year", "date", "keywords")
_FIELDS = {*_INHERITED, "title", "author", "abstract", "keyword", "doi", "url", "crossref"}
_COLUMNS = ("id", "title", "year", "abstract", "doi", "url", "keywords", "authors")

_BRACED = reduce(lambda inner, _: rf"\{{(?:[^{{}}]++|{inner})*+\}}", range(MAX_BRACE_DEPTH), "(?!)")
_NAME = r'[^\s,#{}()"=%]++'
_PART = re.compile(rf'{_BRACED}|"(?:[^"{{}}]++|{_BRACED})*+"|{_NAME}')
_GAP = r"(?:[\s,]++|%.*+)*+"
_VALUE = rf"(?:{_PART.pattern})(?:\s*+#\s*+(?:{_PART.pattern}))*+"
_FIELD = re.compile(rf"{_GAP}({_NAME})\s*+=\s*+({_VALUE})")
_BLOCK_START = re.compile(r"@([A-Za-z]++)\s*+[{(]\s*+(?:([^\s,={}]*+)\s*+(?=[,})]))?|%.*")
_BLOCK_END = re.compile(rf"{_GAP}[}})]")
_COMMENT_BODY = re.compile(rf"(?:[^{{}}]++|{_BRACED})*+")
_AND = re.compile(r"\sand\s(?![^{}]{0,200}+})", re.IGNORECASE)


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    strings: dict[str, str] = {}
    entries: list[tuple[str, dict[str, str]]] = []
    for kind, key, values in _blocks(source):
        names = values.keys() if kind == "string" else values.keys() & _FIELDS
        fields = {name: _expanded(source, values[name], strings) for name in names}
        if kind == "string":
            strings |= fields
        else:
            entries.append((key, fields))
    if not entries:
        raise InputError.at(source.path, "there is no BibTeX entry in it.", "Check the file.")
    by_key = {key.lower(): fields for key, fields in reversed(entries)}
    rows = []
    for key, fields in entries:
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        inherited = {name: parent[name] for name in _INHERITED if name in parent}
        rows.append(_row(key, inherited | fields, options.list_separator))
    records = pl.DataFrame(rows, schema=dict.fromkeys(_COLUMNS, pl.String), orient="row")
    lists = pl.col("keywords", "authors").str.split("\n")
    return collection(records.with_columns(lists), "BibTeX", mint)


def _blocks(source: Source) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each entry's and `@string`'s kind, key and raw values. Text between them is comment."""
    text, position = source.plain_text, 0
    while start := _BLOCK_START.search(text, position):
        kind, position = (start[1] or "%").lower(), start.end()
        if kind in ("comment", "preamble") and (body := _COMMENT_BODY.match(text, position)):
            position = body.end() if "{" in start[0] else position
        elif kind != "%":
            values: dict[str, str] = {}
            while field := _FIELD.match(text, position):
                values.setdefault(field[1].lower(), field[2])
                position = field.end()
            if not _BLOCK_END.match(text, position):
                remedy = f"Check its commas and braces, which may nest {MAX_BRACE_DEPTH} deep."
                line = text.count("\n", 0, start.start()) + 1
                raise InputError.at(source.path, "this entry cannot be read.", remedy, line=line)
            yield kind, start[2] or "", values


def _expanded(source: Source, value: str, strings: Mapping[str, str]) -> str:
    """The text of `"a" # name # {b}`."""
    parts = _PART.findall(value) if "#" in value else [value]
    texts = [part[1:-1] if part[0] in '{"' else strings.get(part.lower(), part) for part in parts]
    if sum(map(len, texts)) - len(value) > MAX_STRING_CHARACTERS:
        problem = f"{source.path}: a value grows by over {MAX_STRING_CHARACTERS:,} characters."
        raise LimitError(problem, f"Shorten the @string definitions in {value[:60]}.")
    return "".join(texts)


def _row(key: str, fields: Mapping[str, str], separator: str | None) -> tuple[str | None, ...]:
    keywords = plain_text(fields.get("keywords") or fields.get("keyword", ""))
    return (
        key,
        plain_text(fields.get("title", "")),
        fields.get("year") or fields.get("date"),
        plain_text(fields.get("abstract", "")),
        fields.get("doi"),
        fields.get("url"),
        keywords.replace(separator or (";" if ";" in keywords else ","), "\n"),
        "\n".join(map(plain_text, _AND.split(fields.get("author", "")))),
    )
