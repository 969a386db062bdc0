"""What the routes share: the settings, the query workers, the cache and the current generation."""

from threading import Lock

from flask import current_app, g, request
from werkzeug.exceptions import HTTPException

from kg.sparql.binding import Argument
from kg.sparql.job import Job
from kg.sparql.pool import Answer, Pool
from kg.sparql.preparation import prepare
from kg.sparql.results import Results
from kg.store import Snapshot
from queries import Query, stored
from server.cache import Cache, fingerprint
from server.queue import Queue
from server.settings import Settings

# A WSGI server that can tell puts a function here, which says whether the client has gone.
HUNG_UP = "waitress.client_disconnected"


class HungUpError(HTTPException):
    code = 499
    description = "The client closed the connection."


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.queue = Queue(settings.workers, settings.queue, patience=settings.timeout)
        self.pool = Pool(
            settings.workers,
            memory_bytes=settings.memory_mb << 20,
            result_bytes=settings.result_mb << 20,
        )
        self._cache = Cache(settings.cache_mb << 20)
        self._newest = Snapshot(settings.store)
        self._opening = Lock()

    def snapshot(self) -> Snapshot:
        """The generation that this request reads: the newest when it first asked.

        An older one is released when its last request lets go of it.
        """
        held: Snapshot | None = g.get("snapshot")
        if held is None:
            if not self._newest.is_current():
                with self._opening:
                    if not self._newest.is_current():
                        self._newest = Snapshot(self._newest.folder)
            held = g.snapshot = self._newest
        return held

    def ask(self, query: str | Query, /, **arguments: Argument | None) -> Results:
        """The rows of a stored query. A text is always a name, and never a file to read."""
        found = stored(query) if isinstance(query, str) else query
        answer = self.run(prepare(self.snapshot(), found, arguments).job)
        return Results(answer.form, answer.read())

    def run(self, job: Job) -> Answer:
        """From the cache, or else from a worker, within the limits."""
        key = fingerprint(self.snapshot(), job)
        if cached := self._cache.get(key):
            return cached
        with self.queue.turn(_stop_if_hung_up):
            # Clients tend to ask the same thing at once, so it may have come while this one waited.
            if cached := self._cache.get(key):
                return cached
            answer = self.pool.run(job, self.settings.timeout, _stop_if_hung_up)
            self._cache.keep(key, answer)
            return answer


def _stop_if_hung_up() -> None:
    if request.environ.get(HUNG_UP, bool)():
        raise HungUpError


def service() -> Service:
    found: Service = current_app.extensions["ontomine"]
    return found
