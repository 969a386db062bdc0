from dataclasses import dataclass

from analyses.contract import Context, RunOptions
from analyses.lattice.collection.model import Collection
from analyses.lattice.collection.opening import NO_THESAURUS, open_collection
from kg.errors import check_range
from kg.models.naming import is_iri

BUDGET = 100_000
MOST_STORED = 250_000
MOST_COUNTED = 1_000_000


@dataclass(frozen=True, kw_only=True)
class KeywordOptions(RunOptions):
    """What the lattice and the implications share: which keywords count, and from what support."""

    min_support: int | None = None
    fold: bool = False
    inherit: bool = False
    thesaurus: str | None = None

    def __post_init__(self) -> None:
        check_range("--min-support", self.min_support, 0)

    def collection(self, context: Context) -> Collection:
        """With its thesaurus only where that shapes the result, which goes stale along with it."""
        plain = open_collection(context.snapshot, context.input.name, NO_THESAURUS)
        needs_labels = any(map(is_iri, plain.context.keywords))
        if not (self.thesaurus or self.inherit or self.fold or needs_labels):
            return plain
        collection = open_collection(context.snapshot, context.input.name, self.thesaurus)
        if collection.thesaurus.name is not None:
            catalogue = context.snapshot.catalogue
            entry = catalogue[collection.thesaurus.name]
            can_be_redone = entry.role == "run" and all(map(catalogue.get, entry.inputs))
            context.depend_on(context.fresh_run(entry.kind, entry) if can_be_redone else entry)
            context.settled["thesaurus"] = entry.name
        return collection


@dataclass(frozen=True, kw_only=True)
class LatticeOptions(KeywordOptions):
    """Compute the concept lattice of a collection's keywords, and store it.

    Args:
        input: The documents or taggings. May be left out when the store has one such input.
        name: The name of the run. Default: INPUT-lattice.
        min_support: Keep the concepts with at least this many documents; 1 is the whole lattice.
            Default: the lowest that fits --budget, or with --count, 1.
        fold: Take synonyms, and keywords that differ only in letter case or spacing, as one.
        inherit: Count a document's unknown broader classes among its keywords.
        thesaurus: A thesaurus or learned tag hierarchy, or none. Default: the latest that fits.
        budget: With no --min-support, the most concepts to store.
        count: Count the concepts and edges, and store nothing.
    """

    budget: int = BUDGET
    count: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("--budget", self.budget, 1, MOST_STORED)

    @property
    def is_stored(self) -> bool:
        return not self.count

    @property
    def limit(self) -> int:
        """The most concepts that the run may have."""
        if self.count:
            return MOST_COUNTED
        return self.budget if self.min_support is None else MOST_STORED
