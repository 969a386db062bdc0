"""Which unknown classes to ask about first."""

from collections.abc import Set
from dataclasses import dataclass
from math import log2

from analyses.lattice.collection.model import Collection
from analyses.lattice.maths.context import FormalContext


@dataclass(frozen=True)
class Question:
    keyword: str  # the class
    because: tuple[str, ...]  # the document's keywords that lie below it
    settles: tuple[str, ...]  # further unknown classes that "false" would rule out
    information: float


def questions(collection: Collection, true: Set[str], false: Set[str]) -> list[Question]:
    """A question is worth the doubt about its answer, times how telling the classes are that it
    can settle. A class is the more telling, the fewer documents lie below it."""
    hierarchy = collection.hierarchy
    unknown = hierarchy.unknown(true, false)
    asked = []
    for name in unknown:
        settles = unknown - hierarchy.unknown(true, {*false, name}) - {name}
        telling = sum(_rarity(collection, each) for each in sorted({name, *settles}))
        because = [keyword for keyword in sorted(true) if name in hierarchy.ancestors(keyword)]
        information = _doubt(collection, name) * telling
        asked.append(Question(name, tuple(because), tuple(sorted(settles)), information))
    return sorted(asked, key=lambda question: (-question.information, question.keyword))


def frequency(context: FormalContext, keyword: str) -> int:
    return int(context.frequencies[context.codes[keyword]]) if keyword in context.codes else 0


def _rarity(collection: Collection, name: str) -> float:
    below = frequency(collection.inherited, name) + frequency(collection.denied, name)
    return log2((len(collection.ids) + 2) / (below + 1))


def _doubt(collection: Collection, name: str) -> float:
    """The entropy of the answer, going by the other documents for which the class is settled."""
    true, false = frequency(collection.context, name), frequency(collection.denied, name)
    chance = (true + 1) / (true + false + 2)
    return -sum(each * log2(each) for each in (chance, 1 - chance))
