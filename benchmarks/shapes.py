"""Five analyses on tiny, usual and ten-times inputs, and on shapes that nothing was tuned for.

The floor of a command is a Python that only imports numpy and polars.
"""

import gzip
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import ontomine as api
from benchmarks import changelog
from benchmarks.harness import DATA, Figure, ontomine, process, scratch, seconds

DEMO = Path(api.__file__).with_name("demo") / "project"

Input = Path | Callable[[Path], Path]  # a file, or what makes one in a folder


def log(folder: Path, changes: int, **columns: pl.Expr) -> Path:
    changelog.generate(changes).with_columns(**columns).write_csv(folder / "log.csv")
    return folder / "log.csv"


def tree(folder: Path, classes: int, parent: Callable[[int], int]) -> Path:
    stanzas = (f"[Term]\nid: X:{n}\nis_a: X:{parent(n)}\n" for n in range(1, classes))
    (folder / "tree.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
    return folder / "tree.obo"


def adult(folder: Path, rows: int) -> Path:
    lines = gzip.decompress((DATA / "tables/adult.csv.gz").read_bytes()).splitlines(keepends=True)
    (folder / "adult.csv").write_bytes(b"".join(lines[: rows + 1]))
    return folder / "adult.csv"


def keyword_on_everything(folder: Path) -> Path:
    drawn = np.random.default_rng(0).zipf(1.5, (10_000, 4)) % 500
    keywords = [["everything", *(f"k{each}" for each in row)] for row in drawn.tolist()]
    pl.DataFrame({"id": range(len(keywords)), "keywords": keywords}).write_ndjson(
        folder / "d.jsonl"
    )
    return folder / "d.jsonl"


CASES: dict[str, dict[str, Input]] = {
    "markov": {
        "tiny": DEMO / "edits.csv",
        "44,000 changes": partial(log, changes=43_923),
        "439,000 changes": partial(log, changes=changelog.CHANGES),
        "one user": partial(log, changes=43_923, user=pl.lit("giant")),
        "5,000 states": partial(log, changes=43_923, type=pl.col("concept").hash() % 5000),
    },
    "modules": {
        "tiny": DEMO / "vehicles.ttl",
        "SO": DATA / "ontologies/so.obo",
        "GO": DATA / "ontologies/go-2013-07-13.obo.gz",
        "a chain of 10,000": partial(tree, classes=10_000, parent=lambda n: n - 1),
        "a star of 10,000": partial(tree, classes=10_000, parent=lambda n: 0),
    },
    "subgroups": {
        "tiny": DEMO / "fleet.csv",
        "3,256 rows": partial(adult, rows=3_256),
        "32,561 rows": partial(adult, rows=32_561),
        "enron, 1,054 columns": DATA / "tables/enron-test-sparse.arff",
    },
    "implications": {
        "tiny": DEMO / "reports.jsonl",
        "IEEE VIS": DATA / "documents/docs/ieeevis.jsonl.gz",
        "debtags": DATA / "documents/docs/debtags.jsonl.gz",
        "a keyword on everything": keyword_on_everything,
    },
    "generate-tests": {
        "tiny": DEMO / "fleet.csv",
        "3,256 rows": partial(adult, rows=3_256),
        "32,561 rows": partial(adult, rows=32_561),
    },
}


def run(*commands: str) -> Iterator[Figure]:
    floor = min(process(sys.executable, "-c", "import numpy, polars").seconds for _ in range(3))
    yield Figure("the floor", floor, "s")
    for command in commands or CASES:
        for shape, source in CASES[command].items():
            yield from timed(command, shape, source)


def timed(command: str, shape: str, source: Input) -> Iterator[Figure]:
    folder = scratch("shapes")
    store = folder / "store"
    ontomine("load", source if isinstance(source, Path) else source(folder), "--store", store)
    for when in ("first", "again"):
        yield Figure(
            f"{command}, {shape}, {when}", ontomine(command, "--store", store).seconds, "s"
        )
    function = getattr(api, command.replace("-", "_"))
    yield Figure(f"{command}, {shape}, from Python", seconds(partial(function, store=store)), "s")
