"""Concept lattices, and browsing and curating a collection through them.

Kim and Compton's incremental development of browsing, which joins Formal Concept Analysis, Ripple
Down Rules and a thesaurus. docs/lattice.md and docs/curation.md describe it.
"""

from analyses.contract import Analysis
from analyses.lattice.collection.source import KINDS
from analyses.lattice.compute import compute
from analyses.lattice.describe import describe
from analyses.lattice.options import LatticeOptions

ANALYSIS = Analysis(
    kind="lattice", reads=KINDS, options=LatticeOptions, compute=compute, describe=describe
)
