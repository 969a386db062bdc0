"""What curators decided about tags. A tag that is left out can be brought back only from here."""

from collections import defaultdict
from typing import Any

from analyses.tags.spelling import key
from server.pages.paging import paged
from server.pages.reading import ask, chosen
from server.pages.tag_editing import change

__all__ = ["change", "show"]


def show() -> dict[str, Any]:
    run, by_tag = chosen("tag-hierarchy"), defaultdict(list)
    for row in reversed(list(ask("tag-corrections", input=run.options["input"]))):
        by_tag[key(row["tag"])].append(row)
    return {"run": run, "tags": paged(list(by_tag.values()))}
