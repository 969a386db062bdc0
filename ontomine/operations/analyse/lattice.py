"""Compute the concept lattice of a collection's keywords."""

from contextlib import closing
from functools import wraps
from typing import Any

from analyses.contract import Context
from analyses.lattice import ANALYSIS
from analyses.lattice.collection.opening import find_input
from analyses.lattice.options import LatticeOptions
from analyses.lattice.result import ConceptLattice
from analyses.running import open_source
from ontomine.analysis_function import analysis_function

_stored = analysis_function(ANALYSIS, LatticeOptions)


@wraps(_stored)
def lattice(*args: Any, **kwargs: Any) -> ConceptLattice:
    options = LatticeOptions(*args, **kwargs)
    if not options.count:
        return _stored(*args, **kwargs)
    with closing(open_source(ANALYSIS, options)) as snapshot:
        subject = find_input(snapshot.catalogue, options.input)
        return ANALYSIS.compute(Context(snapshot, subject, run=""), options)
