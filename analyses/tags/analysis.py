from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.tags import KIND
from analyses.tags.compute import compute
from analyses.tags.describe import describe
from analyses.tags.options import TagsOptions

ANALYSIS = Analysis(
    kind=KIND,
    reads=("tags", "documents"),
    options=TagsOptions,
    compute=compute,
    describe=describe,
)

tags = analysis_function(ANALYSIS, TagsOptions)
