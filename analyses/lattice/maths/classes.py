"""The broader classes of a document's keywords: true, false or unknown for that document."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Contradiction(NamedTuple):
    """Two true classes, with a false one on every path between them."""

    narrower: str
    broader: str


@dataclass(frozen=True)
class Hierarchy:
    """Classes may have several parents. A loaded thesaurus may even have cycles.

    >>> hierarchy = Hierarchy({"Apache": {"server"}, "server": {"Internet"}})
    >>> sorted(hierarchy.unknown({"Apache"}, set()))
    ['Internet', 'server']
    >>> hierarchy.unknown({"Apache"}, {"server"})
    set()
    """

    parents: Mapping[str, Set[str]]
    _ancestors: dict[str, set[str]] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def children(self) -> dict[str, set[str]]:
        children: dict[str, set[str]] = {}
        for child, parents in self.parents.items():
            for parent in parents:
                children.setdefault(parent, set()).add(child)
        return children

    def ancestors(self, name: str) -> Set[str]:
        if name not in self._ancestors:
            self._ancestors[name] = self._reach(name, frozenset())
        return self._ancestors[name]

    def broader(self, true: Set[str]) -> set[str]:
        """The classes above these keywords that are not among them."""
        return {ancestor for keyword in true for ancestor in self.ancestors(keyword)} - true

    def unknown(self, true: Set[str], false: Set[str]) -> set[str]:
        """The broader classes that are neither false nor cut off from a keyword by false ones."""
        return self.broader(true) - false - {cut.broader for cut in self._cuts(true, false)}

    def contradictions(self, true: Set[str], false: Set[str]) -> set[Contradiction]:
        return {cut for cut in self._cuts(true, false) if cut.broader in true}

    def between(self, narrower: str, broader: str) -> set[str]:
        return {each for each in self.ancestors(narrower) if broader in self.ancestors(each)}

    def _cuts(self, true: Set[str], false: Set[str]) -> Iterable[Contradiction]:
        for keyword in true:
            if not false.isdisjoint(self.ancestors(keyword)):
                for ancestor in self.ancestors(keyword) - self._reach(keyword, false):
                    yield Contradiction(keyword, ancestor)

    def _reach(self, name: str, closed: Set[str]) -> set[str]:
        """The classes above `name` on paths that cross no closed class."""
        reached, waiting = {name}, [name]
        while waiting:
            further = self.parents.get(waiting.pop(), frozenset()) - reached - closed
            reached |= further
            waiting += further
        return reached - {name}
