"""The formats that one kind of input or run has besides RDF, a file a kind.

`KIND.py` defines `FORMATS`, a mapping from a name to a `kg.export.Exporter`. The name is a file
extension such as `csv`, or `folder` for a path with none, or any word that `--as` may give.
"""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from kg.export import Exporter


def formats_of(kind: str) -> Mapping[str, Exporter]:
    module = f"{__name__}.{kind.replace('-', '_')}"
    formats: Mapping[str, Exporter] = import_module(module).FORMATS if find_spec(module) else {}
    return formats
