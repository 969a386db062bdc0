"""For monitors. It needs no token, so it tells nothing of the data."""

from flask import Blueprint

from kg.errors import StoreError
from server.service import service

routes = Blueprint("health", __name__)


@routes.get("/health")
def health() -> tuple[dict[str, str | int], int]:
    try:
        pointer = service().snapshot().pointer
    except StoreError:
        return {"status": "the store cannot be read"}, 503
    generation = pointer.generation if pointer else 0
    return {"status": "ok", "generation": generation, "queries": len(service().queue)}, 200
