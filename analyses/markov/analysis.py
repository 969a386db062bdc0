from analyses.contract import Analysis
from analyses.function import analysis_function
from analyses.markov import KIND
from analyses.markov.compute import compute
from analyses.markov.describe import describe
from analyses.markov.options import MarkovOptions

ANALYSIS = Analysis(
    kind=KIND,
    # Curation is recorded as changes too, and a user's own query may read anything.
    reads=("changes", "curation", "table", "ontology", "tags", "documents"),
    options=MarkovOptions,
    compute=compute,
    describe=describe,
)

markov = analysis_function(ANALYSIS, MarkovOptions)
