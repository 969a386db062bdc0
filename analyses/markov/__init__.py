"""Markov chains of editing.

Walk, Singer, Strohmaier, Helic, Noy and Musen, "How to apply Markov chains for modeling sequential
edit patterns in collaborative ontology-engineering projects".
"""

from analyses.contract import Analysis
from analyses.markov.compute import compute
from analyses.markov.describe import describe
from analyses.markov.options import MarkovOptions

ANALYSIS = Analysis(
    kind="markov",
    reads=("changes", "table", "ontology", "tags", "documents"),  # a user's query may read any
    options=MarkovOptions,
    compute=compute,
    describe=describe,
)
