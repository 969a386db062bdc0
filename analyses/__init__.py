"""The analyses. Each pulls columns through stored queries, does its maths, and describes the
result as RDF."""

# In the order that `ontomine run` takes them: the kind of run, and the package with its `ANALYSIS`.
PACKAGES = {
    "modules": "modules",
    "markov": "markov",
    "subgroups": "subgroups",
    "tag-hierarchy": "tags",
    "lattice": "lattice",
    "implications": "lattice.implications",
    "generated-tests": "subgroups.generation",
}

# The run that each kind of input gets unasked. The other kinds are only redone when stale.
USUAL_RUN = {
    "ontology": "modules",
    "changes": "markov",
    "table": "subgroups",
    "tags": "tag-hierarchy",
    "documents": "lattice",
}
