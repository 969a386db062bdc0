"""A file's bytes and text, whatever its compression and encoding."""

from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError


@dataclass(frozen=True)
class Source:
    """`path` is for messages and for finding neighbouring files; `data` is decompressed."""

    path: Path
    data: bytes
    encoding: str | None = None

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> "Source":
        try:
            return cls(path, path.read_bytes(), encoding)
        except OSError as error:
            raise InputError.at(path, f"{error.strerror}.", "Check the path.") from error

    @property
    def stem(self) -> str:
        """The default name of the input: `go.obo.gz` gives `go`."""
        return Path(self.path.name.removesuffix(".gz")).stem

    @property
    def text(self) -> str:
        return self.data.decode(self.encoding or "utf-8-sig")
