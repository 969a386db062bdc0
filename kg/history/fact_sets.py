"""Large sets that differ little from each other, as flags over one shared table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

Fact = TypeVar("Fact")
Group = frozenset[int]


class FactTable(Generic[Fact]):
    """Numbers each fact once.

    >>> table = FactTable()
    >>> ab, bc = table.group("ab"), table.group("bc")
    >>> sorted(table.union({ab, bc}) - table.union({bc}))
    ['a']
    """

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.numbers: dict[Fact, int] = {}
        # The last union: its groups, how many of them hold each fact, and whether any does.
        self._groups: Set[Group] = set()
        self._holders: Counter[int] = Counter()
        self._flags = bytearray()

    def group(self, facts: Iterable[Fact]) -> Group:
        numbers = []
        for fact in facts:
            numbers.append(self.numbers.setdefault(fact, len(self.facts)))
            if len(self.numbers) > len(self.facts):
                self.facts.append(fact)
                self._flags.append(False)
        return frozenset(numbers)

    def union(self, groups: Set[Group]) -> "FactSet[Fact]":
        """Only the groups that differ from those of the last call are looked into."""
        for step, changed in ((1, groups - self._groups), (-1, self._groups - groups)):
            for number in chain.from_iterable(changed):
                self._holders[number] += step
                self._flags[number] = self._holders[number] > 0
        self._groups = groups
        return FactSet(self, int.from_bytes(self._flags, "little"))


class FactSet(Set[Fact]):
    """An immutable set. Between two of one table, `-`, `|` and `==` are integer arithmetic."""

    def __init__(self, table: FactTable[Fact], flags: int) -> None:
        self._table = table
        self._flags = flags  # a byte a fact

    @cached_property
    def _bytes(self) -> bytes:
        return self._flags.to_bytes(len(self._table.facts), "little")

    def __contains__(self, fact: Any) -> bool:
        number = self._table.numbers.get(fact, len(self._bytes))
        return number < len(self._bytes) and bool(self._bytes[number])

    def __iter__(self) -> Iterator[Fact]:
        return (self._table.facts[flag.start()] for flag in re.finditer(b"\1", self._bytes))

    def __len__(self) -> int:
        return self._flags.bit_count()

    def __sub__(self, other: Set[Any]) -> Set[Fact]:
        if isinstance(other, FactSet) and other._table is self._table:
            return FactSet(self._table, self._flags & ~other._flags)
        return super().__sub__(other)

    def __or__(self, other: Set[Any]) -> Set[Any]:
        if isinstance(other, FactSet) and other._table is self._table:
            return FactSet(self._table, self._flags | other._flags)
        return super().__or__(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FactSet) and other._table is self._table:
            return self._flags == other._flags
        return super().__eq__(other)

    @classmethod
    def _from_iterable(cls, facts: Iterable[Any]) -> frozenset[Any]:
        return frozenset(facts)
