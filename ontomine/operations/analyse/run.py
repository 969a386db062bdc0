"""Run every analysis that fits what is loaded and is missing or stale."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from analyses import PACKAGES, USUAL_RUN
from analyses.contract import Analysis
from analyses.running import default_name, recorded_options, run_analysis
from kg.errors import OntomineError, StoreError
from kg.progress import log
from kg.reporting import Report, counted
from kg.store import Catalogue, Entry, Location, reading


@dataclass(frozen=True)
class Runs(Report):
    results: Mapping[str, Report]  # by the name of the run
    failures: Mapping[str, OntomineError]

    @property
    def exit_status(self) -> int:
        statuses = {result.exit_status for result in self.results.values()}
        return 1 if 1 in statuses else 2 if self.failures or 2 in statuses else 0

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
    for name, work in _due(store):
        try:
            results[name] = work()
        except StoreError:
            raise
        except OntomineError as error:
            log.warning("%s failed: %s", name, error)
            failures[name] = error
    return Runs(results, failures)


def _due(store: Location) -> Iterator[tuple[str, Callable[[], Report]]]:
    """Each run to do. The store is read anew for each kind: one run can make another stale."""
    for kind, package in PACKAGES.items():
        catalogue = _catalogue(store)
        stale, missing = _stale(catalogue, kind), _unanalysed(catalogue, kind)
        if not (stale or missing):
            continue  # importing an analysis is slow
        analysis: Analysis[Any, Any] = import_module(f"analyses.{package}").ANALYSIS
        for entry in stale:
            options = recorded_options(analysis, entry, store)
            yield entry.name, partial(run_analysis, analysis, options)
        for entry in missing:
            name = default_name(entry, kind)
            options = analysis.options(entry.name, name=name, store=store)
            yield name, partial(run_analysis, analysis, options)
    for entry in _stale(_catalogue(store), "test"):
        yield entry.name, partial(_test_again, entry, store)


def _catalogue(store: Location) -> Catalogue:
    with reading(store) as snapshot:
        return snapshot.catalogue


def _stale(catalogue: Catalogue, kind: str) -> list[Entry]:
    """Those that can be redone: a run whose input was dropped cannot."""
    runs = filter(catalogue.is_stale, catalogue.of_kind(kind))
    return [run for run in runs if all(map(catalogue.get, run.inputs))]


def _unanalysed(catalogue: Catalogue, kind: str) -> list[Entry]:
    analysed = {run.options.get("input") for run in catalogue.of_kind(kind) if run.inputs}
    fitting = (entry for entry in catalogue if USUAL_RUN.get(entry.kind) == kind)
    return [entry for entry in fitting if entry.role == "input" and entry.name not in analysed]


def _test_again(run: Entry, store: Location) -> Report:
    from ontomine.operations.check.test import test

    options = dict(run.options)
    return test(options.pop("file"), *options.pop("suites"), **options, name=run.name, store=store)
