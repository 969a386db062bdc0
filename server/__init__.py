"""The HTTP service: the SPARQL protocol over a store."""
