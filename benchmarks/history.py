"""Git histories into the store, beside a parser that only reads each version of the file."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import DATA, Comparison, Figure, ontomine, peer_python, process, scratch

# Each distinct version is parsed once. Nothing is compared, and nothing is stored.
EVERY_VERSION = """
import io, subprocess, sys
{imports}
git = ["git", "-C", sys.argv[1]]
objects = subprocess.check_output([*git, "rev-list", "--objects", "HEAD"], text=True)
reader = subprocess.Popen([*git, "cat-file", "--batch"], stdin=-1, stdout=-1)
for line in objects.splitlines():
    if line.endswith(sys.argv[2]):
        reader.stdin.write(line[:40].encode() + b"\\n")
        reader.stdin.flush()
        data = reader.stdout.read(int(reader.stdout.readline().split()[2]) + 1)
        try:
            {parse}
        except (SyntaxError, ValueError):
            pass
"""
FASTOBO = EVERY_VERSION.format(imports="import fastobo", parse="fastobo.load(io.BytesIO(data))")
HORNED_OWL = EVERY_VERSION.format(
    imports="from pyhornedowl import open_ontology_from_string as parse",
    parse='parse(data.decode(), "rdf" if data.startswith(b"<") else "ofn")',
)


def run() -> Iterator[Comparison | Figure]:
    fastobo = peer_python("fastobo", "fastobo")
    yield from _compare("pato-edit.obo", "fastobo", fastobo, FASTOBO, at_least=5)
    yield from _compare(
        "ro-edit.owl", "py-horned-owl", peer_python("horned", "py-horned-owl"), HORNED_OWL
    )


def _compare(
    name: str, peer: str, python: Path, script: str, at_least: float | None = None
) -> Iterator[Comparison | Figure]:
    folder = scratch("history")
    clone, path = folder / "clone", f"src/ontology/{name}"
    process("git", "clone", DATA / "histories" / Path(name).with_suffix(".bundle"), clone)
    command = ("history", clone / path, "--store", folder / "store")
    first, again = ontomine(*command), ontomine(*command)
    theirs = process(python, "-c", script, clone, path).seconds
    yield Comparison(
        f"{name}'s history", first.seconds, f"{peer} on each version", theirs, at_least
    )
    yield Figure("  peak memory", first.megabytes, "MB")
    yield Figure("  again, with no new commits", again.seconds, "s")
