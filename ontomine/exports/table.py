"""A table as the spreadsheet that it was."""

import io

from kg.columns import pull
from kg.spreadsheet import write_csv
from kg.store import Entry, Snapshot


def _csv(snapshot: Snapshot, entry: Entry) -> bytes:
    columns = pull(snapshot, "table-columns", input=entry.name).frame()
    rows: list[list[str | None]] = [[None] * columns.height for _ in range(int(columns["rows"][0]))]
    for row, position, value in pull(snapshot, "table-cells", input=entry.name).frame().iter_rows():
        rows[int(row.rpartition("/")[2]) - 1][int(position) - 1] = value
    write_csv([columns["name"], *rows], text := io.StringIO())
    return text.getvalue().encode()


FORMATS = {"csv": _csv}
