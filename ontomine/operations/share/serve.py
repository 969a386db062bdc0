"""Serve the store over HTTP, with a SPARQL endpoint at /sparql."""

from kg.store import Location
from server import serving
from server.settings import Settings


def serve(
    *,
    host: str = Settings.host,
    port: int = Settings.port,
    timeout: float = Settings.timeout,
    store: Location = None,
) -> None:
    """Serve the store over HTTP, read-only, until interrupted. New loads show with no restart.

    Args:
        host: The address to listen on.
        port: The port to listen on; 0 takes a free one.
        timeout: The seconds that a query may take.
    """
    serving.serve(Settings(store=store, host=host, port=port, timeout=timeout))
