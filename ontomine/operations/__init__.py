"""The operations, a file each, in a folder for each heading of `ontomine --help`.

`NAME.py` defines the function `NAME`, which is `ontomine.NAME` in Python and `ontomine NAME` on the
command line. The first line of the file is its help; the function's signature and `Args:` give
the flags; the `Report` that it returns is what is printed. Where the command line must behave
otherwise, the file also defines `command`, which returns a `Report` or prints for itself.
"""

from functools import cache
from pathlib import Path

HEADINGS = {
    "data": "Load and manage",
    "analyse": "Analyse",
    "check": "Test ontologies",
    "curate": "Browse and curate",
    "share": "Query and share",
}


@cache
def files() -> dict[str, Path]:
    """Each operation's file, by name. None is imported: that would slow every start."""
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*/[a-z]*.py"))}


def module_name(operation: str) -> str:
    return f"{__name__}.{files()[operation].parent.name}.{operation}"
