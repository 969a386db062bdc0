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
    # Curation is recorded as changes too, and a user's own query may read anything.
    reads=("changes", "curation", "table", "ontology", "tags", "documents"),
    options=MarkovOptions,
    compute=compute,
    describe=describe,
)
