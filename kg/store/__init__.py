"""The store: a folder of immutable Oxigraph generations.

Oxigraph allows one writer, and no reader beside it. So a writer changes a clone of the current
generation and then renames a pointer to it, and readers open only what has been published.

    with reading(folder) as snapshot: ...
    with writing(folder) as writer: ...
"""

from kg.store.catalogue import Catalogue, Entry
from kg.store.folder import Location, locate
from kg.store.snapshot import Snapshot, reading
from kg.store.writer import Writer, writing

__all__ = ["Catalogue", "Entry", "Location", "Snapshot", "Writer", "locate", "reading", "writing"]
