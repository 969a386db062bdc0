"""Find the combinations of values in a table that best predict other values."""

from analyses.subgroups import ANALYSIS
from analyses.subgroups.options import SubgroupOptions
from ontomine.analysis_function import analysis_function

subgroups = analysis_function(ANALYSIS, SubgroupOptions)
