"""Partition an ontology into modules."""

from analyses.modules import ANALYSIS
from analyses.modules.options import ModulesOptions
from ontomine.analysis_function import analysis_function

modules = analysis_function(ANALYSIS, ModulesOptions)
