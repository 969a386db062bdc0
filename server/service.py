"""What the routes share: the settings, the query workers and the current generation."""

from flask import current_app

from kg.sparql.pool import Pool
from kg.store import Snapshot
from server.settings import Settings


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pool = Pool(settings.workers, memory_bytes=settings.worker_bytes)
        self._snapshot = Snapshot(settings.store)

    def snapshot(self) -> Snapshot:
        """The newest generation. An older one is released when its last request lets go of it."""
        snapshot = self._snapshot
        if not snapshot.is_current():
            snapshot = self._snapshot = Snapshot(snapshot.folder)
        return snapshot


def service() -> Service:
    found: Service = current_app.extensions["ontomine"]
    return found
