"""Fills the demo's store."""

from pathlib import Path

from kg.errors import UsageError
from kg.store import locate, reading
from kg.user_cache import user_cache
from ontomine.operations.analyse.run import Runs, run
from ontomine.operations.data.load import load

PROJECT = Path(__file__).parent / "project"


def build(location: Path | str | None) -> tuple[Path, Runs]:
    """Building again redoes nothing, and keeps whatever was tried out in the store since."""
    store = locate(location or user_cache() / "demo")
    files = sorted(path for path in PROJECT.iterdir() if path.is_file())
    with reading(store) as snapshot:
        sources = [Path(entry.source).parts[-3:-1] for entry in snapshot.catalogue if entry.source]
        if location and any(snapshot.catalogue) and PROJECT.parts[-2:] not in sources:
            raise UsageError(
                f"{store} holds your own data, and the demo needs a store of its own.",
                "Leave out --store, or name an empty folder.",
            )
    load(*files, store=store)
    return store, run(store=store)
