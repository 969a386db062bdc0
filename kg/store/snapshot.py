"""Reading: one generation, which no write changes or removes while it is held."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from weakref import finalize

from pyoxigraph import Store

from kg.errors import StoreError
from kg.minting import DEFAULT_BASE
from kg.store.folder import Location, generation_folder, hold_current, locate, read_pointer
from kg.store.provenance import read_catalogue


class Snapshot:
    """The store as it is now. One that does not exist yet reads as empty.

    The generation is released on `close`, or when the snapshot is collected.
    """

    endpoint: str | None = None  # where a `RemoteSnapshot` pulls from

    def __init__(self, location: Location = None) -> None:
        self.folder = locate(location)
        held = hold_current(self.folder)
        self.pointer = held[0] if held else None
        self._release = finalize(self, os.close, held[1]) if held else None
        self.path = generation_folder(self.folder, self.pointer.generation if self.pointer else 0)
        self.database = self.path / "graphs" if self.pointer else None
        try:
            self.oxigraph = Store.read_only(str(self.database)) if self.database else Store()
            base = self.pointer.base if self.pointer else DEFAULT_BASE
            self.catalogue = read_catalogue(self.oxigraph, base)
        except (OSError, RuntimeError) as error:
            raise StoreError(
                f"Cannot open the store {self.folder}: {error}",
                "Check its permissions, or restore it from a backup.",
            ) from error

    def is_current(self) -> bool:
        return read_pointer(self.folder) == self.pointer

    def attachment(self, entry: str, name: str) -> bytes | None:
        """A file that was stored with the entry named `entry`."""
        path = attachment_folder(self.path, entry) / name
        return path.read_bytes() if path.exists() else None

    def close(self) -> None:
        if self._release:
            self._release()


def attachment_folder(generation: Path, entry: str) -> Path:
    # Hashed, since names may differ only in case, or be too long for a file system.
    return generation / "files" / hashlib.sha256(entry.encode()).hexdigest()[:32]


@contextmanager
def reading(location: Location = None) -> Iterator[Snapshot]:
    with closing(Snapshot(location)) as snapshot:
        yield snapshot
