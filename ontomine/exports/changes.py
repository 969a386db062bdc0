from analyses.markov.plots import activity
from kg.export.tables import csv_of
from kg.svg.plots import plot_formats

FORMATS = {"csv": csv_of("changes"), **plot_formats({"activity": activity})}
