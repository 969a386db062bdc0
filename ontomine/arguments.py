"""Arguments as Python callers give them."""

from collections.abc import Iterable


def several(values: str | Iterable[str]) -> tuple[str, ...]:
    """A repeatable flag's values. One text is one value, and not its letters.

    >>> several("bus"), several(["bus", "van"])
    (('bus',), ('bus', 'van'))
    """
    return (values,) if isinstance(values, str) else tuple(values)
