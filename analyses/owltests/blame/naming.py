"""Today's ontology with the names that it once had, so that a test of a lost term can be read."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

from analyses.owltests.blame.chronicle import Chronicle
from kg.owl.manchester.names import local_name
from kg.owl.model import LABEL, Axiom, Entity, Expression, Literal, literal, make
from kg.owl.ontology import Ontology

# A label in this language is understood, but shown only if the term has no other.
_FORMER = "x-former"


def with_former_names(chronicle: Chronicle) -> Ontology:
    """A former name that has come to mean something else keeps only today's meaning."""
    today = chronicle.today
    current = Ontology(axioms=tuple(sorted(f for f in today.facts if isinstance(f, Expression))))
    iris = {entity.iri for entity in current.signature}
    taken = {label.text for _, label in current.values(LABEL)} | set(map(local_name, iris))
    former: dict[object, list[Axiom]] = {}  # a label goes to the terms that were given it last
    for step in chronicle.steps:
        given: dict[object, list[Axiom]] = defaultdict(list)
        for fact in step.added:
            match fact:
                case Entity(_, iri) if iri not in iris and local_name(iri) not in taken:
                    given[fact].append(make("Declaration", fact))
                case Expression("AnnotationAssertion", (_, term, Literal(text))) if (
                    text not in taken
                ):
                    given[text].append(
                        make(fact.kind, LABEL, term, literal(text, language=_FORMER))
                    )
        former |= given
    return replace(today.header, axioms=(*current.axioms, *sorted(chain(*former.values()))))
