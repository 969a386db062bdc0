"""Time zones as logs write them."""

import re

_HOURS_EAST = {
    0: "Z UT UTC GMT WET",
    1: "BST WEST CET MET MEZ WAT",
    2: "CEST MEST MESZ EET SAST CAT",
    3: "EEST MSK EAT",
    5.5: "IST",
    8: "AWST HKT SGT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -3: "ADT BRT ART",
    -4: "AST EDT",
    -5: "EST CDT",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
_MINUTES = {name: int(60 * hours) for hours, names in _HOURS_EAST.items() for name in names.split()}
_OFFSET = re.compile(r"(?:GMT|UTC)? ?([-+])([01]?\d)(?::?([0-5]\d))?(?: ?[(\[]?[A-Z].*)?")


def zone_minutes(zone: str) -> int | None:
    """Minutes east of UTC, or `None` for an unknown zone. Abbreviations mean what Java means.

    >>> [zone_minutes(zone) for zone in ("", "PST", "GMT-08:00", "+0530", "Mars")]
    [0, -480, -480, 330, None]
    """
    if offset := _OFFSET.fullmatch(zone):
        return int(f"{offset[1]}1") * (60 * int(offset[2]) + int(offset[3] or 0))
    return _MINUTES.get(zone.upper() or "UTC")
