"""Load a made-up example project, run every analysis, and serve it."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from shlex import quote
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from analyses.lattice.implications.analysis import implications
from kg.errors import UsageError
from kg.reporting import Report
from kg.store import locate, reading
from kg.user_cache import user_cache
from ontomine import terminal
from ontomine.operations.analyse.run import Runs, run
from ontomine.operations.check.generate_tests import generate_tests
from ontomine.operations.check.test import test
from ontomine.operations.curate.edit_document import edit_document
from ontomine.operations.data.load import load
from server.settings import Settings

PROJECT = Path(__file__).parents[2] / "demo" / "project"


@dataclass(frozen=True)
class Demo(Report):
    store: Path
    runs: Runs

    @property
    def exit_status(self) -> int:
        return self.runs.exit_status

    def summary(self) -> dict[str, Any]:
        return {"store": str(self.store)} | self.runs.summary()

    def render(self) -> Iterator[str]:
        yield from self.runs.render()
        yield (
            "\nAll of this data is made up, and sits in a store of its own. To explore it:\n\n"
            f"    export ONTOMINE_STORE={quote(str(self.store))}\n"
            "    ontomine list\n"
            "    ontomine query markov-transitions\n"
        )


def demo(*, store: Path | str | None = None) -> Demo:
    """Load a made-up example project into a store of its own, and run every analysis.

    A second call redoes nothing, and keeps whatever was tried out in that store since.
    """
    folder = locate(store or user_cache() / "demo")
    with reading(folder) as snapshot:
        origins = [Path(entry.source or "").parts[-3:-1] for entry in snapshot.catalogue]
    if store and origins and PROJECT.parts[-2:] not in origins:
        raise UsageError(
            f"{folder} holds your own data, and the demo needs a store of its own.",
            "Leave out --store, or name an empty folder.",
        )
    load(*sorted(path for path in PROJECT.iterdir() if path.is_file()), store=folder)
    runs = run(store=folder)
    results = dict(runs.results)
    with reading(folder) as snapshot:
        is_tested = snapshot.catalogue.get("vehicles-test") is not None
    if not is_tested:
        edit_document("r01", add=("safety",), curator="demo", store=folder)
        suite = "fleet-generated-tests"
        results[suite] = generate_tests("fleet", ontology="vehicles", name=suite, store=folder)
        results["vehicles-test"] = test("vehicles", suite, store=folder)
        results["reports-implications"] = implications("reports", store=folder)
    return Demo(folder, Runs(results, runs.failures, runs.left_stale))


def command(
    *,
    serve: bool = True,
    port: int = Settings.port,
    folder: Annotated[Path | None, Parameter(name="--store", metavar="DIR")] = None,
    format: Literal["text", "json"] = "text",
) -> Demo | None:
    """Load a made-up example project, run every analysis, and serve it.

    It never touches your own store.

    Args:
        serve: Serve the result until interrupted.
        port: The port to serve on.
        folder: An empty folder for the demo's store. Default: one in your cache folder.
        format: How to print the summary.
    """
    result = demo(store=folder)
    if not serve:
        return result
    from server import serving

    terminal.print_report(result, as_json=format == "json")
    sys.stdout.flush()
    serving.serve(Settings(store=result.store, port=port))
    return None
