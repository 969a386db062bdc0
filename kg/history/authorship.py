"""What each commit did itself, as opposed to what it inherited or merged in."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from kg.errors import InputError, LimitError
from kg.history.diff import Snapshot, edits_between, three_way_merge
from kg.history.repository import Commit, Repository
from kg.history.revisions import Revision
from kg.history.snapshots import SnapshotReader
from kg.history.statements import statements_in
from kg.models.changes import Edit

_SNAPSHOTS_KEPT = 100


class Authorship:
    """`faults` gathers, by blob, why a version of the file could not be read."""

    def __init__(
        self, repository: Repository, revisions: Mapping[str, Revision], file: Path
    ) -> None:
        self.faults: dict[str, str] = {}
        self._repository = repository
        self._revisions = revisions
        self._shallow = repository.shallow_commits()
        self._reader = SnapshotReader(file, statements_in)
        self._parse = lru_cache(_SNAPSHOTS_KEPT)(self._parse_anew)
        self._merged = lru_cache(_SNAPSHOTS_KEPT)(self._merge_anew)
        self._own_edits = cache(self._diff_anew)
        self._copies: defaultdict[object, list[str]] = defaultdict(list)
        for revision in revisions.values():
            if revision.touched:
                self._copies[_identity(revision.commit)].append(revision.commit.sha)

    def edits(self, revision: Revision) -> list[Edit]:
        """The edits to credit to the commit's author: those of a cherry-pick count once."""
        if not revision.touched:
            return []
        sha, copies = revision.commit.sha, self._copies[_identity(revision.commit)]
        edits = self._own_edits(sha)
        for earlier in copies[: copies.index(sha)]:
            credited = set(self._own_edits(earlier)).intersection(edits)
            if credited and not self._is_ancestor(earlier, sha):
                edits = [edit for edit in edits if edit not in credited]
        return edits

    def _diff_anew(self, commit: str) -> list[Edit]:
        revision = self._revisions[commit]
        after = self._snapshot(revision)
        if after is None or self._is_cut_off(revision.commit):
            return []
        return edits_between(self._merged(revision.commit.parents), after)

    def _is_cut_off(self, commit: Commit) -> bool:
        """Whether a shallow clone lacks what the commit must be compared with."""
        if self._shallow and len(commit.parents) > 1:
            return not self._repository.merge_bases(commit.parents[0], commit.parents[1:])
        return commit.sha in self._shallow

    def _merge_anew(self, commits: tuple[str, ...]) -> Snapshot:
        """What merging the commits would give if nobody had to resolve anything."""
        merged = self._state(commits[0]) if commits else frozenset()
        for position, other in enumerate(commits[1:], 1):
            theirs = self._state(other)
            if theirs != merged:
                bases = self._repository.merge_bases(other, commits[:position])
                merged = three_way_merge(self._merged(tuple(bases)), merged, theirs)
        return merged

    def _state(self, commit: str) -> Snapshot:
        """The ontology as of a commit. A broken or deleted file counts as left unchanged."""
        while revision := self._revisions.get(commit):
            if (snapshot := self._snapshot(revision)) is not None:
                return snapshot
            if len(revision.commit.parents) != 1:
                return self._merged(revision.commit.parents)
            commit = revision.commit.parents[0]
        return frozenset()

    def _snapshot(self, revision: Revision) -> Snapshot | None:
        if revision.blob is None or revision.blob in self.faults:
            return None
        return self._parse(revision.blob)

    def _parse_anew(self, blob: str) -> Snapshot | None:
        content = self._repository.read(blob)
        try:
            return self._reader.read(content)
        except (InputError, LimitError) as error:
            self.faults[blob] = error.problem
            return None

    def _is_ancestor(self, commit: str, of: str) -> bool:
        return commit in self._repository.merge_bases(commit, [of])


def _identity(commit: Commit) -> object:
    """What a cherry-pick or a rebase keeps of a commit."""
    return commit.author, commit.time, commit.subject
