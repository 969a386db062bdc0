"""What is checked of every ontology: its imports, its consistency, and that no class is empty."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from analyses.owltests.axiom_cases import as_sentences
from analyses.owltests.cases import Case, Verdict
from analyses.owltests.explanations import Explainer
from analyses.owltests.vacuity import asserts_emptiness
from kg.owl.manchester import Names
from kg.owl.model import NOTHING, THING, Entity, make, signature
from kg.owl.ontology import Ontology
from kg.owl.reasoner import Reasoner, UndecidedError
from kg.owl.reasoner.reasoning import CONTRADICTION
from kg.progress import task
from kg.reporting import counted

IMPORTS = Case(text="Every import is present")
CONSISTENCY = Case(text="The ontology is consistent")
COHERENCE = Case(text="Every class is satisfiable")

# After so many classes without an answer, the rest would only make the run endless.
_MOST_UNDECIDED = 3


@dataclass(frozen=True)
class Coherence:
    verdicts: list[Verdict]
    unsatisfiable: list[Entity]  # less those that a test asserts to be


def classes_of(ontology: Ontology) -> list[Entity]:
    return sorted({each for each in ontology.signature if each.kind == "Class"} - {THING, NOTHING})


def check_imports(missing: Sequence[str]) -> Verdict:
    if not missing:
        return Verdict(IMPORTS, "passed")
    remedy = "Map them to files in catalog-v001.xml, or pass --ignore-missing-imports."
    return Verdict(
        IMPORTS, "error", reason="\n".join([*(f"Missing: {i}" for i in missing), remedy])
    )


def check_consistency(reasoner: Reasoner, explainer: Explainer) -> Verdict:
    try:
        with task("Checking consistency"):
            if reasoner.consistent():
                return Verdict(CONSISTENCY, "passed", True)
    except UndecidedError as error:
        return Verdict(CONSISTENCY, "unknown", reason=as_sentences(error))
    verdict = Verdict(CONSISTENCY, "failed", False, "It is inconsistent.")
    return explainer.justified(verdict, CONTRADICTION)


def check_coherence(
    ontology: Ontology,
    cases: Sequence[Case],
    reasoner: Reasoner,
    explainer: Explainer,
    names: Names,
) -> Coherence:
    """For a consistent ontology: a verdict for each class that fails, or one for all."""
    classes = classes_of(ontology)
    claims = [case.axioms for case in cases if case.expected == "entailed" and not case.problem]
    empty, undecided = set(), []
    with task("Checking classes", len(classes)) as step:
        reasoner.look_ahead(classes)
        for each in classes:
            try:
                if not reasoner.satisfiable(each) and not any(
                    each in signature(*claim) and asserts_emptiness(claim, each) for claim in claims
                ):
                    empty.add(each)
            except UndecidedError as error:
                undecided.append(f"{names.show(each)}: {as_sentences(error)}")
            step.advance()
            if len(undecided) == _MOST_UNDECIDED:
                left = counted(len(classes) - step.done, "class", "classes")
                undecided.append(f"{left} more went unchecked.")
                break
    ordered = _causes_first(empty, ontology)
    verdicts = list(_unsatisfiable(ordered, explainer, names))
    if undecided:
        verdicts.append(Verdict(COHERENCE, "unknown", reason="\n".join(undecided)))
    return Coherence(verdicts or [Verdict(COHERENCE, "passed", True)], ordered)


def _unsatisfiable(classes: list[Entity], explainer: Explainer, names: Names) -> Iterator[Verdict]:
    for each in classes:
        case = Case(text=f"{names.show(each)} is satisfiable")
        verdict = Verdict(case, "failed", False, "The class is unsatisfiable.")
        yield explainer.justified(verdict, make("SubClassOf", each, NOTHING))


def _causes_first(empty: Collection[Entity], ontology: Ontology) -> list[Entity]:
    """A class that is described by means of another empty one is probably empty for that reason."""
    derived = {
        args[0]
        for kind, args, _ in (ontology.logical_axioms if empty else ())
        if kind == "SubClassOf" and args[0] in empty
        if any(other in empty for other in signature(args[1]) - {args[0]})
    }
    return sorted(empty, key=lambda each: (each in derived, each))
