"""Ontology modules.

"A hidden Markov model-based approach for lightweight ontology modularization using K-Means
clustering", and a method on the same model whose modules are connected.
"""

from analyses.contract import Analysis
from analyses.modules.compute import compute
from analyses.modules.describe import describe
from analyses.modules.options import ModulesOptions

ANALYSIS = Analysis(
    kind="modules", reads=("ontology",), options=ModulesOptions, compute=compute, describe=describe
)
