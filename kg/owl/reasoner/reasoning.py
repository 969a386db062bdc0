"""The questions that can be asked of an ontology."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from kg.owl.locality import LocalityIndex
from kg.owl.model import (
    NOTHING,
    THING,
    Axiom,
    Entity,
    Term,
    is_logical,
    leaves,
    make,
    signature,
    without_annotations,
)
from kg.owl.reasoner.counterexamples import Counterexample, an_element_of_each, counterexamples
from kg.owl.reasoner.hermit import Hermit
from kg.owl.reasoner.justification import minimal_subset
from kg.owl.reasoner.limits import DEFAULT_LIMITS, Limits, UndecidedError
from kg.owl.reasoner.quick import ModelSearch

CONTRADICTION = make("SubClassOf", THING, NOTHING)

# HermiT keeps the whole ontology loaded, unless a question's module is this many times smaller.
_MODULE_SAVING = 20
_CLASSES_A_MODEL = 24
_LOOK_AHEAD_SECONDS = 10


class Reasoner:
    """Each method gives the answer of OWL 2's direct semantics, or raises `UndecidedError`.

    A JVM starts only for a question that the quick search leaves open. Not for use from several
    threads at once.

    >>> cat, pet, owned = (Entity("Class", f"urn:{name}") for name in ("Cat", "Pet", "Owned"))
    >>> reasoner = Reasoner([make("SubClassOf", cat, pet), make("SubClassOf", pet, owned)])
    >>> reasoner.entails(make("SubClassOf", cat, owned))
    True
    """

    def __init__(self, axioms: Iterable[Axiom], limits: Limits = DEFAULT_LIMITS) -> None:
        self._axioms = dict.fromkeys(map(without_annotations, filter(is_logical, axioms)))
        self._limits = limits
        self._possible: dict[Counterexample, bool] = {}

    def consistent(self) -> bool:
        return self._consistent

    def satisfiable(self, class_expression: Term) -> bool:
        return self._is_possible(Counterexample(class_expression))

    def look_ahead(self, classes: Iterable[Entity]) -> None:
        """Spare HermiT a model for each class: one that has an element of many settles them all."""
        left_open = [each for each in classes if self._search.satisfiable(each) is None]
        if len(left_open) < _CLASSES_A_MODEL // 4:
            return
        seconds = min(self._limits.seconds, _LOOK_AHEAD_SECONDS)
        hermit = Hermit(self.index.module(left_open, "bot"), replace(self._limits, seconds=seconds))
        with suppress(UndecidedError):  # each class is then asked about on its own
            for start in range(0, len(left_open), _CLASSES_A_MODEL):
                batch = left_open[start : start + _CLASSES_A_MODEL]
                if hermit.satisfiable(an_element_of_each(batch)):
                    self._possible.update(dict.fromkeys(map(Counterexample, batch), True))

    def entails(self, *axioms: Axiom) -> bool:
        """Whether all follow. An anonymous individual is the same one throughout the call."""
        axioms = tuple(map(without_annotations, axioms))
        if all(axiom in self._axioms for axiom in axioms):
            return True
        return not any(map(self._is_possible, counterexamples(axioms)))

    def justification(self, *entailed: Axiom) -> list[Axiom]:
        """Axioms of the ontology from which these follow, none of which can be left out.

        For an inconsistency, ask about `CONTRADICTION`.
        """
        deadline = time.monotonic() + self._limits.seconds

        def suffices(subset: list[Axiom]) -> bool:
            if time.monotonic() > deadline:
                raise self._limits.out_of_time()
            return Reasoner(subset, self._limits).entails(*entailed)

        def plainly_suffices(subset: list[Axiom]) -> bool:
            search = ModelSearch(subset)
            return all(search.satisfiable(each.element) is False for each in against)

        seeds, against = signature(*entailed), list(counterexamples(entailed))
        candidates = self.index.module(seeds, "star")
        if plainly_suffices(candidates):  # narrowed down so, few subsets are left for HermiT
            candidates = minimal_subset(candidates, seeds, plainly_suffices)
        return minimal_subset(candidates, seeds, suffices)

    def superclasses(self, classes: Iterable[Entity]) -> Mapping[Entity, set[Entity]]:
        """Of each class in a consistent ontology: all other named classes that include it.

        `owl:Thing` is left out, and an unsatisfiable class has just `owl:Nothing`.
        """
        found, left_open = {}, []
        for each in classes:
            if not self.satisfiable(each):
                found[each] = {NOTHING}
            elif bounds := self._search.superclasses(each):
                certain, possible = bounds
                proven = {c for c in possible if self.entails(make("SubClassOf", each, c))}
                found[each] = (certain | proven) - {each}
            else:
                left_open.append(each)
        return found | self._above(left_open)

    def types(self, individuals: Iterable[Entity]) -> Mapping[Entity, set[Entity]]:
        """Of each named individual in a consistent ontology: all its classes but `owl:Thing`."""
        return self._above(list(individuals))

    @cached_property
    def index(self) -> LocalityIndex:
        return LocalityIndex(self._axioms)

    def _above(self, entities: list[Entity]) -> dict[Entity, set[Entity]]:
        if not entities:
            return {}
        return Hermit(self.index.module(entities, "bot"), self._limits).classes_above(entities)

    @cached_property
    def _consistent(self) -> bool:
        answer = self._search.satisfiable(THING)
        if answer is False or (answer and not any(map(_is_beyond_trees, self._axioms))):
            return answer
        return Hermit(self.index.module((), "bot"), self._limits).satisfiable(THING)

    def _is_possible(self, counterexample: Counterexample) -> bool:
        if counterexample not in self._possible:
            self._possible[counterexample] = self._decide(*counterexample)
        return self._possible[counterexample]

    def _decide(self, element: Term, given: tuple[Axiom, ...]) -> bool:
        if given:
            module = self.index.module(signature(element, *given), "bot")
            return Reasoner([*module, *given], self._limits).satisfiable(element)
        if element == THING:
            return self.consistent()
        answer = self._search.satisfiable(element)
        if answer is not None:
            return answer and self.consistent()
        module = self.index.module(signature(element), "bot")
        if len(module) * _MODULE_SAVING < len(self._axioms):
            return Hermit(module, self._limits).satisfiable(element)
        return self._hermit.satisfiable(element)

    @cached_property
    def _search(self) -> ModelSearch:
        return ModelSearch(list(self._axioms))

    @cached_property
    def _hermit(self) -> Hermit:
        return Hermit(list(self._axioms), self._limits)


def _is_beyond_trees(axiom: Axiom) -> bool:
    """Whether a model of anonymous elements alone might not satisfy the axiom."""
    return axiom.kind in ("DatatypeDefinition", "DLSafeRule") or any(
        leaf.kind.endswith("Individual") for leaf in leaves(axiom)
    )
