"""The types of what the functions return. Importing this loads every analysis, which is slow."""

from analyses.lattice.browsing.browse import Position
from analyses.lattice.browsing.review import Review
from analyses.lattice.browsing.suggest import Suggestions
from analyses.lattice.curation.recording import Curated
from analyses.lattice.implications.result import Implications
from analyses.lattice.result import ConceptLattice
from analyses.markov.prediction import Prediction
from analyses.markov.result import MarkovModel
from analyses.modules.result import Partition
from analyses.owltests.blame.result import Blame
from analyses.owltests.result import Examination
from analyses.owltests.snapshot.result import Inconsistency, Snapshot
from analyses.subgroups.generate_tests.result import GeneratedTests
from analyses.subgroups.result import Subgroups
from analyses.tags.correcting import Corrected
from analyses.tags.result import TagHierarchy
from kg.reporting import Report
from kg.sparql.results import Results
from ontomine.notebook import Plot, Plots
from ontomine.operations.analyse.extract import Extract
from ontomine.operations.analyse.run import Runs
from ontomine.operations.curate.review_tests import TestReview
from ontomine.operations.data.demo import Demo, DemoFiles
from ontomine.operations.data.drop import Dropped
from ontomine.operations.data.history import History
from ontomine.operations.data.init import Initialised
from ontomine.operations.data.list import Listing
from ontomine.operations.data.load import Loaded
from ontomine.operations.share.export import BackedUp, Exported
from ontomine.operations.share.publish import Published
from ontomine.operations.share.query import StoredQueries

__all__ = [
    "BackedUp",
    "Blame",
    "ConceptLattice",
    "Corrected",
    "Curated",
    "Demo",
    "DemoFiles",
    "Dropped",
    "Examination",
    "Exported",
    "Extract",
    "GeneratedTests",
    "History",
    "Implications",
    "Inconsistency",
    "Initialised",
    "Listing",
    "Loaded",
    "MarkovModel",
    "Partition",
    "Plot",
    "Plots",
    "Position",
    "Prediction",
    "Published",
    "Report",
    "Results",
    "Review",
    "Runs",
    "Snapshot",
    "StoredQueries",
    "Subgroups",
    "Suggestions",
    "TagHierarchy",
    "TestReview",
]
