"""The inferred class hierarchy, as direct edges."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kg.owl.model import NOTHING, THING, Entity
from kg.owl.reasoner.reasoning import Reasoner


@dataclass(frozen=True)
class Hierarchy:
    """Of equivalent classes, `owl:Thing`, `owl:Nothing` or else the least IRI stands for all."""

    # The direct parents of each satisfiable class that stands for itself, `owl:Thing` aside.
    # Parents come before their children.
    parents: Mapping[Entity, tuple[Entity, ...]]
    # Each other class, and the one that stands for it.
    equivalents: Mapping[Entity, Entity]

    @property
    def unsatisfiable(self) -> list[Entity]:
        return sorted(each for each, same in self.equivalents.items() if same == NOTHING)

    def below(self, top: Entity) -> "Hierarchy":
        """One branch. Its classes keep their parents outside it."""
        inside = {self.equivalents.get(top, top), NOTHING}
        if THING in inside:
            return self
        for each, parents in self.parents.items():
            if not inside.isdisjoint(parents):
                inside.add(each)
        return Hierarchy(
            {each: parents for each, parents in self.parents.items() if each in inside},
            {each: same for each, same in self.equivalents.items() if same in inside},
        )


def classify(reasoner: Reasoner, classes: Iterable[Entity]) -> Hierarchy:
    """`classes` are all the named classes of a consistent ontology."""
    above = reasoner.superclasses([THING, *(c for c in classes if c not in reasoner.fringe)])
    equivalents = dict.fromkeys(above[THING], THING)
    for each, others in above.items():
        if NOTHING in others:
            equivalents[each] = NOTHING
        elif each not in equivalents:
            least = min([each, *(other for other in others if each in above[other])])
            if least != each:
                equivalents[each] = least
    parents: dict[Entity, tuple[Entity, ...]] = {}
    for each in sorted(above.keys() - equivalents.keys() - {THING}, key=lambda c: len(above[c])):
        ancestors = {other for other in above[each] if other not in equivalents}
        parents[each] = tuple(sorted(ancestors.difference(*map(parents.__getitem__, ancestors))))
    for each, stated in reasoner.fringe.items():
        parent = equivalents.get(stated, stated)
        if parent == NOTHING:
            equivalents[each] = NOTHING
        else:
            parents[each] = () if parent == THING else (parent,)
    return Hierarchy(parents, equivalents)
