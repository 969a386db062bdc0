"""SPARQL: from a query and its parameters to results, safely."""
