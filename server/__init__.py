"""The HTTP service: a read-only SPARQL endpoint over a store."""
