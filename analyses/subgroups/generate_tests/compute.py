"""From a table and an ontology to a suite."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from analyses.contract import Context
from analyses.subgroups.attributes import Attribute, attribute, find_target, left_out, values_of
from analyses.subgroups.generate_tests.candidates import counterexamples, evidence, subgroup_claims
from analyses.subgroups.generate_tests.options import GenerationOptions
from analyses.subgroups.generate_tests.result import GeneratedTests
from analyses.subgroups.generate_tests.vocabulary import attribute_ontology
from analyses.subgroups.generate_tests.witnesses import distinct_rows, most_telling, row_claims
from analyses.subgroups.pull import Column, Table, pull_table
from analyses.subgroups.space import Space
from kg.errors import LimitError, UsageError
from kg.generation.claims import Claim
from kg.generation.files import was_edited
from kg.generation.review import decisions
from kg.generation.suite import GeneratedTest, Strategy, Suite
from kg.owl.manchester import Names
from kg.owl.mapping import (
    Field,
    TermMapping,
    find_row_class,
    mapping_text,
    match_terms,
    read_mapping,
)
from kg.owl.model import Term
from kg.owl.ontology import Ontology
from kg.owl.stored import find_ontology
from kg.progress import log

MOST_TESTS = 50_000


class TooFewMatchesError(UsageError):
    """It carries the file that the user must fill in, unless they have one already."""

    def __init__(self, options: GenerationOptions, map_file: Path | None, mapping: str) -> None:
        file = map_file or options.suite_mapping or "the mapping file that -o SUITE gives you"
        super().__init__(
            f"Fewer than two columns match terms of {options.ontology}.",
            f"Fill in {file}, and pass it back with --map.",
        )
        self.path = None if map_file else options.suite_mapping
        self.mapping = mapping


def compute(context: Context, options: GenerationOptions) -> GeneratedTests:
    table = pull_table(context)
    target = find_target(table, options.target)
    unused = left_out(table, options, target)
    ontology, mapping, map_file = _terms(context, options, table, unused)
    ignored = {name for name, reason in unused.items() if reason == "ignored"}
    matched = {name: mapping.matched(name) for name in table.columns if name not in ignored}
    attributes = [_attribute(table[name], terms) for name, terms in matched.items() if terms]
    unused = {
        name: unused.get(name, "unmatched") for name in table.columns if not matched.get(name)
    }
    if len(attributes) < 2 and options.ontology:
        raise TooFewMatchesError(options, map_file, mapping_text(mapping, Names(ontology)))
    space = Space(attributes, target, options.goal)
    if not space.targets:
        raise UsageError(
            f"The target {options.target} is none of the matched values.",
            "Name a value as the mapping file has it, or give it a meaning there.",
        )
    rows = distinct_rows(space.selectors)
    witnesses = most_telling(rows, len(space.conditions), options.witnesses)
    claims = chain(subgroup_claims(space, options), row_claims(space, witnesses, mapping))
    strategy = Strategy(options.strategy, options.pass_ratio, options.coverage_threshold)
    return GeneratedTests(
        run=context.run,
        input=table.name,
        options=options,
        suite=Suite(_reviewed(context, space, _distinct(claims)), mapping, ontology, strategy),
        map_file=map_file,
        left_out=unused,
        distinct_rows=len(rows),
        candidates=space.candidates,
    )


def _terms(
    context: Context, options: GenerationOptions, table: Table, unused: dict[str, str]
) -> tuple[Ontology, TermMapping, Path | None]:
    """The ontology, the mapping to it, and the file that this was read from."""
    fields = [
        Field(name, () if name in unused else tuple(values_of(column, options.bins)), column.scale)
        for name, column in table.columns.items()
    ]
    usable = [field for field in fields if field.name not in unused]
    if options.ontology is None:
        return *attribute_ontology(usable, options.row_class or "Row", context.mint), None
    ontology = find_ontology(options.ontology, options.store)
    if not Path(options.ontology).is_file():
        context.depend_on(context.snapshot.catalogue[options.ontology])
    for iri in ontology.imports:
        log.warning("The import %s is missing, so none of its terms can be matched.", iri)
    row_class = find_row_class(ontology, options.row_class) if options.row_class else None
    in_suite = options.suite_mapping
    file = options.map or (in_suite if in_suite and was_edited(in_suite) else None)
    if file is None:
        return ontology, match_terms(ontology, usable, table.name, row_class), None
    mapping = read_mapping(Path(file), Names(ontology), fields)
    return ontology, replace(mapping, row_class=row_class or mapping.row_class), Path(file)


def _attribute(column: Column, terms: dict[str, Term]) -> Attribute:
    """Values that mean the same are one selector, or each would count against the other."""
    first = {term: value for value, term in reversed(terms.items())}
    return attribute(column, list(terms), {value: first[term] for value, term in terms.items()})


def _distinct(claims: Iterable[Claim]) -> dict[str, Claim]:
    by_id: dict[str, Claim] = {}
    for claim in claims:
        by_id.setdefault(claim.id, claim)
        if len(by_id) > MOST_TESTS:
            raise LimitError(
                f"The suite would have over {MOST_TESTS:,} tests.",
                "Lower --top or --depth, raise --min-size, or name a --target.",
            )
    return by_id


def _reviewed(context: Context, space: Space, by_id: dict[str, Claim]) -> list[GeneratedTest]:
    """An accepted test stays, even if the search no longer finds it."""
    decided = decisions(context.snapshot, context.input.name)
    for test, decision in sorted(decided.items()):
        claim = decision.claim
        if decision.verdict == "accepted" and test not in by_id:
            if all(each in space.index for each in claim.premise + claim.targets):
                by_id[test] = claim
            else:
                log.warning(
                    "The accepted test %s is left out, as a value is unmatched: %s", test, claim
                )
    mint = context.snapshot.catalogue.mint(context.input.name)
    tests = []
    for test, claim in by_id.items():
        rows = counterexamples(space, claim)
        first = mint("row", (rows & -rows).bit_length()) if rows else None
        verdict = decided[test].verdict if test in decided else None
        tests.append(GeneratedTest(claim, evidence(space, claim), first, verdict))
    return tests
