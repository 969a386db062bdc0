from analyses.markov.plots import PLOTS
from kg.export.tables import csv_of
from kg.svg.plots import plot_formats

FORMATS = {"csv": csv_of("markov-transitions"), **plot_formats(PLOTS)}
