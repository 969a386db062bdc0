"""A partition as a folder of ontologies, or its members as a spreadsheet."""

from functools import partial

from analyses.modules.export import partition_files
from kg.export.tables import csv_of

FORMATS = {"csv": csv_of("module-members")} | {
    prefix + layout: partial(partition_files, extension=extension, closures=layout == "closures")
    for prefix, extension in (("", "owl"), ("ttl-", "ttl"), ("ofn-", "ofn"))
    for layout in ("folder", "closures")
}
