"""T+ and T− from the subgroups of a table, or from the implications of a collection."""

from kg.generation import KIND as KIND

USUAL_INPUT = None
