"""Verdicts as RDF, in the W3C's Evaluation and Report Language (EARL)."""

import hashlib
from collections import Counter

from pyoxigraph import NamedNode

from analyses.owltests.cases import Case, Verdict
from analyses.owltests.result import Examination
from kg.minting import Minter
from kg.owl.functional import functional
from kg.owl.iris import valid_iri
from kg.owl.model import is_built_in, signature
from kg.triples import Triples
from kg.vocabulary import DCTERMS, EARL, OM, PROV, RDF

_OUTCOMES = {
    "passed": EARL.passed,
    "failed": EARL.failed,
    "unknown": EARL.cantTell,
    "error": EARL.untested,
}


def describe(examination: Examination, mint: Minter) -> Triples:
    triples = Triples()
    subject = NamedNode(valid_iri(examination.iri)) if examination.iri else mint("ontology")
    triples.describe(mint(), {RDF.type: OM.TestRun, OM.exitStatus: examination.exit_status})
    triples.add(subject, RDF.type, EARL.TestSubject)
    triples.describe(mint("assertor"), {RDF.type: EARL.Software, DCTERMS.title: "Ontomine"})
    for untouched in examination.untouched:
        triples.add(mint(), OM.untouchedClass, NamedNode(valid_iri(untouched.iri)))
    seen: Counter[str] = Counter()
    for verdict in (*examination.checks, *examination.verdicts):
        key = _key(verdict.case)
        seen[key] += 1
        key += f"-{seen[key]}" * (seen[key] > 1)
        test, result = mint("test", key), mint("result", key)
        triples.describe(
            mint("assertion", key),
            {
                RDF.type: EARL.Assertion,
                EARL.assertedBy: mint("assertor"),
                EARL.mode: EARL.automatic,
                EARL.subject: subject,
                EARL.test: test,
                EARL.result: result,
            },
        )
        _describe_test(triples, test, verdict.case)
        _describe_result(triples, result, verdict, examination.tolerates(verdict))
    return triples


def _key(case: Case) -> str:
    """The same from run to run, whatever the labels and the order of the tests."""
    claim = " ".join(map(functional, case.axioms)) or case.text
    return hashlib.sha256(f"{case.expected} {claim}".encode()).hexdigest()[:16]


def _describe_test(triples: Triples, test: NamedNode, case: Case) -> None:
    triples.describe(
        test,
        {
            RDF.type: EARL.TestCase,
            DCTERMS.title: case.title,
            DCTERMS.source: case.place or None,
            OM.claim: case.text,
            OM.expectation: case.expected if case.source else None,
            OM.advisory: case.advisory or None,
            OM.testGroup: case.group.name if case.group else None,
        },
    )
    for _, iri in sorted(signature(*case.axioms)):
        if not is_built_in(iri):
            triples.add(test, OM.testsTerm, NamedNode(valid_iri(iri)))
    for iri in case.evidence:
        triples.add(test, PROV.wasDerivedFrom, NamedNode(valid_iri(iri)))


def _describe_result(
    triples: Triples, result: NamedNode, verdict: Verdict, tolerated: bool
) -> None:
    triples.describe(
        result,
        {
            RDF.type: EARL.TestResult,
            EARL.outcome: _OUTCOMES[verdict.outcome],
            EARL.info: "\n".join(verdict.details()) or None,
            OM.entailed: verdict.entailed if verdict.case.source else None,
            OM.vacuous: verdict.vacuous or None,
            OM.tolerated: tolerated or None,
        },
    )
