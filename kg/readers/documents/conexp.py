"""Concept Explorer's `.cex`: formal contexts in XML."""

from dataclasses import replace

from kg.errors import InputError
from kg.minting import Minter
from kg.readers.contract import Reading, ReadOptions
from kg.readers.documents.context import distinct, formal_context
from kg.readers.ontology.xml_tree import xml_tree
from kg.readers.source import Source

_REMEDY = "Save it again from Concept Explorer, or as .cxt."


def read(source: Source, options: ReadOptions, mint: Minter) -> Reading:
    try:
        context, *others = xml_tree(source).findall("Contexts/Context")
        columns, rows = context.findall("Attributes/Attribute"), context.findall("Objects/Object")
        attributes, objects = (
            distinct([it.findtext("Name", "").strip() or "unnamed" for it in elements])
            for elements in (columns, rows)
        )
        named = dict(zip((it.get("Identifier") for it in columns), attributes, strict=True))
        intents = [
            [named[it.get("AttributeIdentifier")] for it in row.iterfind("Intent/HasAttribute")]
            for row in rows
        ]
    except (ValueError, KeyError) as error:
        problem = "it has no context, or an object has an attribute that is not listed."
        raise InputError.at(source.path, problem, _REMEDY) from error
    reading = formal_context(objects, attributes, intents, "ConExp", mint)
    return replace(reading, notes=("Only its first context was read.",)) if others else reading
