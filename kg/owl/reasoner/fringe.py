"""The classes that need no reasoning, however deep or wide the tree that they form."""

from collections import Counter
from collections.abc import Collection

from kg.owl.model import NOTHING, THING, Axiom, Entity, Expression, leaves


def fringe_of(axioms: Collection[Axiom]) -> dict[Entity, Entity]:
    """Peel off each class whose one remaining axiom gives it a named parent, and give that parent.

    Such a class can be any subset of its parent. Parents come before their children.

    >>> from kg.owl.model import make
    >>> cat, pet, toy = (Entity("Class", name) for name in ("Cat", "Pet", "Toy"))
    >>> fringe = fringe_of([make("SubClassOf", cat, pet), make("DisjointClasses", pet, toy)])
    >>> fringe == {cat: pet}
    True
    """
    uses = Counter(leaf for axiom in axioms for leaf in leaves(axiom))
    parents = {}
    for axiom in axioms:
        match axiom:
            case Expression("SubClassOf", (Entity() as child, Entity() as parent)):
                if child not in (THING, NOTHING):
                    parents[child] = parent
    peeled = [child for child in parents if uses[child] == 1]
    for child in peeled:  # grows as it goes
        parent = parents[child]
        uses[parent] -= 1
        if uses[parent] == 1 and parent in parents:
            peeled.append(parent)
    return {child: parents[child] for child in reversed(peeled)}
