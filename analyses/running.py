"""Running an analysis and storing its result."""

import hashlib
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from cattrs import Converter

from analyses import packages
from analyses.contract import Analysis, Context, Description, Options, Result, RunNeededError
from analyses.planning import default_name, free_name, in_order
from kg.progress import log, task
from kg.reporting import Report
from kg.store import Catalogue, Entry, Location, Snapshot, reading, writing

_json = Converter(unstruct_collection_overrides={tuple: list})
# A stale run is redone from its record, perhaps in another working directory.
_json.register_unstructure_hook(Path, lambda path: str(Path(path).absolute()))
_json.register_structure_hook_func(lambda kind: kind == Location, lambda value, _: value)


def run_analysis(analysis: Analysis[Options, Result], options: Options) -> Result:
    """Any run that it reads is made first, if that is missing or stale."""
    try:
        return _run(analysis, options)
    except RunNeededError as needed:
        if options.endpoint:
            raise
        _provide(needed, options.store)
    return _run(analysis, options)


def run_usually(kind: str, subject: str, name: str, store: Location) -> Report:
    analysis = _analysis(kind)
    report: Report = run_analysis(analysis, analysis.options(subject, name=name, store=store))
    return report


def run_again(run: Entry, store: Location) -> Report:
    analysis = _analysis(run.kind)
    report: Report = run_analysis(analysis, recorded_options(analysis, run, store))
    return report


def recorded_options(analysis: Analysis[Options, Result], run: Entry, store: Location) -> Options:
    """The options that a stored run was made with."""
    return _json.structure({**run.options, "store": store}, analysis.options)


def _analysis(kind: str) -> Analysis[Any, Any]:
    analysis: Analysis[Any, Any] = import_module(f"{packages()[kind].name}.analysis").ANALYSIS
    return analysis


def _provide(needed: RunNeededError, store: Location) -> None:
    with reading(store) as snapshot:
        catalogue = snapshot.catalogue
    if stale := [*filter(catalogue.is_stale, in_order(catalogue, needed.name))]:
        for run in stale:
            log.info("Redoing %s first, as it is stale.", run.name)
            run_again(run, store)
    else:
        name = free_name(catalogue, needed.name)
        log.info("Making %s first, as %s has no %s run.", name, needed.subject, needed.kind)
        run_usually(needed.kind, needed.subject, name, store)


def _run(analysis: Analysis[Options, Result], options: Options) -> Result:
    """The maths runs on a snapshot, so other writers wait only while the result is stored."""
    with closing(_open_source(analysis, options)) as snapshot, task(f"Running {analysis.kind}"):
        subject = _input(snapshot.catalogue, analysis.reads, options.input)
        context = Context(snapshot, subject, options.name or default_name(subject, analysis.kind))
        context.depend_on(subject)
        result = analysis.compute(context, options)
        if not options.is_stored:
            return result
        description = analysis.describe(result, context.mint)
    recorded = _json.unstructure(replace(options, input=subject.name, name=context.run, store=None))
    recorded |= context.settled
    del recorded["store"], recorded["publish"]  # redoing a run sends nothing anywhere
    entry = Entry(
        name=context.run,
        kind=analysis.kind,
        role="run",
        digest=_digest(description),
        options=recorded,
        summary=result.summary(),
        source=options.endpoint,
        inputs={} if options.endpoint else context.inputs,
    )
    with writing(options.store) as writer:
        writer.put(
            entry, description.triples, parts=description.parts, attachments=description.attachments
        )
    if options.publish:
        from kg.remote.publishing import publish

        with reading(options.store) as snapshot:
            publish(snapshot, snapshot.catalogue[entry.name], options.publish)
    return result


def _open_source(analysis: Analysis[Options, Result], options: Options) -> Snapshot:
    if not options.endpoint:
        return Snapshot(options.store)
    from kg.remote.snapshot import RemoteSnapshot

    return RemoteSnapshot(options.store, options.endpoint, analysis.reads[0], options.input)


def _input(catalogue: Catalogue, kinds: tuple[str, ...], name: str | None) -> Entry:
    """The named one, else the only one of the first kind that the store has."""
    if name is None:
        return catalogue.only(next(filter(catalogue.of_kind, kinds), kinds[0]))
    return catalogue.only(*kinds, name=name)


def _digest(description: Description) -> str:
    parts = {name: triples.digest() for name, triples in description.parts.items()}
    files = {
        name: hashlib.sha256(data).hexdigest() for name, data in description.attachments.items()
    }
    return hashlib.sha256(repr((description.triples.digest(), parts, files)).encode()).hexdigest()
