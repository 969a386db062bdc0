"""Loading ontologies, beside Oxigraph's bare bulk load and the Python libraries.

Each figure is a whole process. GO is loaded as it is published, and converted to the other
syntaxes.
"""

import gzip
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    DATA,
    Comparison,
    Figure,
    Process,
    ontomine,
    peer_python,
    process,
    scratch,
)

GO = DATA / "ontologies" / "go-2013-07-13.obo.gz"
CHEBI = DATA / "ontologies" / "chebi-105.obo.gz"
PATO = DATA / "ontologies" / "pato"

BULK_LOAD = """
import sys, pyoxigraph
store = pyoxigraph.Store(sys.argv[2])
file = sys.argv[1]
format = pyoxigraph.RdfFormat.RDF_XML if file.endswith(".owl") else None
store.bulk_load(path=file, format=format, to_graph=pyoxigraph.NamedNode("urn:graph"))
store.flush()
"""
RDFLIB = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1], format='xml')"
OWLREADY = "import sys, owlready2; owlready2.get_ontology('file://' + sys.argv[1]).load()"
PRONTO = "import sys, pronto; pronto.Ontology(sys.argv[1])"


def run() -> Iterator[Comparison | Figure]:
    folder = scratch("ontologies")
    go = converted(GO, folder, "nt", "ttl", "owl", "nq", "jsonld", "ofn", "owx")
    go["nq"].write_bytes(go["nt"].read_bytes().replace(b" .\n", b" <urn:go> .\n"))
    go["trig"] = folder / "go.trig"
    prefixes, body = re.split(r"\n(?!@prefix)", go["ttl"].read_text("utf-8"), maxsplit=1)
    go["trig"].write_text(f"{prefixes}\n<urn:go> {{\n{body}}}\n", "utf-8")
    ours = {}
    for extension in ("nt", "ttl", "owl", "nq", "trig", "jsonld"):
        ours[extension] = load(go[extension], folder).seconds
        bare = bulk_load(go[extension], folder)
        yield Comparison(f"GO as .{extension}", ours[extension], "bulk_load", bare, at_most=1.3)
    bare = bulk_load(go["nt"], folder)
    for extension in ("ofn", "owx"):
        yield beside_triples(f"GO as .{extension}", load(go[extension], folder), bare)
    for name, file in (("GO", GO), ("ChEBI", CHEBI)):
        loaded = load(file, folder)
        triples = go["nt"] if file == GO else converted(file, folder, "nt")["nt"]
        yield beside_triples(f"{name} as .obo.gz", loaded, bulk_load(triples, folder))
        yield Figure(f"{name}, peak memory", loaded.megabytes, "MB", at_most=2000)
        ours[name] = loaded.seconds
    for file in (PATO / "pato-base.json", DATA / "ontologies" / "oeo" / "oeo.omn"):
        bare = bulk_load(converted(file, folder, "nt")["nt"], folder)
        yield beside_triples(file.name, load(file, folder), bare)
    yield from peers(folder, go["owl"], ours["owl"], ours["GO"])


def peers(folder: Path, rdf_xml: Path, from_xml: float, from_obo: float) -> Iterator[Comparison]:
    """They parse into memory, where Ontomine also writes an indexed store to disk."""
    for peer, script in (("rdflib", RDFLIB), ("owlready2", OWLREADY)):
        theirs = process(sys.executable, "-c", script, rdf_xml).seconds
        yield Comparison("GO as .owl", from_xml, f"{peer}, in memory", theirs)
    (folder / "go.obo").write_bytes(gzip.decompress(GO.read_bytes()))
    theirs = process(peer_python("pronto", "pronto"), "-c", PRONTO, folder / "go.obo").seconds
    yield Comparison("GO as OBO", from_obo, "pronto, in memory", theirs)


def beside_triples(work: str, loaded: Process, bare: float) -> Comparison:
    return Comparison(work, loaded.seconds, "bulk_load of its triples", bare, at_most=1.6)


def converted(file: Path, folder: Path, *extensions: str) -> dict[str, Path]:
    load(file, folder)
    paths = {end: folder / f"{file.name.partition('.')[0]}.{end}" for end in extensions}
    for path in paths.values():
        ontomine("export", "input", "-o", path, "--store", folder / "store")
    return paths


def load(file: Path, folder: Path) -> Process:
    shutil.rmtree(folder / "store", ignore_errors=True)
    return ontomine("load", file, "--name", "input", "--store", folder / "store")


def bulk_load(file: Path, folder: Path) -> float:
    shutil.rmtree(folder / "bare", ignore_errors=True)
    return process(sys.executable, "-c", BULK_LOAD, file, folder / "bare").seconds
