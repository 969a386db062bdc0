"""One kind of element in a tree-shaped model, and what its neighbours force upon it."""

from collections.abc import Iterable, Iterator

from kg.owl.reasoner.quick.atoms import BEYOND, FALSE, Atom, Atoms, Limit, Need, Values
from kg.owl.reasoner.quick.roles import Role
from kg.owl.reasoner.quick.values import have_common_value

# Only property chains that OWL 2 DL forbids unfold without end.
_MAX_LABEL = 20_000


class TooHardError(Exception):
    """The search has used up its budget."""


class Element:
    """Any element that has the atoms of `core`. All else in `label` follows from them."""

    __slots__ = (
        *("choices", "core", "counted", "example", "label", "limits", "needs", "options"),
        *("passes", "successors", "values", "watchers"),
    )

    def __init__(self, core: frozenset[Atom], within: "Element | None") -> None:
        """`within` is an element with a smaller core, whose label this one starts from."""
        self.core = core
        self.label: set[Atom] = set(within.label) if within else set()
        # The label's atoms by what they do. A need that another one covers is left out.
        self.choices: list[tuple[Atom, ...]] = list(within.choices) if within else []
        self.needs: list[Need] = list(within.needs) if within else []
        self.passes: dict[Role, tuple[Atom, ...]] = dict(within.passes) if within else {}
        self.limits: dict[Role, tuple[Limit, ...]] = dict(within.limits) if within else {}
        self.values: list[Values] = list(within.values) if within else []
        self.successors: dict[Need, Element] = {}
        # The needs whose successors count towards each limit.
        self.counted: dict[Limit, list[Need]] = {}
        # An open choice, if there is one, and the element that results from making all choices.
        self.options: tuple[Atom, ...] = ()
        self.example = self
        self.watchers: dict[Element, None] = {}

    @property
    def impossible(self) -> bool:
        return FALSE in self.label

    @property
    def feasible(self) -> bool:
        return FALSE not in self.label and BEYOND not in self.label

    def add(self, new: Iterable[Atom], atoms: Atoms) -> None:
        """Add atoms, and all that follows from them without a look at the neighbours."""
        label, pending = self.label, list(new)
        while pending and FALSE not in label:
            atom = pending.pop()
            if atom in label:
                continue
            label.add(atom)
            if atom in atoms.folded:
                atoms.unfold(atom)
                if len(label) > _MAX_LABEL:
                    raise TooHardError
            pending += atoms.implies.get(atom, ())
            for premises, conclusion in atoms.joins.get(atom, ()):
                if premises <= label:
                    pending.append(conclusion)
            for group in atoms.rivals.get(atom, ()):
                if len(group & label) > 1:
                    label.add(FALSE)
            self._file(atom, atoms)

    def _file(self, atom: Atom, atoms: Atoms) -> None:
        if passed := atoms.passes.get(atom):
            role, filler = passed
            self.passes[role] = (*self.passes.get(role, ()), filler)
        elif need := atoms.needs.get(atom):
            if not any(other.covers(need) for other in self.needs):
                self.needs = [*(other for other in self.needs if not need.covers(other)), need]
        elif options := atoms.choices.get(atom):
            self.choices.append(options)
        elif limit := atoms.limits.get(atom):
            self.limits[limit.role] = (*self.limits.get(limit.role, ()), limit)
        elif values := atoms.values.get(atom):
            self.values.append(values)

    def passed_along(self, roles: frozenset[Role]) -> list[Atom]:
        passes = self.passes
        return [atom for role in roles if role in passes for atom in passes[role]]

    def limits_on(self, roles: frozenset[Role]) -> list[Limit]:
        limits = self.limits
        return [limit for role in roles if role in limits for limit in limits[role]]

    def can_have_values(self) -> bool:
        """Whether one value for each data property that needs any meets all that is asked."""
        return all(
            have_common_value(frozenset(v.range for v in self.values if v.property == needed))
            for needed in {values.property for values in self.values if values.required}
        )

    def count_successors(self) -> None:
        self.counted = {}
        for need, successor in self.successors.items():
            for limit in self.limits_on(need.roles):
                if limit.filler in successor.label:
                    self.counted.setdefault(limit, []).append(need)

    def forced_by_limits(self, atoms: Atoms) -> Iterator[Atom]:
        """Where there are too many successors, two of them have to be one."""
        for limit, needs in self.counted.items():
            if any(need.number > limit.number for need in needs):
                yield FALSE
            elif sum(need.number for need in needs) > limit.number:
                one, other = needs[:2]
                number = max(one.number, other.number)
                merged = atoms.some(number, one.roles | other.roles, one.fillers | other.fillers)
                yield _if_certain(merged, limit, atoms)

    def forced_by(self, need: Need, successor: "Element", atoms: Atoms) -> Iterator[Atom]:
        """What a successor passes back, and what this element must be to keep within its limits."""
        if successor.impossible:
            yield FALSE
        yield from successor.passed_along(need.roles_back)
        for limit, needs in successor.counted.items():
            if limit.role in need.roles_back and limit.filler in self.label:
                others = [other for other in needs if not self._meets(other, need)]
                if 1 + sum(other.number for other in others) <= limit.number:
                    continue
                other = min(others, key=lambda other: other.number)
                edge = atoms.some(need.number, need.roles | other.roles_back, need.fillers)
                same = atoms.all_of([edge, *other.fillers]) if other.number == 1 else BEYOND
                yield _if_certain(same, limit, atoms)

    def _meets(self, need_of_successor: Need, edge: Need) -> bool:
        """Whether this element is itself the neighbour that its successor needs."""
        number, _, fillers, roles_back = need_of_successor
        return number == 1 and fillers <= self.label and roles_back <= edge.roles


def _if_certain(merger: Atom, limit: Limit, atoms: Atoms) -> Atom:
    """Under a limit of one there is one way to merge. Under a higher one this way is a guess."""
    return merger if limit.number == 1 else atoms.any_of([merger, BEYOND])
