"""The web pages."""

from flask import Blueprint, Response

routes = Blueprint("pages", __name__)


@routes.get("/")
def home() -> Response:
    return Response("Ontomine. The SPARQL endpoint is /sparql.\n", mimetype="text/plain")
