"""The formats of a lattice, and those of the collections that it is made from."""

from analyses.lattice.exports.burmeister import context_of_input, context_of_run
from analyses.lattice.exports.skos import curated_thesaurus
from analyses.lattice.exports.spreadsheet import curated_documents
from analyses.lattice.plots import diagram
from kg.export import Exporter
from kg.export.tables import csv_of
from kg.svg.plots import plot_formats

FORMATS = {
    **plot_formats({"diagram": diagram}),
    "cxt": context_of_run,
    "csv": csv_of("lattice-concepts"),
}
COLLECTION_FORMATS: dict[str, Exporter] = {
    "csv": curated_documents,
    "skos": curated_thesaurus,
    "cxt": context_of_input,
}
