"""Manchester syntax: expressions and one-line axioms, read and written with labels."""

from kg.owl.manchester.axioms import parse_axiom, parse_class
from kg.owl.manchester.names import Names
from kg.owl.manchester.rendering import render
from kg.owl.manchester.tokens import ManchesterError

__all__ = ["ManchesterError", "Names", "parse_axiom", "parse_class", "render"]
