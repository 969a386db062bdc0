"""Runs the application on a production server."""

import signal

from waitress import create_server

from kg.errors import UsageError
from kg.progress import log
from server.app import create_app
from server.settings import Settings


def serve(settings: Settings) -> None:
    """Returns on Ctrl-C or SIGTERM. The query workers end with this process."""
    app = create_app(settings)
    try:
        server = create_server(app, host=settings.host, port=settings.port, threads=16)
    except (OSError, ValueError, OverflowError) as error:
        raise UsageError(
            f"Cannot listen on {settings.host}:{settings.port}: {error}",
            "Choose another --port or --host.",
        ) from error
    port = getattr(server, "effective_port", settings.port)
    log.info("Serving http://%s:%s/sparql (Ctrl-C stops it)", settings.host, port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
