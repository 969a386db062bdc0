"""From data and an ontology to a suite."""

from analyses.contract import Context
from analyses.subgroups.generate_tests.from_implications import keyword_tests
from analyses.subgroups.generate_tests.from_table import table_tests
from analyses.subgroups.generate_tests.options import GenerationOptions
from analyses.subgroups.generate_tests.result import GeneratedTests


def compute(context: Context, options: GenerationOptions) -> GeneratedTests:
    generate = table_tests if context.input.kind == "table" else keyword_tests
    return generate(context, options)
