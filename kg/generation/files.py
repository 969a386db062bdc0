"""The folder of a generated suite. Its files are attachments of the run."""

from pathlib import Path
from zlib import crc32

from kg.store import Entry, Snapshot

# By the name of the attachment. Functional syntax has a test a line, which makes for clear diffs.
FILES = {
    "entailed": "entailed/generated.ofn",
    "not-entailed": "not-entailed/generated.ofn",
    "classes": "classes.ofn",
    "ontology": "ontology.ttl",
    "mapping": "mapping.toml",
}


def suite_files(snapshot: Snapshot, run: Entry) -> dict[str, bytes]:
    stored = {path: snapshot.attachment(run.name, name) for name, path in FILES.items()}
    return {path: data for path, data in stored.items() if data is not None}


def sealed(document: bytes) -> bytes:
    """The document under a comment that lets `was_edited` tell whether a person has changed it."""
    return b"# Written by Ontomine; checksum %08x\n" % crc32(document) + document


def was_edited(path: Path) -> bool:
    if not path.is_file():
        return False
    content = path.read_bytes().replace(b"\r\n", b"\n")  # git may have changed the line ends
    return content != sealed(content.partition(b"\n")[2])
