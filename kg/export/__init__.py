"""What the store holds, as documents that other tools read."""

from collections.abc import Callable, Mapping

from kg.store import Entry, Snapshot

# A file's bytes, or a folder: the bytes of each file in it, by relative path.
Output = bytes | Mapping[str, bytes]
Exporter = Callable[[Snapshot, Entry], Output]
