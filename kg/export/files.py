"""Putting an export on disk. A failed one leaves what was there."""

import gzip
import os
from pathlib import Path

from kg.errors import UsageError
from kg.export import Output


def extension_of(path: Path) -> str:
    """In lower case, and without `.gz`: `GO.OWL.gz` gives `owl`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def write_output(path: Path, output: Output) -> None:
    """A file is replaced in one step. In a folder, files of other names are left alone."""
    if not isinstance(output, bytes):
        for name, data in output.items():
            write_output(path / name, data)
        return
    if path.is_dir():
        raise UsageError(f"{path} is a folder.", "Name a file in it.")
    if path.suffix.lower() == ".gz":
        output = gzip.compress(output, compresslevel=6, mtime=0)
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(output)
        return
    path = path.resolve()
    draft = path.with_name(f".ontomine-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(output)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(
            f"Cannot write {path}: {error.strerror}.", "Choose another path."
        ) from error
