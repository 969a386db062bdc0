"""From a collection to its lattice."""

from analyses.contract import Context
from analyses.lattice.maths.concepts import TooManyConceptsError, find_lattice
from analyses.lattice.options import LatticeOptions
from analyses.lattice.result import ConceptLattice
from kg.errors import LimitError
from kg.progress import task


def compute(context: Context, options: LatticeOptions) -> ConceptLattice:
    collection = options.collection(context)
    keywords = collection.view(inherit=options.inherit, folded=options.fold)
    min_support = (options.min_support or 1) if options.count else options.min_support
    try:
        with task("Finding concepts"):
            lattice = find_lattice(keywords, min_support, options.limit)
    except TooManyConceptsError:
        done = "counted" if options.count else "stored"
        raise LimitError(
            f"{collection.name} has over {options.limit:,} concepts with a support of at least "
            f"{min_support}, which is the most that can be {done}.",
            "Raise --min-support. With neither it nor --count, the largest lattice within the "
            "budget is stored. `ontomine browse` needs no lattice.",
        ) from None
    return ConceptLattice(context.run, options, collection, keywords, lattice)
