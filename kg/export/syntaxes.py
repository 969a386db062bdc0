"""The RDF and OWL syntaxes that anything can be exported in."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pyoxigraph import BlankNode, Quad, RdfFormat, Triple, parse, serialize

from kg.errors import UsageError
from kg.export.rdfxml import USE_TURTLE, rdfxml_document
from kg.export.selection import Selection
from kg.owl.functional import functional_document
from kg.owl.iris import usable_prefixes
from kg.owl.model import STANDARD_PREFIXES
from kg.owl.ontology import Ontology
from kg.owl.owlxml import owlxml_document
from kg.owl.to_triples import ontology_ntriples
from kg.progress import log
from kg.readers.ontology.document import collector_paused

# By file extension.
RDF_FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "nq": RdfFormat.N_QUADS,
    "trig": RdfFormat.TRIG,
    "jsonld": RdfFormat.JSON_LD,
    "rdf": RdfFormat.RDF_XML,
    "owl": RdfFormat.RDF_XML,
    "xml": RdfFormat.RDF_XML,
}
OWL_FORMATS = {"ofn": functional_document, "owx": owlxml_document}

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def selection_document(selection: Selection, extension: str) -> bytes:
    if extension in OWL_FORMATS:
        return ontology_document(selection.ontology(), extension)
    format = RDF_FORMATS[extension]
    with_graphs = format in (RdfFormat.N_QUADS, RdfFormat.TRIG)
    quads = selection.quads() if with_graphs else selection.merged_quads()
    return _rdf_document(quads, format, selection.prefixes(), with_graphs=with_graphs)


def ontology_document(ontology: Ontology, extension: str) -> bytes:
    """An ontology as the bytes of a file with this extension, such as `ofn` or `owl`."""
    if extension not in OWL_FORMATS and extension not in RDF_FORMATS:
        known = ", ".join(f".{each}" for each in (*RDF_FORMATS, *OWL_FORMATS))
        raise UsageError(f"An ontology cannot be written as .{extension}.", f"Choose from {known}.")
    if ontology.unparsed:
        log.warning(
            "%d triples are no OWL axiom and are left out, such as %s",
            len(ontology.unparsed),
            ontology.unparsed[0],
        )
    if extension in RDF_FORMATS:
        quads = parse(ontology_ntriples(ontology), RdfFormat.N_TRIPLES)
        prefixes = {**ontology.prefixes, **STANDARD_PREFIXES}
        return _rdf_document(quads, RDF_FORMATS[extension], prefixes, with_graphs=False)
    document = "".join(OWL_FORMATS[extension](ontology)).encode(errors="replace")
    return _checked_xml(document) if extension == "owx" else document


def _rdf_document(
    quads: Iterable[Quad], format: RdfFormat, prefixes: Mapping[str, str], *, with_graphs: bool
) -> bytes:
    with collector_paused():
        statements = _tidied(quads, with_graphs=with_graphs)
    prefixes = usable_prefixes(prefixes)
    if format != RdfFormat.RDF_XML:
        # A JSON-LD context would only change how other tools read IRIs that look like `rdf:x`.
        shown = None if format == RdfFormat.JSON_LD else prefixes
        return serialize(statements, format=format, prefixes=shown) or b""
    return _checked_xml("".join(rdfxml_document(statements, prefixes)).encode())


def _tidied(quads: Iterable[Quad], *, with_graphs: bool) -> list[Quad]:
    """Each statement once, grouped by subject, with blank nodes numbered as they come."""
    labels: dict[BlankNode, BlankNode] = {}

    def numbered(term: Any) -> Any:
        if isinstance(term, BlankNode):
            return labels.get(term) or labels.setdefault(term, BlankNode(f"b{len(labels) + 1}"))
        return Triple(*map(numbered, term)) if isinstance(term, Triple) else term

    groups: dict[object, dict[Quad, None]] = {}
    for subject, predicate, value, graph in quads:
        subject, graph = numbered(subject), numbered(graph) if with_graphs else None
        groups.setdefault((graph, subject), {})[
            Quad(subject, predicate, numbered(value), graph)
        ] = None
    return [quad for group in groups.values() for quad in group]


def _checked_xml(document: bytes) -> bytes:
    if unfit := _NOT_XML.search(document):
        raise UsageError(f"A value holds {unfit[0].decode()!r}, which XML cannot.", USE_TURTLE)
    return document
