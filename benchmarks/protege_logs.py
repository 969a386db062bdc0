"""Loading ChAO and WebProtégé logs, beside a bare `bulk_load` of the resulting triples."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data_readers import compare
from benchmarks.harness import DATA, Comparison, scratch


def run() -> Iterator[Comparison]:
    folder = scratch("protege-logs")
    yield compare(_chao(folder / "chao.rdf", copies=2000))
    yield compare(_revisions(folder / "revisions.json", count=15_000))


def _chao(path: Path, copies: int) -> Path:
    """The one real file holds nine changes, so they are repeated under new names."""
    text = (DATA / "histories" / "chao-webprotege.rdf").read_text(encoding="utf-8")
    start, end = text.index("<kb:Class_Created"), text.index("</rdf:RDF>")
    changes = (text[start:end].replace("mytest", f"copy{n}") for n in range(copies))
    path.write_text("".join([text[:start], *changes, text[end:]]), encoding="utf-8")
    return path


def _revisions(path: Path, count: int) -> Path:
    """Made-up revisions, each adding a label."""
    revisions = [
        {
            "rev": n,
            "timestamp": 1_500_000_000_000 + 60_000 * n,
            "userId": f"user{n % 20}",
            "msg": f"Label {n}",
            "changes": [
                {
                    "operation": "ADD",
                    "axiom": f'AnnotationAssertion(rdfs:label <urn:term:{n % 999}> "label {n}")',
                }
            ],
        }
        for n in range(count)
    ]
    path.write_text(json.dumps(revisions), encoding="utf-8")
    return path
