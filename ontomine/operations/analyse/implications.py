"""Find which keywords always bring others with them."""

from analyses.lattice.implications import ANALYSIS
from analyses.lattice.implications.compute import ImplicationOptions
from ontomine.analysis_function import analysis_function

implications = analysis_function(ANALYSIS, ImplicationOptions)
