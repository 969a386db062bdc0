from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.lattice import KIND
from analyses.lattice.collection.source import KINDS
from analyses.lattice.compute import compute
from analyses.lattice.describe import describe
from analyses.lattice.options import LatticeOptions

ANALYSIS = Analysis(
    kind=KIND, reads=KINDS, options=LatticeOptions, compute=compute, describe=describe
)

lattice = analysis_function(ANALYSIS, LatticeOptions)
