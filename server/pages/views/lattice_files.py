"""A collection or its thesaurus as a file, with all that curators changed."""

from io import BytesIO

from flask import Response, request, send_file

from analyses.lattice.collection.source import KINDS
from analyses.lattice.exports.skos import curated_thesaurus
from analyses.lattice.exports.spreadsheet import curated_documents
from server.pages.collection import chosen_thesaurus
from server.pages.reading import chosen
from server.service import service


def show() -> Response:
    entry, snapshot = chosen(*KINDS), service().snapshot()
    if request.args.get("format") == "skos":
        data, ending = curated_thesaurus(snapshot, entry, chosen_thesaurus()), "-thesaurus.ttl"
    else:
        data, ending = curated_documents(snapshot, entry), ".csv"
    return send_file(BytesIO(data), as_attachment=True, download_name=entry.name + ending)
