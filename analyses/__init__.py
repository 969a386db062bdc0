"""The analyses. Each pulls columns through stored queries, does its maths, and describes the
result as RDF."""

# What `ontomine run` does, in order: each analysis's package, and the kind of input it reads.
READS = {
    "modules": "ontology",
    "markov": "changes",
    "subgroups": "table",
    "tags": "tags",
    "lattice": "documents",
}
