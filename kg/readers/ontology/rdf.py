"""The RDF syntaxes. Oxigraph parses them; this guards it and mends what it would refuse."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import pyoxigraph
from pyoxigraph import Literal, NamedNode, Quad, QuadParser, RdfFormat

from kg.errors import InputError, LimitError
from kg.owl.iris import valid_iri
from kg.progress import log
from kg.readers.ontology.syntax import OPAQUE_TURTLE, TITLES, syntax_of
from kg.readers.ontology.text import document_text, json_value, xml_bytes
from kg.readers.source import Source

Result = TypeVar("Result")

FORMATS = {
    "rdfxml": RdfFormat.RDF_XML,
    "turtle": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "jsonld": RdfFormat.JSON_LD,
}
# The start of a file may not show that named graphs follow.
_WIDER = {"turtle": ["trig"], "ntriples": ["nquads", "trig"]}
# Oxigraph recurses on nested triple terms, and on terms of a JSON-LD context that use each other.
MAX_TRIPLE_NESTING = 100


@dataclass(frozen=True)
class RdfText:
    """UTF-8 that is safe to hand to Oxigraph."""

    data: bytes
    syntax: str
    base_iri: str

    @classmethod
    def of(cls, source: Source) -> "RdfText":
        syntax = syntax_of(source)
        if syntax not in FORMATS:
            remedy = "Save it as RDF/XML, Turtle, N-Triples, N-Quads, TriG or JSON-LD."
            raise InputError.at(source.path, "this is not RDF.", remedy)
        if syntax == "rdfxml":
            data = _plain_xml(source)
        else:
            text = document_text(source)
            if syntax == "jsonld":
                json_value(source)
            else:
                _check_triple_nesting(source, text)
            data = text.encode()
        return cls(data, syntax, source.path.absolute().as_uri())

    @property
    def format(self) -> RdfFormat:
        return FORMATS[self.syntax]

    def parse(self, *, lenient: bool = False) -> QuadParser:
        return pyoxigraph.parse(
            self.data, self.format, base_iri=self.base_iri, rename_blank_nodes=True, lenient=lenient
        )


def quads(source: Source) -> Iterator[Quad]:
    """The quads of a file in any RDF syntax. Its blank nodes get new, random labels."""
    return iter(consume(source, lambda text: list(text.parse())))


def consume(source: Source, use: Callable[[RdfText], Result]) -> Result:
    """Call `use`, and call it again with mended text if Oxigraph raises a `SyntaxError` in it."""
    text = RdfText.of(source)
    try:
        return use(text)
    except SyntaxError as error:
        errors = [error]
    wider = [replace(text, syntax=syntax) for syntax in _WIDER.get(text.syntax, ())]
    for attempt in wider:
        try:
            return use(attempt)
        except SyntaxError as error:
            errors.append(error)
    furthest = max(errors, key=lambda error: error.lineno or 0)
    with suppress(SyntaxError, ValueError):
        result = use(_mended(text))
        log.warning("%s: read despite a fault: %s.", source.path, _reason(furthest))
        return result
    if text.syntax == "rdfxml":
        from kg.readers.ontology.xml_tree import xml_tree

        xml_tree(source)  # Its errors have a line number, which Oxigraph's lack.
    remedy = "Correct the syntax."
    if "remote context" in furthest.msg.lower():
        remedy = 'Remote contexts are never fetched: put the context itself under "@context".'
    problem = f"this is not valid {TITLES[text.syntax]}: {_reason(furthest)}."
    raise InputError.at(source.path, problem, remedy, line=furthest.lineno) from furthest


def _reason(error: SyntaxError) -> str:
    return re.sub(r"\AParser error [^:]*: ", "", error.msg)[:300].rstrip(".")


def _plain_xml(source: Source) -> bytes:
    """Oxigraph refuses many a DOCTYPE, and takes a file that is cut short for a whole one."""
    data = xml_bytes(source)
    if b"<!DOCTYPE" not in data and re.search(
        rb"</\w+:RDF>\s*(<!--.*-->\s*)?\Z", data[-500:], re.S
    ):
        return data
    from lxml import etree

    from kg.readers.ontology.xml_tree import xml_tree

    return etree.tostring(xml_tree(source), encoding="utf-8")


def _check_triple_nesting(source: Source, text: str) -> None:
    if text.count("<<") + text.count("{|") <= MAX_TRIPLE_NESTING:
        return
    depth = 0
    for bracket in re.finditer(rf"(<<|\{{\|)|(>>|\|\}})|{OPAQUE_TURTLE}", text):
        depth = max(0, depth + bool(bracket[1]) - bool(bracket[2]))
        if depth > MAX_TRIPLE_NESTING:
            problem = f"{source.path}: triples are nested over {MAX_TRIPLE_NESTING} levels deep."
            raise LimitError(problem, "Give the inner triples names.")


def _mended(text: RdfText) -> RdfText:
    """The same graph, without faults that leave its meaning plain, such as a space in an IRI."""

    def written(term: object) -> str:
        if isinstance(term, NamedNode):
            if re.search(r"[\n<]", term.value) or ":" not in term.value:
                raise SyntaxError  # A lost bracket, more likely than a careless name.
            return f"<{valid_iri(term.value)}>"
        if isinstance(term, Literal) and term.language:
            return str(Literal(term.value, language=term.language.replace("_", "-")))
        return str(term)

    lines = (" ".join(map(written, quad.triple)) + " .\n" for quad in text.parse(lenient=True))
    return replace(text, data="".join(lines).encode(), syntax="ntriples")
