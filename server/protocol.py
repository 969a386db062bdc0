"""The query operation of the SPARQL 1.1 Protocol."""

from flask import Blueprint, Response, abort, request
from werkzeug.wsgi import wrap_file

from kg.sparql.job import Job
from server.service import service

routes = Blueprint("protocol", __name__)

# The first of each is the default.
_TABLE_TYPES = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
)
_GRAPH_TYPES = (
    "text/turtle",
    "application/rdf+xml",
    "application/n-triples",
    "application/ld+json",
)


@routes.route("/sparql", methods=["GET", "POST"])
def sparql() -> Response:
    snapshot = service().snapshot()
    job = Job(
        text=_query(),
        database=snapshot.database,
        default_graphs=snapshot.catalogue.merged_graphs,
        table_type=request.accept_mimetypes.best_match(_TABLE_TYPES, _TABLE_TYPES[0]),
        graph_type=request.accept_mimetypes.best_match(_GRAPH_TYPES, _GRAPH_TYPES[0]),
    )
    answer = service().run(job)
    return Response(
        wrap_file(request.environ, answer.body),
        mimetype=job.graph_type if answer.form == "graph" else job.table_type,
        headers={"Content-Length": str(answer.size), "Vary": "Accept"},
        direct_passthrough=True,
    )


def _query() -> str:
    if "update" in request.values or request.mimetype == "application/sparql-update":
        abort(403, "This endpoint is read-only. Change the store with `ontomine load`.")
    if request.method == "POST" and request.mimetype == "application/sparql-query":
        return request.get_data(as_text=True)
    queries = request.values.getlist("query")
    if len(queries) != 1:
        abort(400, "Send exactly one `query` parameter.")
    return queries[0]
