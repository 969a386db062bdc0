from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.modules import KIND
from analyses.modules.compute import compute
from analyses.modules.describe import describe
from analyses.modules.options import ModulesOptions

ANALYSIS = Analysis(
    kind=KIND, reads=("ontology",), options=ModulesOptions, compute=compute, describe=describe
)

modules = analysis_function(ANALYSIS, ModulesOptions)
