"""Many versions of one ontology file, parsing only the pieces that no earlier version had."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Generic, NamedTuple

from kg.errors import InputError
from kg.history.fact_sets import Fact, FactTable, Group
from kg.owl.grammar import AXIOMS
from kg.owl.model import Axiom
from kg.owl.ontology import Ontology
from kg.readers.ontology.document import known_syntax, parse_document
from kg.readers.ontology.functional import FunctionalParser
from kg.readers.ontology.obo import ClauseError, OboTranslator, split_stanzas, translate_header
from kg.readers.ontology.text import document_text, line_at
from kg.readers.source import Source

_CONTEXTS_KEPT = 4
_FIRST_AXIOM = re.compile(rf"\n(?=(?:{'|'.join(sorted(AXIOMS))})\()")
_NEXT_AXIOM = re.compile(r"\n(?=[A-Z][A-Za-z]++\()")


class _Pieces(NamedTuple):
    """A document taken apart. While `context` is equal, a text always gives the same axioms."""

    header: Ontology
    context: Hashable
    texts: Sequence[str]
    translate: Callable[[str], list[Axiom]]


class SnapshotReader(Generic[Fact]):
    """Gives each version as a set of facts. Those of an ontology must be those of its axioms
    taken one by one, and of its header."""

    def __init__(self, path: Path, facts_of: Callable[[Ontology], Iterable[Fact]]) -> None:
        self._path = path
        self._facts_of = facts_of
        self._table: FactTable[Fact] = FactTable()
        self._known: Callable[[Hashable], dict[str, Group]]
        self._known = lru_cache(_CONTEXTS_KEPT)(lambda context: {})

    def read(self, content: bytes) -> Set[Fact]:
        """Raises `InputError` for a version that cannot be parsed."""
        source = Source.of_bytes(self._path, content)
        syntax = known_syntax(source)
        if syntax == "obo":
            return self._read_obo(document_text(source))
        # A cut may fall inside a string. The whole document settles that, or places the error.
        with suppress(InputError):
            if syntax == "functional" and (pieces := _functional_pieces(source)):
                return self._assemble(pieces)
        return self._table.union({self._group(parse_document(source))})

    def _read_obo(self, text: str) -> Set[Fact]:
        try:
            return self._assemble(_obo_pieces(text))
        except ClauseError as error:
            line = line_at(text, text.find(error.clause, text.find(error.stanza)))
            raise InputError.at(self._path, error.problem, error.remedy, line=line) from None

    def _assemble(self, pieces: _Pieces) -> Set[Fact]:
        known = self._known(pieces.context)
        for text in pieces.texts:
            if text not in known:
                known[text] = self._group(Ontology(axioms=tuple(pieces.translate(text))))
        return self._table.union(
            {self._group(pieces.header), *map(known.__getitem__, pieces.texts)}
        )

    def _group(self, ontology: Ontology) -> Group:
        return self._table.group(self._facts_of(ontology))


def _obo_pieces(text: str) -> _Pieces:
    header, stanzas = split_stanzas(text)
    _, tail = split_stanzas(text[text.find("[Typedef]") :])  # typedefs nearly always come last
    ontology, translator = _obo_header(header, tuple(s for s in tail if s.startswith("[Typedef]")))
    return _Pieces(ontology, translator.context, stanzas, translator.axioms)


@lru_cache(_CONTEXTS_KEPT)
def _obo_header(header: str, typedefs: tuple[str, ...]) -> tuple[Ontology, OboTranslator]:
    translator = OboTranslator(header, typedefs)
    return translate_header(header, translator), translator


def _functional_pieces(source: Source) -> _Pieces | None:
    """For the layout that OWLAPI writes: an axiom a line, and a last line that closes."""
    text = document_text(source).rstrip()
    first = _FIRST_AXIOM.search(text)
    if not (first and text.endswith("\n)")):
        return None
    header = parse_document(Source(source.path, f"{text[: first.end()]})".encode(), "utf-8"))
    parser = FunctionalParser(header.prefixes, str(source.path))
    lines = _NEXT_AXIOM.split(text[first.end() : -1])
    return _Pieces(header, frozenset(header.prefixes.items()), lines, parser.axioms)
