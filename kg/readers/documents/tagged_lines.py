"""The syntax that RIS and MEDLINE share: records of `TAG - value` lines, which may wrap."""

import re
from collections.abc import Iterator

_FIELD_START = re.compile(r"^([A-Z][A-Z0-9]{1,3}) {0,2}-(?: |$)", re.MULTILINE)


class Fields(dict[str, list[str]]):
    """One record's values by tag, with their line breaks."""

    def all(self, *tags: str) -> list[str]:
        return [" ".join(value.split()) for tag in tags for value in self.get(tag, ()) if value]

    def first(self, *tags: str) -> str | None:
        return next(iter(self.all(*tags)), None)


def tagged_records(text: str, first_tag: str) -> Iterator[Fields]:
    _, *parts = _FIELD_START.split(text)
    record = Fields()
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        if tag == first_tag:
            if first_tag in record:
                yield record
            record = Fields()
        record.setdefault(tag, []).append(value.strip())
    yield record
