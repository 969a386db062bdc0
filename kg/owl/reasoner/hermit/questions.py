"""What HermiT is asked, and how far its answers are believed."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from kg.owl.functional import functional
from kg.owl.iris import valid_iri
from kg.owl.model import (
    NOTHING,
    THING,
    Axiom,
    Entity,
    Expression,
    Term,
    make,
    signature,
    without_annotations,
)
from kg.owl.reasoner.hermit.datatypes import Datatypes
from kg.owl.reasoner.hermit.spelling import for_owlapi
from kg.owl.reasoner.hermit.worker import worker
from kg.owl.reasoner.limits import DEFAULT_LIMITS, Limits, UndecidedError
from kg.owl.reasoner.roles import Roles


class Hermit:
    def __init__(self, axioms: Sequence[Axiom], limits: Limits) -> None:
        self._axioms = axioms
        self._limits = limits
        self._datatypes = Datatypes(axioms)
        self._roles = Roles(axioms)

    def satisfiable(self, class_expression: Term) -> bool:
        """Where a datatype is only guessed at, each answer has to hold whatever the guess."""
        self._check_counting(class_expression)
        answer = self._satisfiable(self._document, class_expression)
        if answer:
            self._datatypes.check_models(class_expression)
        elif guessed := self._datatypes.guessed(class_expression):
            blind = self._datatypes.blind(class_expression)
            if self._satisfiable(self._blind_document, blind):
                raise self._datatypes.undecided(guessed)
        return answer

    def classes_above(self, entities: Sequence[Entity]) -> dict[Entity, set[Entity]]:
        """The superclasses of each class, and the types of each individual."""
        self._datatypes.check_models(THING)
        named = [(kind, valid_iri(iri)) for kind, iri in entities]
        found = self._ask("classes_above", self._document, named)
        guessed = self._datatypes.guessed(THING)
        if guessed and found != self._ask("classes_above", self._blind_document, named):
            raise self._datatypes.undecided(guessed)
        classes = {valid_iri(c.iri): c for c in signature(*self._axioms) if c.kind == "Class"}
        return {
            entity: {classes[iri] for iri in above if iri in classes} - {entity, THING}
            for entity, above in zip(entities, found, strict=True)
        }

    def _check_counting(self, term: Term) -> None:
        """HermiT refuses to count along a transitive property in an ontology, but not in a
        question, where it then miscounts."""
        if not isinstance(term, Expression):
            return
        if term.kind.startswith("Object") and term.kind.endswith(("Cardinality", "HasSelf")):
            counted = term.args[term.kind.endswith("Cardinality")]
            if self._roles[counted] in self._roles.composite:
                raise UndecidedError(
                    f"OWL 2 DL cannot count {functional(counted)}, which is transitive or chained",
                    "Use `some` or `only` with it.",
                )
        for part in term.args:
            self._check_counting(part)

    def _satisfiable(self, document: str, class_expression: Term) -> bool:
        question = self._written([make("SubClassOf", class_expression, NOTHING)])
        return bool(self._ask("satisfiable", document, question))

    def _ask(self, operation: str, document: str, question: object) -> Any:
        return worker(self._limits.megabytes).ask_about(document, operation, question, self._limits)

    @cached_property
    def _document(self) -> str:
        return self._written(self._axioms)

    @cached_property
    def _blind_document(self) -> str:
        return self._written([self._datatypes.blind(axiom) for axiom in self._axioms])

    def _written(self, axioms: Sequence[Term]) -> str:
        return _as_document([self._datatypes.encoded(axiom) for axiom in axioms])


def profile_violations(axioms: Sequence[Axiom]) -> list[str]:
    """What keeps the axioms, declarations included, from being an OWL 2 DL ontology."""
    document = _as_document([without_annotations(axiom) for axiom in axioms])
    try:
        violations: list[str] = worker(DEFAULT_LIMITS.megabytes).ask(
            "profile_violations", [document], DEFAULT_LIMITS
        )
    except UndecidedError as error:
        return [error.problem]
    return violations


def _as_document(axioms: Sequence[Term]) -> str:
    return "\n".join(["Ontology(", *(functional(for_owlapi(axiom)) for axiom in axioms), ")"])
