"""Ontologies in every syntax, a file a syntax. `imports.read_ontology` is the usual way in."""
