from analyses.lattice.exports import context_of_run, diagram
from kg.export.tables import csv_of

FORMATS = {"svg": diagram, "cxt": context_of_run, "csv": csv_of("lattice-concepts")}
