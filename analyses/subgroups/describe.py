"""The subgroups of a run as RDF."""

from analyses.contract import Description
from analyses.subgroups.result import Subgroups
from kg.minting import Minter
from kg.models.subgroups import describe_subgroups
from kg.triples import Triples


def describe(result: Subgroups, mint: Minter) -> Description:
    triples = Triples()
    nodes = {mint("subgroup", number): each for number, each in enumerate(result.subgroups, 1)}
    describe_subgroups(triples, nodes, mint)
    return Description(triples)
