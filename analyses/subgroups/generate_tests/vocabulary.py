"""The paper's ontology of attributes and values, for a table that has no ontology yet.

An attribute is a class, and each of its values an individual with `hasValue`. A row is never
itself in such a class: it has a functional property for each attribute, so that any combination of
values of different attributes is satisfiable.
"""

from collections.abc import Sequence

from kg.generation.suite import with_declarations
from kg.minting import Minter
from kg.models.subgroups import Condition
from kg.owl.mapping import Field, TermMapping
from kg.owl.model import LABEL, Axiom, Entity, Literal, Term, make
from kg.owl.ontology import Ontology


def attribute_ontology(
    fields: Sequence[Field], row_name: str, mint: Minter
) -> tuple[Ontology, TermMapping]:
    axioms: list[Axiom] = []

    def term(kind: str, label: str, *path: str) -> Entity:
        iri = mint("term", *path).value
        axioms.append(make("AnnotationAssertion", LABEL, Entity("IRI", iri), Literal(label)))
        return Entity(kind, iri)

    row = term("Class", row_name, "Row")
    has_value = term("DataProperty", "hasValue", "hasValue")
    columns: dict[str, dict[str, Term | None]] = {}
    for field in fields:
        attribute = term("Class", field.name, "attribute", field.name)
        link = term("ObjectProperty", f"has {field.name}", "has", field.name)
        axioms += [
            make("FunctionalObjectProperty", link),
            make("ObjectPropertyDomain", link, row),
            make("ObjectPropertyRange", link, attribute),
        ]
        individuals = {
            value: term(
                "NamedIndividual", str(Condition(field.name, value)), "value", field.name, value
            )
            for value in field.values
        }
        for value, individual in individuals.items():
            axioms.append(make("ClassAssertion", attribute, individual))
            axioms.append(make("DataPropertyAssertion", has_value, individual, Literal(value)))
        if len(individuals) > 1:
            axioms.append(make("DifferentIndividuals", *individuals.values()))
        columns[field.name] = {
            value: make("ObjectHasValue", link, each) for value, each in individuals.items()
        }
    ontology = Ontology(iri=mint("part", "ontology").value, axioms=with_declarations(axioms))
    return ontology, TermMapping(row, columns)
