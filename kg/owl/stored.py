"""The ontology behind a name in the store, or behind a file."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from kg.errors import InputError, UsageError, did_you_mean
from kg.owl.from_triples import ontology_from_triples
from kg.owl.model import Entity
from kg.owl.ontology import Ontology
from kg.readers.ontology.archive import restored
from kg.readers.ontology.imports import Closure, merged, read_ontology
from kg.readers.source import Source
from kg.store import Location, Snapshot, reading


def find_ontology(
    file_or_name: Path | str,
    store: Location = None,
    *,
    declared: Collection[Entity] = (),
    fetch_imports: bool = False,
) -> Ontology:
    """The ontology in a file if there is one at that path, or else in the input or run so named."""
    path = Path(file_or_name)
    if path.is_file():
        return read_ontology(Source.open(path), declared, fetch_imports=fetch_imports)
    with reading(store) as snapshot:
        if snapshot.catalogue.get(str(file_or_name)):
            return stored_ontology(snapshot, str(file_or_name), declared=declared)
        hint = did_you_mean(str(file_or_name), (entry.name for entry in snapshot.catalogue))
    problem = "this is neither a file nor the name of an input or run."
    raise InputError.at(file_or_name, problem, f"{hint}Check the path, or see `ontomine list`.")


def stored_ontology(
    snapshot: Snapshot, name: str, part: str | None = None, *, declared: Collection[Entity] = ()
) -> Ontology:
    """An ontology input exactly as it was loaded, with its imports. Any other graph read as OWL."""
    entry = snapshot.catalogue[name]
    if part is None and (closure := stored_closure(snapshot, name)):
        return merged(closure, declared)
    check_part(snapshot, name, part)
    graph = snapshot.catalogue.graph(entry, part)
    quads = snapshot.oxigraph.quads_for_pattern(None, None, None, graph)
    return ontology_from_triples(quads, declared, graph.value)


def stored_closure(snapshot: Snapshot, name: str) -> Closure | None:
    """The files that an ontology input was loaded from; `None` for any other entry."""
    if snapshot.catalogue[name].kind != "ontology":
        return None
    return restored(partial(snapshot.attachment, name))


def check_part(snapshot: Snapshot, name: str, part: str | None) -> None:
    parts = snapshot.catalogue[name].parts
    if part is not None and part not in parts:
        remedy = f"Its parts are {', '.join(parts)}." if parts else "It has no parts."
        raise UsageError(f"{name!r} has no part {part!r}.", remedy)
