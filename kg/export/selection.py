"""One input, run or part of a run, as triples or as an ontology, with nothing lost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, Triple, parse

from kg.owl.iris import valid_iri
from kg.owl.ontology import Ontology
from kg.owl.rdf_mapping import CARDINALITIES
from kg.owl.stored import check_part, stored_closure, stored_ontology
from kg.owl.to_triples import ontology_ntriples
from kg.readers.ontology.document import header_of
from kg.readers.ontology.imports import Closure, parse_together
from kg.readers.ontology.rdf import quads
from kg.readers.ontology.rdf_document import prefixes_of
from kg.readers.ontology.syntax import RDF_SYNTAXES, syntax_of
from kg.store import Entry, Snapshot
from kg.vocabulary import OWL, PREFIXES, RDF, XSD

_CARDINALITIES = {NamedNode(iri) for pair in CARDINALITIES.values() for iri in pair}


@dataclass(frozen=True)
class Selection:
    """With `imports`, an ontology includes what it imported; without, it still imports it."""

    snapshot: Snapshot
    entry: Entry
    part: str | None = None
    imports: bool = True

    def __post_init__(self) -> None:
        check_part(self.snapshot, self.entry.name, self.part)

    def ontology(self) -> Ontology:
        if self._closure and not self.imports:
            ontology = parse_together(self._closure.sources)[0]
        else:
            ontology = stored_ontology(self.snapshot, self.entry.name, self.part)
        # OBO has no way to declare what it only refers to, and OWL 2 DL wants that declared.
        is_obo = self._closure and syntax_of(self._closure.sources[0]) in ("obo", "obographs")
        return ontology.with_declarations() if is_obo else ontology

    def quads(self) -> Iterator[Quad]:
        """Named graphs are those of the file that was loaded, or the parts of a run."""
        if self._closure:
            yield from self._documents(self._closure)
            return
        catalogue = self.snapshot.catalogue
        yield from self._stored(catalogue.graph(self.entry, self.part), named=False)
        for part in () if self.part else self.entry.parts:
            yield from self._stored(catalogue.graph(self.entry, part), named=True)

    def merged_quads(self) -> Iterator[Quad]:
        """For a format with one graph. Parts stay out: they may hold what is meant to be false."""
        if self._closure:
            return self._documents(self._closure)
        return self._stored(self.snapshot.catalogue.graph(self.entry, self.part), named=False)

    def prefixes(self) -> dict[str, str]:
        if not self._closure:
            return PREFIXES
        root = self._closure.sources[0]
        own = prefixes_of(root) if syntax_of(root) in RDF_SYNTAXES else header_of(root).prefixes
        return {name: PREFIXES[name] for name in ("owl", "rdf", "rdfs", "xsd")} | dict(own)

    @cached_property
    def _closure(self) -> Closure | None:
        return None if self.part else stored_closure(self.snapshot, self.entry.name)

    def _stored(self, graph: NamedNode, *, named: bool) -> Iterator[Quad]:
        for subject, predicate, value, _ in self.snapshot.oxigraph.quads_for_pattern(
            None, None, None, graph
        ):
            if predicate in _CARDINALITIES and isinstance(value, Literal):
                value = Literal(value.value, datatype=XSD.nonNegativeInteger)
            yield Quad(subject, predicate, value, graph if named else None)

    def _documents(self, closure: Closure) -> Iterator[Quad]:
        sources = closure.sources if self.imports else closure.sources[:1]
        is_rdf = [syntax_of(source) in RDF_SYNTAXES for source in sources]
        parsed = [] if all(is_rdf) else parse_together(closure.sources)
        for number, source in enumerate(sources):
            document = list(quads(source) if is_rdf[number] else _quads_of(parsed[number]))
            if len(sources) == 1:
                yield from document
            elif number == 0:
                yield from _importing_only(closure.missing, document)
            else:
                headers = _headers(document)
                yield from (quad for quad in document if quad.subject not in headers)


def _quads_of(ontology: Ontology) -> Iterator[Quad]:
    return parse(ontology_ntriples(ontology), RdfFormat.N_TRIPLES, rename_blank_nodes=True)


def _headers(document: list[Quad]) -> list[NamedNode | BlankNode | Triple]:
    return [q.subject for q in document if q.predicate == RDF.type and q.object == OWL.Ontology]


def _importing_only(iris: tuple[str, ...], document: list[Quad]) -> Iterator[Quad]:
    yield from (quad for quad in document if quad.predicate != OWL.imports)
    for header in _headers(document)[:1]:
        yield from (Quad(header, OWL.imports, NamedNode(valid_iri(iri))) for iri in iris)
