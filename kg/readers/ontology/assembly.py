"""Checked construction of expressions, for the syntaxes that mirror the OWL 2 structure."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from kg.errors import did_you_mean
from kg.owl.grammar import AXIOMS, KINDS_OF_SORT, SHAPES
from kg.owl.model import Axiom, Entity, Expression, Literal, Term, count, make
from kg.owl.ontology import Ontology

# What a bare IRI is, where the sort does not say so by its own name.
_KIND_OF_BARE_IRI = {
    "PropertyOrChain": "ObjectProperty",
    "IndividualArgument": "NamedIndividual",
    "Subject": "IRI",
    "Value": "IRI",
}
_MAY_BE_EMPTY = ("Body", "Head", "HasKey")
_COUNT = re.compile(r"[0-9]{1,19}")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*")


class MalformedError(Exception):
    """A fault of syntax, raised where its line is not known."""


class Document(NamedTuple):
    """A file whose header is read. Its axioms are parsed as they are taken, once."""

    header: Ontology
    axioms: Iterator[Axiom]


def assemble(kind: str, args: Sequence[Term], annotations: Iterable[Expression] = ()) -> Expression:
    """`make`, with every argument checked. An `IRI` entity takes the kind that its place wants."""
    if kind not in SHAPES:
        raise MalformedError(f"OWL 2 has no {kind!r}. {did_you_mean(kind, SHAPES)}".strip())
    if annotations and kind not in AXIOMS and kind != "Annotation":
        raise MalformedError(f"{kind} cannot be annotated.")
    shape = SHAPES[kind]
    sorts = shape.sorts(len(args))
    if len(args) == 2 and sorts[0] == "Count":
        sorts = sorts[:2]
    too_few = shape.rest and len(args) == len(shape.fixed) and kind not in _MAY_BE_EMPTY
    if len(sorts) != len(args) or too_few or (kind == "InverseObjectProperties" and len(args) != 2):
        raise MalformedError(f"{kind} cannot have {len(args)} arguments.")
    checked = [_fitted(kind, sort, argument) for sort, argument in zip(sorts, args, strict=True)]
    return make(kind, *checked, annotations=annotations)


def with_header(header: Ontology, statements: Iterator[Expression]) -> Document:
    """Move the annotations that come before the first axiom into the header."""
    annotations = []
    for statement in statements:
        if statement.kind != "Annotation":
            statements = chain([statement], statements)
            break
        annotations.append(statement)
    return Document(replace(header, annotations=tuple(sorted(set(annotations)))), statements)


def _fitted(construct: str, sort: str, argument: Term) -> Term:
    if isinstance(argument, Entity) and argument.kind == "IRI":
        argument = Entity(_KIND_OF_BARE_IRI.get(sort, sort), argument.iri)
        is_name = argument.kind not in ("Literal", "Body", "Head")
    else:
        is_name = True
    if not is_name or argument.kind not in KINDS_OF_SORT[sort]:
        raise MalformedError(f"an argument of {construct} is not of the sort {sort}.")
    if sort == "Count":
        if not isinstance(argument, Literal) or not _COUNT.fullmatch(argument.text):
            raise MalformedError(f"{construct} must start with a whole number.")
        return count(int(argument.text))
    return argument
