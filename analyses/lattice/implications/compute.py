"""From a collection to the implications between its keywords."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from analyses.contract import Context
from analyses.lattice.browsing.showing import listed
from analyses.lattice.collection.model import Collection
from analyses.lattice.maths.basis import canonical_basis
from analyses.lattice.maths.context import each_member
from analyses.lattice.options import KeywordOptions
from kg.errors import LimitError
from kg.progress import task
from kg.reporting import Report, counted, table

MOST_STEPS = 100_000
MOST_STEPS_ON_REQUEST = 400_000

_SHOWN = 15


@dataclass(frozen=True, kw_only=True)
class ImplicationOptions(KeywordOptions):
    """Find the canonical basis of the rules "every document with these keywords has those too".

    Args:
        input: The documents or taggings. May be left out when the store has one such input.
        name: The name of the run. Default: INPUT-implications.
        min_support: Keep the implications that at least this many documents bear out; 0 is the
            whole basis. Default: the lowest that takes no more than a few seconds.
        fold: Take synonyms, and keywords that differ only in letter case or spacing, as one.
        inherit: Count a document's unknown broader classes among its keywords.
        thesaurus: A thesaurus or learned tag hierarchy, or none. Default: the latest that fits.
    """


@dataclass(frozen=True)
class Implication:
    """With no support, the premise never occurs. It then implies every keyword, and lists none."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int


@dataclass(frozen=True)
class Implications(Report):
    run: str
    collection: Collection = field(repr=False)
    min_support: int
    implications: tuple[Implication, ...]  # the best supported first

    def summary(self) -> dict[str, Any]:
        return {
            "input": self.collection.name,
            "run": self.run,
            "implications": len(self.implications),
            "min_support": self.min_support,
            "best_supported": [asdict(each) for each in self.implications[:_SHOWN]],
        }

    def render(self) -> Iterator[str]:
        part = f"the canonical basis down to a support of {self.min_support}"
        extent = part if self.min_support else "the whole canonical basis"
        yield f"{self.collection.name}: {counted(len(self.implications), 'implication')}, {extent}."
        if self.implications:
            rows = (
                [
                    each.support,
                    listed(self.collection, each.premise) or "(always)",
                    listed(self.collection, each.conclusion) or "(never occurs)",
                ]
                for each in self.implications[:_SHOWN]
            )
            yield "\n" + table(["documents", "if", "then"], rows)
        yield f"\nStored as {self.run}; `ontomine query implications` lists them all."


def compute(context: Context, options: ImplicationOptions) -> Implications:
    collection = options.collection(context)
    keywords = collection.view(inherit=options.inherit, folded=options.fold)
    steps = MOST_STEPS if options.min_support is None else MOST_STEPS_ON_REQUEST
    with task("Finding implications"):
        basis = canonical_basis(keywords, options.min_support or 0, steps)
    if options.min_support not in (None, basis.min_support):
        raise LimitError(
            f"The basis of {collection.name} down to a support of {options.min_support} takes "
            f"over {steps:,} steps to find.",
            f"Give --min-support {basis.min_support} or more.",
        )
    implications = [
        Implication(
            tuple(keywords.names(each_member(premise))),
            tuple(keywords.names(each_member(closure ^ premise))) if support else (),
            support,
        )
        for premise, closure, support in basis.rules
    ]
    implications.sort(key=lambda each: (-each.support, len(each.premise), each.premise))
    return Implications(context.run, collection, basis.min_support, tuple(implications))
