from analyses.contract import Analysis
from analyses.subgroups.generate_tests import KIND
from analyses.subgroups.generate_tests.compute import compute
from analyses.subgroups.generate_tests.describe import describe
from analyses.subgroups.generate_tests.options import GenerationOptions

ANALYSIS = Analysis(
    kind=KIND,
    reads=("table", "documents", "tags", "implications"),
    options=GenerationOptions,
    compute=compute,
    describe=describe,
)
