"""The canonical basis of a collection's implications, as an analysis of its own."""

from analyses.contract import Analysis
from analyses.lattice.collection.source import KINDS
from analyses.lattice.implications.compute import ImplicationOptions, compute
from analyses.lattice.implications.describe import describe

ANALYSIS = Analysis(
    kind="implications", reads=KINDS, options=ImplicationOptions, compute=compute, describe=describe
)
