"""OWL unit tests: an ontology passes if it entails every axiom of T+ and none of T−.

The approach is that of Vrandečić and Gangemi, "Unit Tests for Ontologies" (2006).
"""
