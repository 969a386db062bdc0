"""XML, parsed with its own entities expanded and nothing outside the file read."""

import re
from typing import Any

from lxml import etree

from kg.errors import InputError, LimitError
from kg.readers.ontology.text import xml_bytes
from kg.readers.source import Source


def xml_tree(source: Source) -> etree._Element:
    return _parsed(source, xml_bytes(source), None)


def plain_xml(source: Source) -> bytes:
    """Sound UTF-8 of bounded depth, with no DOCTYPE or split text, which Oxigraph trips on."""
    data = xml_bytes(source)
    if b"<!DOCTYPE" in data or b"<![CDATA[" in data or re.search(rb"-->\s*[^<\s]", data):
        return etree.tostring(_parsed(source, data, None), encoding="utf-8")
    _parsed(source, data, _NoTree())
    return data


class _NoTree:
    def close(self) -> None:
        """A parser target that wants no events."""


def _parsed(source: Source, data: bytes, target: Any) -> etree._Element:
    # `huge_tree` raises libxml2's limit on depth to 2,048 and keeps its limit on entities.
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        target=target,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        reason = str(error.msg).partition(", line ")[0]
        if "amplification" in reason or "entity nesting" in reason or "loop" in reason:
            problem = f"{source.path}: its entities expand to many times the size of the file."
            raise LimitError(problem, "Save it without entities.") from error
        if "depth" in reason:
            problem = f"{source.path}: the XML is nested over 2,048 levels deep."
            raise LimitError(problem, "Save it as Turtle.") from error
        remedy = "Correct the XML."
        if "Entity" in reason:
            remedy = "Give the entity its value in this file: external entities are never read."
        raise InputError.at(source.path, f"{reason}.", remedy, line=error.lineno) from error
