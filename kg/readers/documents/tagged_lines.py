"""The syntax that RIS and MEDLINE share: records of `TAG - value` lines, which may wrap."""

import polars as pl

_FIELD_START = r"(?m)^[A-Z][A-Z0-9]{1,3} {0,2}-(?: |$)"


def tagged_records(text: str, first_tag: str, tags: str) -> pl.DataFrame:
    """A row a record. For each of the space-separated `tags`, a list of its values as wrapped."""
    marked = pl.Series([text.replace("\0", "")]).str.replace_all(_FIELD_START, "\0$0")
    tag, value = marked.str.split("\0").explode()[1:].str.splitn("-", 2).struct.unnest()
    fields = (
        pl.DataFrame({"tag": tag.str.strip_chars(), "value": value.str.strip_chars()})
        .with_columns(record=(pl.col("tag") == first_tag).cum_sum())
        .filter(pl.col("record") > 0, pl.col("tag").is_in([first_tag, *tags.split()]))
    )
    return fields.group_by("record", maintain_order=True).agg(
        pl.col("value").filter(pl.col("tag") == tag).alias(tag) for tag in tags.split()
    )


def every(tag: str) -> pl.Expr:
    return pl.col(tag).list.eval(_unwrapped(pl.element()))


def first(*tags: str) -> pl.Expr:
    """The first value of the first of these tags that has one."""
    return _unwrapped(pl.coalesce(pl.col(tag).list.first().replace("", None) for tag in tags))


def _unwrapped(value: pl.Expr) -> pl.Expr:
    return value.str.replace_all(r" *\n\s*", " ")
