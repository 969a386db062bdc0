"""Run every analysis that fits what is loaded and is missing or stale."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from analyses import READS
from analyses.contract import Analysis
from analyses.running import default_name, recorded_options, run_analysis
from kg.errors import OntomineError, StoreError
from kg.progress import log
from kg.reporting import Report, counted
from kg.store import Catalogue, Location, reading


@dataclass(frozen=True)
class Runs(Report):
    results: Mapping[str, Report]  # by the name of the run
    failures: Mapping[str, OntomineError]

    @property
    def exit_status(self) -> int:
        return 2 if self.failures else 0

    def summary(self) -> dict[str, Any]:
        return {
            "runs": {name: result.summary() for name, result in self.results.items()},
            "failures": {name: str(error) for name, error in self.failures.items()},
        }

    def render(self) -> Iterator[str]:
        for name, result in self.results.items():
            yield f"━━ {name}\n\n{result}\n"
        if self.results or self.failures:
            failed = f"; failed: {', '.join(self.failures)}" if self.failures else ""
            yield f"{counted(len(self.results), 'run')} done{failed}."
        else:
            yield "Nothing to do: no run is missing or stale."


def run(*, store: Location = None) -> Runs:
    """Run every analysis that fits what is loaded and is missing or stale.

    A stale run is redone with the options it had. One that fails does not stop the others.
    """
    results: dict[str, Report] = {}
    failures: dict[str, OntomineError] = {}
    for package, reads in READS.items():
        with reading(store) as snapshot:  # earlier analyses may have made further runs stale
            catalogue = snapshot.catalogue
        if not catalogue.of_kind(reads) and not any(map(catalogue.is_stale, catalogue)):
            continue  # importing an analysis is slow
        analysis: Analysis[Any, Any] = import_module(f"analyses.{package}").ANALYSIS
        for options in _due(analysis, reads, catalogue, store):
            try:
                results[options.name] = run_analysis(analysis, options)
            except StoreError:
                raise
            except OntomineError as error:
                log.warning("%s failed: %s", options.name, error)
                failures[options.name] = error
    return Runs(results, failures)


def _due(
    analysis: Analysis[Any, Any], reads: str, catalogue: Catalogue, store: Location
) -> Iterator[Any]:
    """The options of each run of this analysis that is stale or missing."""
    runs = [entry for entry in catalogue.of_kind(analysis.kind) if entry.role == "run"]
    for entry in runs:
        if catalogue.is_stale(entry) and all(map(catalogue.get, entry.inputs)):
            yield recorded_options(analysis, entry, store)
    analysed = {entry.options.get("input") for entry in runs if entry.inputs}
    for entry in catalogue.of_kind(reads):
        if entry.role == "input" and entry.name not in analysed:
            yield analysis.options(entry.name, name=default_name(entry, analysis.kind), store=store)
