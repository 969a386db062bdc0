"""A stored lattice as a diagram, and a collection in Burmeister's format."""

from collections import defaultdict

from analyses.lattice.collection.model import Collection
from analyses.lattice.collection.opening import collection_of_run, open_collection
from analyses.lattice.diagram.svg import Node, draw
from analyses.lattice.maths.context import FormalContext
from kg.errors import LimitError
from kg.reporting import counted
from kg.sparql.results import ask
from kg.store import Entry, Snapshot

MOST_DRAWN_WHOLE = 70  # the LIMIT of the query `lattice-diagram`
DRAWN_OF_MORE = 30
MOST_CELLS = 200_000_000


def diagram(snapshot: Snapshot, run: Entry) -> bytes:
    """A lattice that is too large to read is cut down to its best supported concepts."""
    collection, total = collection_of_run(snapshot, run), run.summary["concepts"]
    ids = dict(zip(collection.iris, collection.ids, strict=True))
    rows = list(ask(snapshot, "lattice-diagram", run=run.name))
    ranked = list({row["concept"]: row for row in rows}.values())
    shown = ranked if total <= MOST_DRAWN_WHOLE else ranked[:DRAWN_OF_MORE]
    values: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in rows:
        for column in ("parent", "keyword", "document"):
            if row[column] is not None:
                values[row["concept"], column].append(row[column])
    is_whole = len(shown) == total and run.summary["min_support"] == 1
    nodes = [
        Node(
            row["support"],
            sorted(map(collection.label, values[row["concept"], "keyword"])),
            sorted(ids.get(iri, iri) for iri in values[row["concept"], "document"] if is_whole),
            row["label"],
        )
        for row in shown
    ]
    numbers = {row["concept"]: number for number, row in enumerate(shown)}
    edges = [(numbers[up], at) for it, at in numbers.items() for up in values[it, "parent"]]
    concepts = counted(total, "concept")
    part = concepts if len(shown) == total else f"the {len(shown)} largest of {concepts}"
    return draw(nodes, sorted(edges), f"{run.name}: {part}. Numbers count documents.").encode()


def context_of_run(snapshot: Snapshot, run: Entry) -> bytes:
    collection = collection_of_run(snapshot, run)
    context = collection.view(inherit=run.options["inherit"], folded=run.options["fold"])
    return _burmeister(collection, context)


def context_of_input(snapshot: Snapshot, entry: Entry) -> bytes:
    collection = open_collection(snapshot, entry.name)
    return _burmeister(collection, collection.context)


def _burmeister(collection: Collection, context: FormalContext) -> bytes:
    width = len(context.keywords)
    if context.size * width > MOST_CELLS:
        raise LimitError(
            f"As .cxt, {collection.name} has {context.size * width:,} cells; "
            f"the limit is {MOST_CELLS:,}.",
            "`ontomine query document-keywords --format csv` lists just the crosses.",
        )
    names = (" ".join(name.splitlines()) for name in (*collection.ids, *context.keywords))
    header = "\n".join(["B", "", str(context.size), str(width), "", *names, ""])
    crosses = bytearray((b"." * width + b"\n") * context.size)
    for place in (context.rows.owners * (width + 1) + context.rows.cells).tolist():
        crosses[place] = ord("X")
    return header.encode() + crosses
