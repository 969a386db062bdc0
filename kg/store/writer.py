"""Writing: changes to a clone of the current generation, published all at once or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import cast

from pyoxigraph import DefaultGraph, NamedNode, Quad, QuerySolutions, Store, Triple

from kg.errors import StoreError, UsageError
from kg.progress import task
from kg.store.catalogue import Catalogue, Entry, curation_name
from kg.store.folder import (
    Location,
    Pointer,
    generation_folder,
    locate,
    publish,
    sole_writer,
    write_durably,
)
from kg.store.merging import settle, shared_triples, withdraw_copy
from kg.store.provenance import catalogue_graph, entry_quads
from kg.store.snapshot import Snapshot, attachment_folder, reading
from kg.triples import GraphContent, Node, Triples

MAX_NAME_LENGTH = 200

# Deleting a triple costs about as much as copying this many into a new database.
_DELETE_COST = 1.5


@contextmanager
def writing(location: Location = None) -> Iterator["Writer"]:
    """Publish what the block does to the writer, or nothing if it raises or the process dies."""
    folder = locate(location)
    try:
        with sole_writer(folder), reading(folder) as before:
            writer = Writer(before)
            try:
                yield writer
                writer.publish()
            finally:
                writer.close()
    except OSError as error:
        raise StoreError(
            f"Cannot write to the store {folder}: {error}",
            "It is unchanged. Check the free space and the permissions there.",
        ) from error


class Writer:
    """`before` is the store as the write found it; `catalogue` includes the changes so far."""

    def __init__(self, before: Snapshot) -> None:
        self.before = before
        self.catalogue = before.catalogue
        self._generation = before.pointer.generation + 1 if before.pointer else 1
        self._path = generation_folder(before.folder, self._generation)
        self._clone: Store | None = None

    def set_base(self, base: str) -> None:
        if base != self.catalogue.base and any(self.catalogue):
            raise UsageError(
                f"The store {self.before.folder} has IRIs under {self.catalogue.base} already.",
                "Set the base before the first load, or start another store with --store.",
            )
        self._open()
        self.catalogue = Catalogue(base, self.catalogue)

    def put(
        self,
        entry: Entry,
        content: GraphContent,
        *,
        parts: Mapping[str, GraphContent] | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> Entry:
        """Add an entry, or replace its namesake. An equal digest leaves the graphs as they are."""
        self.check_name(entry.name, entry.kind)
        old = self.catalogue.get(entry.name)
        if old and old.digest == entry.digest:
            return self._record(
                replace(entry, parts=old.parts, triples=old.triples, copied=old.copied)
            )
        if old:
            self.drop(old.name)
        parts = parts or {}
        entry = replace(entry, parts=tuple(sorted(parts)), copied=False)
        graphs = self.catalogue.graphs(entry)
        with task(f"Storing {entry.name}"):
            contents = [content, *(parts[part] for part in entry.parts)]
            for graph, filling in zip(graphs, contents, strict=True):
                self._open().add_graph(graph)
                filling.load_into(self._open(), graph)
            self._attach(entry, attachments or {})
            entry = self._record(replace(entry, triples=self._count(graphs)))
            self._settle(shared_triples(self._open(), self.catalogue, entry))
        return self.catalogue[entry.name]

    def amend(
        self,
        entry: Entry,
        *,
        add: Triples,
        remove: Triples | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> Entry:
        """Take `remove` from an entry's graph, then put `add` in it, at a cost that follows their
        size alone. The entry is created if need be. Its digest is derived from the old one."""
        self.check_name(entry.name, entry.kind)
        old = self.catalogue.get(entry.name) or replace(entry, digest="", triples=0)
        store, graph, remove = self._open(), self.catalogue.graph(entry), remove or Triples()
        gone = [quad for quad in _placed(remove, graph) if quad in store]
        for quad in gone:
            store.remove(quad)
        new = [quad for quad in _placed(add, graph) if quad not in store]
        store.extend(new)
        self._attach(entry, attachments or {})
        digest = hashlib.sha256(f"{old.digest}{remove.digest()}{add.digest()}".encode()).hexdigest()
        size = old.triples - len(gone) + len(new)
        self._record(
            replace(entry, digest=digest, parts=old.parts, triples=size, copied=old.copied)
        )
        self._settle(quad.triple for quad in (*gone, *new))
        return self.catalogue[entry.name]

    def curate(self, name: str, *, add: Triples, remove: Triples | None = None) -> Entry:
        """Amend what people curated about the input `name`. It outlives reloads of that input."""
        entry = Entry(name=curation_name(name), kind="curation", digest="", curates=name)
        return self.amend(entry, add=add, remove=remove)

    def drop(self, name: str) -> Entry:
        entry = self.catalogue[name]
        graphs = self.catalogue.graphs(entry)
        with task(f"Removing {name}"):
            any_copies = any(each.copied for each in self.catalogue)
            shared = shared_triples(self._open(), self.catalogue, entry) if any_copies else set()
            if entry.copied:
                withdraw_copy(self._open(), graphs[0])
            self._forget(entry)
            self._settle(shared)
            shutil.rmtree(attachment_folder(self._path, name), ignore_errors=True)
            if entry.triples * _DELETE_COST > sum(other.triples for other in self.catalogue):
                self._rebuild_without(graphs)
            else:
                for graph in graphs:  # `remove_graph` alone is three times slower
                    self._open().update(f"DELETE WHERE {{ GRAPH {graph} {{ ?s ?p ?o }} }}")
                    self._open().remove_graph(graph)
        return entry

    def check_name(self, name: str, kind: str) -> None:
        """Refuse a malformed name, and one that would replace something of another kind."""
        if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
            raise UsageError(
                f"{name[:MAX_NAME_LENGTH]!r} cannot name an input or run.",
                f"Give --name up to {MAX_NAME_LENGTH} printable characters.",
            )
        if (old := self.catalogue.get(name)) and old.kind != kind:
            raise UsageError(
                f"The name {name!r} is taken by {old.kind}, and this is {kind}.",
                "Choose another with --name, or drop the old one first.",
            )

    def publish(self) -> None:
        if self._clone is not None:
            self._clone.flush()
            self.close()
            pointer = Pointer(self.catalogue.base, self._generation, os.urandom(8).hex())
            publish(self.before.folder, pointer)

    def close(self) -> None:
        self._clone = None  # Oxigraph closes a database when its last reference goes

    def _open(self) -> Store:
        if self._clone is None:
            self._path.mkdir(parents=True)
            if self.before.pointer:
                self.before.oxigraph.backup(self._path / "graphs")  # hard links
                shutil.copytree(
                    self.before.path / "files", self._path / "files", copy_function=os.link
                )
            else:
                (self._path / "files").mkdir()
                (self.before.folder / ".gitignore").write_text("*\n")
            self._clone = Store(self._path / "graphs")
        return self._clone

    def _rebuild_without(self, dropped: list[NamedNode]) -> None:
        old, fresh = self._open(), Store(self._path / "rebuilt")
        graphs: list[Node | DefaultGraph] = [*old.named_graphs(), DefaultGraph()]
        kept = [graph for graph in graphs if graph not in dropped]
        fresh.bulk_extend(
            chain.from_iterable(old.quads_for_pattern(None, None, None, graph) for graph in kept)
        )
        fresh.flush()
        del old, fresh
        self.close()
        shutil.rmtree(self._path / "graphs")
        self._clone = Store((self._path / "rebuilt").rename(self._path / "graphs"))

    def _attach(self, entry: Entry, attachments: Mapping[str, bytes]) -> None:
        folder = attachment_folder(self._path, entry.name)
        for name, data in attachments.items():
            folder.mkdir(exist_ok=True)
            (folder / name).unlink(missing_ok=True)  # it is a hard link into the old generation
            write_durably(folder / name, data)

    def _count(self, graphs: list[NamedNode]) -> int:
        rows = self._open().query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", default_graph=[*graphs])
        return int(next(cast(QuerySolutions, rows))["n"].value)

    def _settle(self, triples: Iterable[Triple]) -> None:
        for entry in settle(self._open(), self.catalogue, triples):
            self._enter(replace(entry, copied=True))

    def _record(self, entry: Entry) -> Entry:
        position = max((other.position for other in self.catalogue), default=0) + 1
        now = datetime.now(UTC).replace(microsecond=0)
        return self._enter(replace(entry, position=position, time=now))

    def _enter(self, entry: Entry) -> Entry:
        if old := self.catalogue.get(entry.name):
            self._forget(old)
        self._open().extend(entry_quads(self.catalogue.base, entry))
        self.catalogue = Catalogue(self.catalogue.base, [*self.catalogue, entry])
        return entry

    def _forget(self, entry: Entry) -> None:
        store, base = self._open(), self.catalogue.base
        for subject in {quad.subject for quad in entry_quads(base, entry)}:
            for quad in list(store.quads_for_pattern(subject, None, None, catalogue_graph(base))):
                store.remove(quad)
        self.catalogue = Catalogue(
            base, (other for other in self.catalogue if other.name != entry.name)
        )


def _placed(quads: Iterable[Quad], graph: NamedNode) -> set[Quad]:
    return {Quad(quad.subject, quad.predicate, quad.object, graph) for quad in quads}
