"""Implications as RDF. An implication's IRI depends on the run's name and its premise alone."""

from hashlib import blake2b

from pyoxigraph import NamedNode

from analyses.contract import Description
from analyses.lattice.browsing.showing import listed
from analyses.lattice.implications.result import Implications
from kg.minting import Minter
from kg.models.documents import keyword_term
from kg.models.naming import is_iri
from kg.triples import Triples
from kg.vocabulary import OM, RDF, RDFS


def describe(result: Implications, mint: Minter) -> Description:
    triples, collection = Triples(), result.collection
    triples.add(mint(), OM.minConceptSupport, result.min_support)
    for each in result.implications:
        key = blake2b("\0".join(each.premise).encode(), digest_size=8).hexdigest()
        node = mint("implication", key)
        label = f"{listed(collection, each.premise)} → {listed(collection, each.conclusion) or '⊥'}"
        triples.describe(
            node,
            {RDF.type: OM.Implication, RDFS.label: label.strip(), OM.conceptSupport: each.support},
        )
        for keyword in each.premise:
            triples.add(node, OM.premiseKeyword, keyword_term(keyword))
        for keyword in each.conclusion:
            triples.add(node, OM.impliedKeyword, keyword_term(keyword))
    used = {keyword for each in result.implications for keyword in each.premise + each.conclusion}
    for keyword in sorted(filter(is_iri, used)):
        if collection.label(keyword) != keyword:
            triples.add(NamedNode(keyword), OM.keywordLabel, collection.label(keyword))
    return Description(triples)
