"""The Flask application."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from kg.errors import OntomineError, StoreError
from kg.sparql.pool import DeadlineError
from server import access, pages, protocol
from server.service import Service
from server.settings import Settings


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    limit = settings.query_mb << 20
    app.config.update(MAX_CONTENT_LENGTH=limit, MAX_FORM_MEMORY_SIZE=limit)
    service = app.extensions["ontomine"] = Service(settings)
    app.before_request(lambda: access.admit(service, request))
    if settings.cors:
        app.after_request(lambda response: access.share_across_origins(settings, response))
    for part in (protocol, pages):
        app.register_blueprint(part.routes)
    app.register_error_handler(OntomineError, _explain)
    app.register_error_handler(HTTPException, _explain_refusal)
    return app


def _explain(error: OntomineError) -> Response:
    status = {DeadlineError: 504, StoreError: 500}.get(type(error), 400)
    return _plain(str(error), status, [])


def _explain_refusal(error: HTTPException) -> Response:
    return _plain(error.description or error.name, error.code or 500, error.get_headers())


def _plain(text: str, status: int, headers: list[tuple[str, str]]) -> Response:
    headers = [*headers, ("X-Content-Type-Options", "nosniff")]
    return Response(text + "\n", status, headers, mimetype="text/plain")
