"""What a query worker is asked, and what it answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Form = Literal["select", "ask", "graph"]

TSV = "text/tab-separated-values"
N_TRIPLES = "application/n-triples"


@dataclass(frozen=True, kw_only=True)
class Job:
    text: str
    # An Oxigraph folder, an N-Quads file to read into memory, or `None` for no data.
    database: Path | None
    # The default graph, unless the query has a FROM clause. "" or `None` is the database's own.
    default_graphs: tuple[str, ...] | None = None
    # A dataset that overrides the query's, as the SPARQL protocol's parameters do.
    named_graphs: tuple[str, ...] | None = None
    # Media types: for the results of SELECT and ASK, and of CONSTRUCT and DESCRIBE.
    table_type: str = TSV
    graph_type: str = N_TRIPLES
    # The hosts that SERVICE may call, each with its port if that is not the usual one.
    service_hosts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finished:
    """A worker sends any number of byte strings, then this or an error."""

    form: Form
    last_bytes: bytes
