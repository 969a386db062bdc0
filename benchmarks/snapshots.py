"""`snapshot`, and `test` where classes need HermiT, as whole processes with nothing cached."""

from collections.abc import Iterator

from benchmarks.harness import DATA, Figure, ontomine, scratch

ONTOLOGIES = {
    "Pizza": "ontologies/pizza.owl",
    "PATO": "ontologies/pato/pato-base.obo",
    "RO": "ontologies/ro-edit.owl",
    "GO": "ontologies/go-2013-07-13.obo.gz",
    "SIO": "entailments/sio/sio.owl",
    "Wine": "ontologies/wine/wine.rdf",
    "OEO": "ontologies/oeo/oeo.omn",
    "STATO": "ontologies/stato.owl",
}
# RO and OEO import files that are not among the data.
_AS_IT_IS = "--ignore-missing-imports"


def run() -> Iterator[Figure]:
    for title in ONTOLOGIES:
        yield from measure(title)


def measure(title: str) -> Iterator[Figure]:
    file, suite = DATA / ONTOLOGIES[title], scratch(f"snapshot-{title}")
    alone = ontomine("test", file, "--no-cache", _AS_IT_IS, statuses=(0, 1))
    yield Figure(f"{title}: consistency and every class", alone.seconds, "s")
    scope = ["--no-disjointness"] * (title == "STATO")  # which would take many minutes
    taken = ontomine("snapshot", file, "-o", suite, _AS_IT_IS, *scope)
    yield Figure(f"{title}: snapshot, in {taken.megabytes:.0f} MB", taken.seconds, "s")
    tested = ontomine("test", file, suite, "--no-cache", _AS_IT_IS)
    yield Figure(f"{title}: test of that snapshot", tested.seconds, "s")
