"""From data and an ontology to a suite."""

from pathlib import Path

from analyses.contract import Context
from analyses.subgroups.generate_tests.from_implications import data_name, keyword_tests
from analyses.subgroups.generate_tests.from_table import table_tests
from analyses.subgroups.generate_tests.options import GenerationOptions
from analyses.subgroups.generate_tests.result import GeneratedTests
from kg.generation.files import check_folder


def compute(context: Context, options: GenerationOptions) -> GeneratedTests:
    if options.output:
        check_folder(Path(options.output), data_name(context.input))
    generate = table_tests if context.input.kind == "table" else keyword_tests
    return generate(context, options)
