from analyses.lattice.exports import context_of_run
from analyses.lattice.plots import diagram
from kg.export.tables import csv_of
from kg.svg.plots import plot_formats

FORMATS = {
    **plot_formats({"diagram": diagram}),
    "cxt": context_of_run,
    "csv": csv_of("lattice-concepts"),
}
