"""The analyses. Each pulls columns through stored queries, does its maths, and describes the
result as RDF."""

# What `ontomine run` does, in order: each analysis, and the kind of input it reads.
# The name is that of the analysis's package, and the kind of its runs.
READS = {
    "modules": "ontology",
    "markov": "changes",
    "subgroups": "table",
    "tags": "tags",
    "lattice": "documents",
}
