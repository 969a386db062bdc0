"""Values that were probably meant to be one."""

import polars as pl


def lookalike_notes(distinct: pl.Series) -> list[str]:
    """They are kept apart, as `mM` and `mm` must be, so the user has to be told.

    >>> lookalike_notes(pl.Series("pet", ["cat", "dog", "Cat."]))
    ["The column 'pet' has both 'cat' and 'Cat.', which stay distinct."]
    """
    keys = distinct.str.normalize("NFKC").str.to_lowercase().str.strip_chars_end(".")
    shared = keys.filter(keys.is_duplicated())
    if shared.is_empty():
        return []
    one, other = distinct.filter(keys == shared[0])[:2]
    return [f"The column {distinct.name!r} has both {one!r} and {other!r}, which stay distinct."]
