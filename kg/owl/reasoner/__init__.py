"""OWL 2 DL reasoning: an answer is right, or else `UndecidedError` is raised."""

from kg.owl.reasoner.hermit import profile_violations
from kg.owl.reasoner.limits import Limits, UndecidedError
from kg.owl.reasoner.reasoning import Reasoner

__all__ = ["Limits", "Reasoner", "UndecidedError", "profile_violations"]
