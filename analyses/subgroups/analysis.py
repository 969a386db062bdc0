from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.subgroups import KIND
from analyses.subgroups.compute import compute
from analyses.subgroups.describe import describe
from analyses.subgroups.options import SubgroupOptions

ANALYSIS = Analysis(
    kind=KIND, reads=("table",), options=SubgroupOptions, compute=compute, describe=describe
)

subgroups = analysis_function(ANALYSIS, SubgroupOptions)
