"""`ontomine test`, as a whole process, beside HermiT's defaults and Konclude."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import DATA, Comparison, Figure, Process, ontomine, process, scratch
from kg.owl.functional import functional_document
from kg.owl.model import Entity, make
from kg.owl.ontology import Ontology
from kg.owl.reasoner.hermit.jvm import hermit_jar
from kg.owl.stored import find_ontology

SIO = DATA / "entailments" / "sio"
CHECKS = [SIO / part / "checks.ofn" for part in ("entailed", "not-entailed")]
HERMIT = (sys.executable, "-P", Path(__file__).with_name("peers") / "hermit.py", hermit_jar())
# All 1,000 checks take HermiT minutes, so it is timed on every fifth.
STEP = 5

PIZZA_TESTS = {
    "entailed": """
        Margherita SubClassOf VegetarianPizza
        American SubClassOf CheeseyPizza
        AmericanHot SubClassOf SpicyPizza
        Napoletana SubClassOf RealItalianPizza
        QuattroFormaggi SubClassOf hasTopping some CheeseTopping
        IceCream SubClassOf Nothing
        CheeseyVegetableTopping SubClassOf Nothing
    """,
    "not-entailed": """
        American SubClassOf VegetarianPizza
        Margherita SubClassOf InterestingPizza
        Pizza SubClassOf CheeseyPizza
    """,
}


def run() -> Iterator[Comparison | Figure]:
    yield from sio()
    yield from pizza()
    yield from large()


def sio() -> Iterator[Comparison | Figure]:
    ours = _best_of(3, SIO / "sio.owl", SIO, "--format", "json", status=1)
    tests = json.loads(ours.output)["tests"]
    right = sum(test["entailed"] == (test["expected"] == "entailed") for test in tests)
    yield Figure("SIO, right answers", right, at_least=1000)
    yield Figure("SIO, reported as vacuous", sum(test["vacuous"] for test in tests))
    theirs = STEP * float(process(*HERMIT, SIO / "sio.owl", STEP, *CHECKS).output)
    peer = f"HermiT's defaults, warm ({STEP} × every {STEP}th check)"
    yield Comparison("SIO, 1,000 checks", ours.seconds, peer, theirs, at_least=20)
    if shutil.which("Konclude"):
        yield Comparison("SIO, 1,000 checks", ours.seconds, "Konclude, one batch", konclude_batch())


def konclude_batch() -> float:
    """Konclude classifies SIO with a class for the counterexamples of each check."""
    checks = [axiom for file in CHECKS for axiom in find_ontology(file).logical_axioms]
    probes = [
        make(
            "SubClassOf",
            Entity("Class", f"urn:check:{number}"),
            make("ObjectIntersectionOf", child, make("ObjectComplementOf", parent)),
        )
        for number, (_, (child, parent), _) in enumerate(checks)
    ]
    batch = Ontology(axioms=(*find_ontology(SIO / "sio.owl").logical_axioms, *probes))
    folder = scratch("konclude")
    (folder / "in.ofn").write_text("".join(functional_document(batch)))
    call = ("classification", "-w", 2, "-i", folder / "in.ofn", "-o", folder / "out.xml")
    return min(process("Konclude", *call).seconds for _ in range(3))


def pizza() -> Iterator[Comparison | Figure]:
    file, suite = DATA / "ontologies" / "pizza.owl", scratch("pizza-suite")
    for part, lines in PIZZA_TESTS.items():
        (suite / part).mkdir()
        (suite / part / "tests.txt").write_text(lines)
    ours = _best_of(3, file, suite, status=0).seconds
    bare = min(process(*HERMIT, file).seconds for _ in range(3))
    yield Comparison("Pizza, 10 tests", ours, "a bare JVM that loads it", bare, at_most=1.5)


def large() -> Iterator[Comparison | Figure]:
    for title, file in (("GO", "go-2013-07-13.obo.gz"), ("ChEBI", "chebi-105.obo.gz")):
        checked = ontomine("test", DATA / "ontologies" / file)
        yield Figure(f"{title}, consistency and every class", checked.seconds, "s")
        yield Figure(f"{title}, peak memory", checked.megabytes, "MB")


def _best_of(count: int, *arguments: object, status: int) -> Process:
    runs = (ontomine("test", *arguments, statuses=(status,)) for _ in range(count))
    return min(runs, key=lambda finished: finished.seconds)
