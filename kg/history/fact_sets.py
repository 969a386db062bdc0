"""Large sets that differ little from each other, as flags over one shared table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

Fact = TypeVar("Fact")
Group = frozenset[int]  # the numbers of facts that come and go together


class FactTable(Generic[Fact]):
    """Numbers each fact once.

    >>> table = FactTable()
    >>> ab, bc = frozenset(table.number("ab")), frozenset(table.number("bc"))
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

    def number(self, facts: Iterable[Fact]) -> tuple[int, ...]:
        numbers = []
        for fact in facts:
            numbers.append(self.numbers.setdefault(fact, len(self.facts)))
            if len(self.numbers) > len(self.facts):
                self.facts.append(fact)
                self._flags.append(False)
        return tuple(numbers)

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

    def __sub__(self, other: Set[Any]) -> "FactSet[Fact]":
        return FactSet(self._table, self._flags & ~self._flags_of(other))

    def __or__(self, other: Set[Any]) -> "FactSet[Fact]":
        return FactSet(self._table, self._flags | self._flags_of(other))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Set) and self._flags == self._flags_of(other)

    def _flags_of(self, facts: Set[Any]) -> int:
        if isinstance(facts, FactSet) and facts._table is self._table:
            return facts._flags
        numbers = self._table.number(facts)
        flags = bytearray(len(self._table.facts))
        for number in numbers:
            flags[number] = True
        return int.from_bytes(flags, "little")

    @classmethod
    def _from_iterable(cls, facts: Iterable[Any]) -> frozenset[Any]:
        return frozenset(facts)
