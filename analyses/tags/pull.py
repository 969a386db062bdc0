"""From the store to taggings, corrections and references."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from analyses.contract import Context
from analyses.tags.corrections import Correction, read_corrections
from analyses.tags.reference import Reference
from analyses.tags.spelling import BaseForm, key
from analyses.tags.taggings import Taggings
from kg.columns import UNBOUND, pull
from kg.errors import UsageError
from kg.store import Entry, Snapshot

# For each kind of input: the query, and its columns for user, resource and tag.
_SOURCES = {
    "tags": ("taggings", "user", "resource", "tag"),
    "documents": ("document-keywords", "document", "document", "keyword"),
}


@dataclass(frozen=True)
class Raw:
    taggings: Taggings
    spellings: list[str]  # of the tags, by code
    resources: pl.Series  # as RDF terms, by code


def pull_taggings(context: Context) -> Raw:
    query, *names = _SOURCES[context.input.kind]
    rows = context.pull(query)
    user, resource, tag = (rows[name] for name in names)
    used = resource.codes != UNBOUND
    if not used.any():
        raise UsageError(f"{context.input.name} has no tags or keywords.", "Load some that have.")
    users, resources, tags = (each.codes[used].astype(np.int64) for each in (user, resource, tag))
    return Raw(Taggings(users, resources, tags, len(tag.labels)), tag.labels, resource.terms)


def pull_spellings(snapshot: Snapshot, subject: Entry) -> list[str]:
    query, *_, tag = _SOURCES[subject.kind]
    return pull(snapshot, query, input=subject.name)[tag].labels


def pull_corrections(context: Context) -> list[Correction]:
    if not context.snapshot.catalogue.curation(context.input.name):
        return []
    return list(read_corrections(context.pull("tag-corrections")).values())


def pull_thesaurus(context: Context, name: str, base_form: BaseForm) -> Reference:
    parents = defaultdict(set)
    edges = context.pull("thesaurus-edges", input=name).frame()
    for concept, parent in edges.select("concept", "parent").drop_nulls().iter_rows():
        parents[concept].add(parent)
    as_written, by_lemma = defaultdict(set), defaultdict(set)
    labels = context.pull("thesaurus-labels", input=name).frame()
    for concept, label in labels.select("concept", "label").iter_rows():
        as_written[key(label)].add(concept)
        by_lemma[key(label, base_form)].add(concept)
    return Reference(name, {**by_lemma, **as_written}, dict(parents), base_form)
