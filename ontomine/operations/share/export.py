"""Write an input or run to a file."""

import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from kg.errors import UsageError
from kg.export import Output
from kg.export.files import extension_of, write_output
from kg.export.selection import Selection
from kg.export.statements import importing_only
from kg.export.syntaxes import OWL_FORMATS, RDF_FORMATS, selection_document
from kg.progress import log, task
from kg.reporting import Report, counted
from kg.sparql.results import Results
from kg.store import Location, Snapshot
from ontomine.exports import formats_of

if TYPE_CHECKING:
    import owlready2
    import pyarrow
    import rdflib


@dataclass(frozen=True)
class Exported(Report):
    """What was written, if anything, and the same data as the objects of other libraries."""

    selection: Selection
    path: Path | None = None
    format: str | None = None
    files: int = 0

    def to_rdflib(self) -> "rdflib.Graph":
        graph = self._triples().to_rdflib()
        for prefix, namespace in self.selection.prefixes().items():
            graph.bind(prefix, namespace)
        return graph

    def to_arrow(self) -> "pyarrow.Table":
        """The columns are `subject`, `predicate` and `object`."""
        return self._triples().to_arrow()

    def to_owlready2(self) -> "owlready2.Ontology":
        """An ontology in a `World` of its own. Imports are left out, or it would fetch them."""
        import owlready2

        kept = importing_only(selection_document(self.selection, "nt"), ())
        graph = self.selection.snapshot.catalogue.graph(self.selection.entry, self.selection.part)
        ontology = owlready2.World().get_ontology(graph.value)
        return ontology.load(fileobj=io.BytesIO(kept), format="ntriples")

    def _triples(self) -> Results:
        return Results("graph", selection_document(self.selection, "nt"))

    def summary(self) -> dict[str, Any]:
        path = self.path and str(self.path)
        name = self.selection.entry.name
        return {"name": name, "path": path, "format": self.format, "files": self.files}

    def render(self) -> Iterator[str]:
        if self.path:
            several = f" ({counted(self.files, 'file')})" if self.files != 1 else ""
            yield f"Wrote {self.selection.entry.name} to {self.path}{several}."


def export(
    name: str,
    /,
    output: Path | str | None = None,
    *,
    as_: str | None = None,
    part: str | None = None,
    imports: bool = True,
    store: Location = None,
) -> Exported:
    """Write an input or run to `output`, or with none, offer it as Python objects."""
    selection = _select(name, part, imports, store)
    if output is None:
        return Exported(selection)
    path = Path(output)
    format = as_ or ("folder" if path.is_dir() else extension_of(path) or "folder")
    content = _content(selection, format)
    write_output(path, content)
    return Exported(selection, path, format, 1 if isinstance(content, bytes) else len(content))


def command(
    name: str,
    /,
    *,
    output: Annotated[str, Parameter(alias="-o", metavar="PATH", allow_leading_hyphen=True)],
    as_: str | None = None,
    part: str | None = None,
    imports: bool = True,
    store: Location = None,
) -> Exported | None:
    """Write an input or run to a file.

    Args:
        name: An input or run, as `ontomine list` shows it.
        output: Its extension picks the format: .ttl, .nt, .nq, .trig, .jsonld, .rdf or .owl, for
            ontologies .ofn or .owx, and others by kind. Add .gz to compress. - is standard output.
        as_: The format, where the path does not show it.
        part: One of the run's further graphs, such as a test ontology.
        imports: Include the axioms of an ontology's imports, so that the file stands alone.
    """
    if output != "-":
        return export(name, output, as_=as_, part=part, imports=imports, store=store)
    content = _content(_select(name, part, imports, store), as_ or "ttl")
    if not isinstance(content, bytes):
        raise UsageError(f"As {as_}, {name} is several files.", "Name a folder with -o.")
    sys.stdout.buffer.write(content)
    return None


def _select(name: str, part: str | None, imports: bool, store: Location) -> Selection:
    snapshot = Snapshot(store)  # held until the result is collected
    entry = snapshot.catalogue[name]
    if snapshot.catalogue.is_stale(entry):
        log.warning("%s is stale: its input has changed since it ran.", name)
    return Selection(snapshot, entry, part, imports)


def _content(selection: Selection, format: str) -> Output:
    entry, format = selection.entry, format.lower().removeprefix(".")
    own = {} if selection.part else formats_of(entry.kind)
    is_owl = selection.part or entry.kind == "ontology"
    known = [*RDF_FORMATS, *(OWL_FORMATS if is_owl else ()), *own]
    if format not in known:
        raise UsageError(
            f"{entry.name} ({entry.kind}) cannot be exported as {format}.",
            f"End the path in one of these, or give it to --as: {', '.join(dict.fromkeys(known))}.",
        )
    with task(f"Exporting {entry.name}"):
        if format in own:
            return own[format](selection.snapshot, entry)
        if entry.parts and not selection.part and format not in ("nq", "trig"):
            parts = ", ".join(entry.parts)
            log.warning("Its parts (%s) are left out: use --part, or .trig or .nq.", parts)
        return selection_document(selection, format)
