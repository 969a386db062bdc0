"""Read files into the store."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from kg.errors import UsageError
from kg.progress import log, task
from kg.readers import read
from kg.readers.contract import InputKind, ReadOptions
from kg.readers.source import Source
from kg.reporting import Report, counted
from kg.store import Entry, Location, Writer, writing

Change = Literal["loaded", "replaced", "unchanged"]


@dataclass(frozen=True)
class Loaded(Report):
    inputs: tuple[tuple[Entry, Change], ...]

    def summary(self) -> dict[str, Any]:
        return {
            "inputs": [
                {"name": entry.name, "kind": entry.kind, "status": change, "triples": entry.triples}
                | dict(entry.summary)
                for entry, change in self.inputs
            ]
        }

    def render(self) -> Iterator[str]:
        for entry, change in self.inputs:
            yield f"{entry.name} ({entry.kind}): {change}, {counted(entry.triples, 'triple')}"


def load(
    *files: Path | str,
    as_: InputKind | None = None,
    name: str | None = None,
    store: Location = None,
) -> Loaded:
    """Read files into the store: all of them or, if one is at fault, none.

    Args:
        files: An unchanged file is left alone; a changed one replaces its graph.
        as_: What the files hold, where they do not show it.
        name: The name of the input. Default: the file's stem.
    """
    sources = [Source.open(Path(file)) for file in files]
    names = [name or source.stem for source in sources]
    if not names or len(set(names)) < len(names):
        raise UsageError("Each file needs a name of its own.", "Load one at a time, with --name.")
    options = ReadOptions(kind=as_)
    with writing(store) as writer:
        inputs = [_load(writer, *each, options) for each in zip(names, sources, strict=True)]
    return Loaded(tuple(inputs))


def _load(writer: Writer, name: str, source: Source, options: ReadOptions) -> tuple[Entry, Change]:
    old = writer.catalogue.get(name)
    digest = hashlib.sha256(source.data)
    digest.update(json.dumps(asdict(options), sort_keys=True).encode())
    if old and old.digest == digest.hexdigest():
        return old, "unchanged"
    with task(f"Reading {source.path}"):
        reading = read(source, options, writer.catalogue.mint(name))
    for note in reading.notes:
        log.warning("%s: %s", source.path, note)
    digest.update(reading.depends_on.encode())
    if old and old.digest == digest.hexdigest():
        return old, "unchanged"
    entry = Entry(
        name=name,
        kind=reading.kind,
        digest=digest.hexdigest(),
        source=str(source.path.absolute()),
        options=asdict(options),
        summary={"format": reading.format, **reading.counts},
        notes=reading.notes,
    )
    entry = writer.put(entry, reading.content, attachments=reading.attachments)
    return entry, "replaced" if old else "loaded"
