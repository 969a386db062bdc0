"""XML, parsed with its own entities expanded and nothing outside the file read."""

from lxml import etree

from kg.errors import InputError, LimitError
from kg.readers.ontology.text import xml_bytes
from kg.readers.source import Source


def xml_tree(source: Source) -> etree._Element:
    # `huge_tree` raises libxml2's limit on depth to 2,048 and keeps its limit on entities.
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(xml_bytes(source), parser)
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
