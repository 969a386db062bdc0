"""The tags that have several senses."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from server.pages.paging import paged
from server.pages.reading import ask, chosen
from server.pages.tag_editing import change

__all__ = ["change", "show"]


def show() -> dict[str, Any]:
    run = chosen("tag-hierarchy")
    by_tag = groupby(ask("tag-senses", input=run.name), itemgetter("tag"))
    return {"run": run, "tags": paged([(tag, list(senses)) for tag, senses in by_tag])}
