from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.lattice.collection.source import KINDS
from analyses.lattice.implications import KIND
from analyses.lattice.implications.compute import compute
from analyses.lattice.implications.describe import describe
from analyses.lattice.implications.options import ImplicationOptions

ANALYSIS = Analysis(
    kind=KIND, reads=KINDS, options=ImplicationOptions, compute=compute, describe=describe
)

implications = analysis_function(ANALYSIS, ImplicationOptions)
