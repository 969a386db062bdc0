"""The whole answer to a query of the editor, in the `format` that the address names."""

from flask import Response, request

from kg.sparql.preparation import prepare
from server.api import for_spreadsheets
from server.formats import FORMATS
from server.pages.asking import asked_arguments, asked_query
from server.responses import answer_job
from server.service import service


def show() -> Response:
    query, extension = asked_query(), request.args.get("format")
    job = prepare(service().snapshot(), query, asked_arguments(query)).job
    response = answer_job(job, for_spreadsheets)
    if extension in FORMATS:
        response.headers.set("Content-Disposition", "attachment", filename=f"query.{extension}")
    return response
