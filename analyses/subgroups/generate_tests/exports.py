from kg.export.tables import csv_of
from kg.generation.files import suite_files

FORMATS = {"folder": suite_files, "csv": csv_of("generated-tests")}
