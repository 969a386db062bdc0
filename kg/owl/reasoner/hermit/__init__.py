"""HermiT, the complete reasoner, in a worker process that stays warm and can be killed."""

from kg.owl.reasoner.hermit.questions import Hermit, profile_violations

__all__ = ["Hermit", "profile_violations"]
