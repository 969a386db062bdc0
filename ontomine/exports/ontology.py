"""An ontology's terms as a spreadsheet."""

from kg.export.tables import csv_of

FORMATS = {"csv": csv_of("ontology-terms")}
