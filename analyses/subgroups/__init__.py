"""Subgroup discovery in a table. `generation` turns subgroups into test ontologies.

docs/subgroups.md gives the method and its source.
"""

from analyses.contract import Analysis
from analyses.subgroups.compute import compute
from analyses.subgroups.describe import describe
from analyses.subgroups.options import SubgroupOptions

ANALYSIS = Analysis(
    kind="subgroups", reads=("table",), options=SubgroupOptions, compute=compute, describe=describe
)
