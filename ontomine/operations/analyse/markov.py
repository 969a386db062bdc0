"""Fit Markov chains to an edit history, and recommend an order."""

from analyses.markov import ANALYSIS
from analyses.markov.options import MarkovOptions
from ontomine.analysis_function import analysis_function

markov = analysis_function(ANALYSIS, MarkovOptions)
