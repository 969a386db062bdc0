"""The Flask application."""

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from kg.errors import OntomineError, StoreError
from kg.sparql.pool import DeadlineError
from server import protocol
from server.service import Service
from server.settings import Settings

_LOOPBACK = ("127.0.0.1", "localhost", "::1", "[::1]")


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=settings.request_bytes, MAX_FORM_MEMORY_SIZE=settings.request_bytes
    )
    app.extensions["ontomine"] = Service(settings)
    if settings.host in _LOOPBACK:
        app.before_request(_refuse_other_hosts)
    app.register_blueprint(protocol.routes)
    app.add_url_rule("/", "home", lambda: _plain("Ontomine. The SPARQL endpoint is /sparql.", 200))
    app.register_error_handler(OntomineError, _explain)
    app.register_error_handler(HTTPException, _explain_refusal)
    return app


def _refuse_other_hosts() -> None:
    """A web page could otherwise read the store, through a name of its own that points here."""
    if request.host not in _LOOPBACK and request.host.rpartition(":")[0] not in _LOOPBACK:
        abort(403, "This server answers to localhost only.")


def _explain(error: OntomineError) -> Response:
    status = {DeadlineError: 504, StoreError: 500}.get(type(error), 400)
    return _plain(str(error), status)


def _explain_refusal(error: HTTPException) -> Response:
    return _plain(error.description or error.name, error.code or 500)


def _plain(text: str, status: int) -> Response:
    headers = {"X-Content-Type-Options": "nosniff"}
    return Response(text + "\n", status, headers, mimetype="text/plain")
