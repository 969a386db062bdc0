"""T+ and T− from the subgroups of a table."""

from analyses.contract import Analysis
from analyses.subgroups.generation.compute import compute
from analyses.subgroups.generation.describe import describe
from analyses.subgroups.generation.options import GenerationOptions
from kg.generation import KIND

ANALYSIS = Analysis(
    kind=KIND, reads=("table",), options=GenerationOptions, compute=compute, describe=describe
)
