"""Made-up change logs for tests."""

import csv
from datetime import UTC, datetime, timedelta

START = datetime(2024, 1, 1, tzinfo=UTC)


def write_log(path, rows):
    """Each row is (user, seconds after START, concept, type) and perhaps a property."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["user", "time", "concept", "type", "property"])
        for user, seconds, concept, kind, *prop in rows:
            time = (START + timedelta(seconds=seconds)).isoformat()
            writer.writerow([user, time, concept, kind, *(prop or [""])])
    return path


def log_of_paths(path, paths):
    """A user a path, a minute a step, and never the same concept twice."""
    rows = [
        (f"user{number}", 60 * step, f"concept{step}", state)
        for number, states in enumerate(paths)
        for step, state in enumerate(states)
    ]
    return write_log(path, rows)
