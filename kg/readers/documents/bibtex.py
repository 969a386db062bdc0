"""BibTeX and BibLaTeX, with `@string`, `#` and `crossref`."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Block, Entry, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text

from kg.errors import InputError, LimitError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.collection import Record, collection, doi_link, records_frame
from kg.readers.source import Source

MAX_STRING_CHARACTERS = 10_000
_INHERITED = ("year", "date", "keywords")
_FIELDS = {*_INHERITED, "title", "author", "abstract", "keyword", "doi", "url", "crossref"}
_DELIMITER = re.compile(r'\\.|[{}"#]')
_LATEX = LatexNodes2Text(math_mode="verbatim")

# Its warnings repeat what the errors below say.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    strings: dict[str, str] = {}
    entries: list[tuple[str, dict[str, str]]] = []
    for block in _blocks(source):
        if isinstance(block, String):
            strings[block.key.lower()] = _expanded(source, block.value, strings)
        elif isinstance(block, Entry):
            values = {field.key.lower(): field.value for field in block.fields}
            fields = {k: _expanded(source, values[k], strings) for k in values.keys() & _FIELDS}
            entries.append((block.key, fields))
    if not entries:
        raise InputError.at(source.path, "there is no BibTeX entry in it.", "Check the file.")
    by_key = {key.lower(): fields for key, fields in reversed(entries)}
    records = []
    for key, fields in entries:
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        inherited = {name: parent[name] for name in _INHERITED if name in parent}
        records.append(_record(key, inherited | fields, options.list_separator))
    return collection(records_frame(records), "BibTeX", mint)


def _blocks(source: Source) -> Iterator[Block]:
    for block in parse_string(source.plain_text, parse_stack=[]).blocks:
        # A repeated key or field is reported as a failure, but the block is whole.
        while isinstance(block, ParsingFailedBlock):
            if block.ignore_error_block is None:
                problem, remedy = "this entry cannot be read.", "Check its braces and commas."
                raise InputError.at(source.path, problem, remedy, line=(block.start_line or 0) + 1)
            block = block.ignore_error_block
        yield block


def _expanded(source: Source, value: str, strings: Mapping[str, str]) -> str:
    """The text of `"a" # name # {b}`."""
    texts = [
        part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part)
        for part in _parts(value)
    ]
    if sum(map(len, texts)) - len(value) > MAX_STRING_CHARACTERS:
        problem = f"{source.path}: a value grows by over {MAX_STRING_CHARACTERS:,} characters."
        raise LimitError(problem, f"Shorten the @string definitions in {value[:60]}.")
    return "".join(texts)


def _parts(value: str) -> list[str]:
    parts, start, depth, quoted = [], 0, 0, False
    for mark in _DELIMITER.finditer(value) if "#" in value else ():
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    return [*parts, value[start:].strip()]


def _record(key: str, fields: Mapping[str, str], separator: str | None) -> Record:
    keywords = _plain(fields.get("keywords") or fields.get("keyword", ""))
    authors = re.split(r"\sand\s(?![^{}]{0,200}+})", fields.get("author", ""), flags=re.IGNORECASE)
    return Record(
        id=key.strip(),
        title=_plain(fields.get("title", "")),
        year=fields.get("year") or fields.get("date"),
        abstract=_plain(fields.get("abstract", "")),
        keywords=[
            k.strip() for k in keywords.split(separator or (";" if ";" in keywords else ","))
        ],
        authors=[_plain(author) for author in authors],
        links=doi_link(fields.get("doi")) or [fields.get("url", "").strip()],
    )


@lru_cache(maxsize=4096)
def _plain(latex: str) -> str:
    # The converter is slow, so it gets only the words that hold a command.
    text = re.sub(r"(?<!\S)[^\s\\]*+\\(?:[A-Za-z] )?\S*", lambda word: _word(word[0]), latex)
    return " ".join(re.sub("[{}]", "", text).replace("~", " ").split())


@lru_cache(maxsize=4096)
def _word(latex: str) -> str:
    try:
        text = _LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex))
    except (RecursionError, ValueError, KeyError, IndexError, AttributeError, TypeError):
        return latex  # It fails in many ways on broken LaTeX, which is then best kept as typed.
    return unicodedata.normalize("NFC", text)
