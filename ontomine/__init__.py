"""Ontomine's Python API: each command, as a function of the same name with a typed result.

Every function takes `store`, which defaults to `$ONTOMINE_STORE` and then `./.ontomine`, and
raises `OntomineError` for a fault that the caller can mend.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kg.errors import InputError, LimitError, OntomineError, QueryError, StoreError, UsageError
from ontomine import operations

__all__ = ["InputError", "LimitError", "OntomineError", "QueryError", "StoreError", "UsageError"]

if not TYPE_CHECKING:
    # An operation is imported when first used, so that `import ontomine` loads no maths library.
    def __getattr__(name):
        if name not in operations.files():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(operations.module_name(name)), name)

    def __dir__():
        return sorted({*__all__, *operations.files()})
