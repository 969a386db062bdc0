from analyses.lattice.collection.log import Log
from analyses.lattice.collection.model import Collection
from analyses.lattice.collection.source import Source
from analyses.lattice.collection.thesaurus import Thesaurus
from analyses.lattice.maths.context import FormalContext
from kg.minting import DEFAULT_BASE, Minter


def collection_of(documents):
    ids = [str(number) for number in range(len(documents))]
    mint, titles = Minter(DEFAULT_BASE, "docs"), [None] * len(ids)
    source = Source(mint, "document", ids, ids, titles, FormalContext.of(documents))
    return Collection(source, Thesaurus(), Log())
