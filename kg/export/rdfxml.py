"""RDF/XML. Oxigraph's writer gives broken XML for a type such as `http://example.org/42`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from kg.errors import UsageError
from kg.vocabulary import RDF, XSD

USE_TURTLE = "Export it as .ttl instead."

_XML_NAME = re.compile(r"[A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\ud7ff][\w.-]*\Z")


def rdfxml_document(statements: Sequence[Quad], prefixes: Mapping[str, str]) -> Iterator[str]:
    """The lines of a document, from statements that are grouped by subject."""
    known = {iri: name for name, iri in prefixes.items() if name not in ("", "rdf")}
    known[RDF.iri] = "rdf"
    tags, used = {}, {"rdf": RDF.iri}
    for predicate in dict.fromkeys(quad.predicate for quad in statements):
        if not (local := _XML_NAME.search(predicate.value)):
            raise UsageError(f"RDF/XML has no way to write the property {predicate}.", USE_TURTLE)
        namespace = predicate.value[: local.start()]
        prefix = known.setdefault(namespace, f"_{len(known)}")
        tags[predicate], used[prefix] = f"{prefix}:{local[0]}", namespace
    declarations = "".join(f'\n    xmlns:{name}="{escape(iri)}"' for name, iri in used.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{declarations}>\n'
    for subject, group in groupby(statements, key=lambda quad: quad.subject):
        yield f"  <rdf:Description {_reference('about', subject)}>\n"
        yield from (f"    {_element(tags[quad.predicate], quad.object)}\n" for quad in group)
        yield "  </rdf:Description>\n"
    yield "</rdf:RDF>\n"


def _element(tag: str, value: object) -> str:
    if not isinstance(value, Literal):
        return f"<{tag} {_reference('resource', value)}/>"
    attribute = ""
    if value.language:
        attribute = f' xml:lang="{value.language}"'
    elif value.datatype != XSD.string:
        attribute = f' rdf:datatype="{escape(value.datatype.value)}"'
    text = escape(value.value, {"\r": "&#13;"})
    return f"<{tag}{attribute}>{text}</{tag}>"


def _reference(attribute: str, node: object) -> str:
    if isinstance(node, NamedNode):
        return f'rdf:{attribute}="{escape(node.value)}"'
    if isinstance(node, BlankNode):
        return f'rdf:nodeID="{node.value}"'
    raise UsageError(f"RDF/XML has no way to write the triple term {node}.", USE_TURTLE)
