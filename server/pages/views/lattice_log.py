"""What curators did to a collection, and undoing it."""

from functools import partial
from typing import Any

from flask import request

from analyses.lattice.curation.undo import undo
from server.pages.collection import collection, curate
from server.pages.editing import curator_name
from server.pages.links import here
from server.pages.paging import paged
from server.pages.reading import catalogue, cite, page


def show() -> dict[str, Any]:
    opened = collection()
    if curation := catalogue().curation(opened.name):
        cite("curation-log", input=curation.name)
    return {
        "collection": opened,
        "actions": paged(opened.log.actions[::-1]),
        "standing": {action.revision for action in opened.log.standing()},
        "rules": curation and page("curation-rules", "rules", input=curation.name),
    }


def change() -> str:
    curate(partial(undo, revision=request.form.get("revision", 0, type=int), user=curator_name()))
    return here()
