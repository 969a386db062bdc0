"""Learn a hierarchy of tags, and store it as SKOS."""

from analyses.tags import ANALYSIS
from analyses.tags.options import TagsOptions
from ontomine.analysis_function import analysis_function

tags = analysis_function(ANALYSIS, TagsOptions)
