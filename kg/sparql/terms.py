"""Query results as columns of RDF terms."""

import polars as pl


def read_terms(tsv: bytes) -> pl.DataFrame:
    """SPARQL TSV as it stands: a column `?name` a variable, and null where it is unbound."""
    return pl.read_csv(tsv, separator="\t", quote_char=None, infer_schema=False)
