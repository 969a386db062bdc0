"""Thesauri: SKOS, the class tree of an ontology, or a table of terms and parents."""
