"""Generate T+ and T− test ontologies from a table or a collection."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path

from analyses.function import Fields, analysis_function
from analyses.subgroups.generate_tests.analysis import ANALYSIS
from analyses.subgroups.generate_tests.options import GenerationOptions
from analyses.subgroups.generate_tests.result import GeneratedTests
from analyses.subgroups.generate_tests.terms import TooFewMatchesError
from kg.export.files import write_output
from kg.generation.files import FILES, sealed, suite_files, was_edited
from kg.progress import log
from kg.store import reading


def _with_folder(generate: Callable[Fields, GeneratedTests]) -> Callable[Fields, GeneratedTests]:
    @wraps(generate)
    def operation(*args: Fields.args, **kwargs: Fields.kwargs) -> GeneratedTests:
        try:
            result = generate(*args, **kwargs)
        except TooFewMatchesError as error:
            if error.path:
                write_output(error.path, sealed(error.mapping.encode()))
            raise
        if not result.options.output:
            return result
        _write_suite(result, Path(result.options.output))
        return replace(result, written=True)

    return operation


def _write_suite(result: GeneratedTests, folder: Path) -> None:
    """What a person may have edited is left as it is."""
    with reading(result.options.store) as snapshot:
        files = suite_files(snapshot, snapshot.catalogue[result.run])
    if result.map_file:
        del files[FILES["mapping"]]
    if FILES["ontology"] in files and was_edited(edited := folder / FILES["ontology"]):
        log.warning("%s has been edited, and is left as it is.", edited)
        del files[FILES["ontology"]]
    write_output(folder, files)


generate_tests = _with_folder(analysis_function(ANALYSIS, GenerationOptions))
