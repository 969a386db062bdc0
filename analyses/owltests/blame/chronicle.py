"""An ontology's main line, as what each commit added and removed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError, LimitError
from kg.history.repository import Commit, Repository
from kg.history.revisions import Revision, main_line, revisions_of
from kg.history.versions import Fact, Version, VersionReader
from kg.progress import task


@dataclass(frozen=True)
class Step:
    """From the last version that could be read, to that of `commit`."""

    commit: Commit
    added: frozenset[Fact]
    removed: frozenset[Fact]
    missing_imports: tuple[str, ...]
    lost_imports: tuple[str, ...]  # those of them that were not missing before
    skipped: tuple[str, ...]  # the commits in between, which cannot be read


class Chronicle:
    """`faults` says, by hash, why a commit of the main line could not be read."""

    def __init__(self, repository: Repository, file: Path) -> None:
        self._revisions: Mapping[str, Revision] = revisions_of(repository, repository.path_of(file))
        self._reader = VersionReader(repository, file)
        self._line = {each.commit.sha: each for each in main_line(self._revisions)}
        self.is_shallow = bool(repository.shallow_commits() & self._line.keys())
        self.faults: dict[str, str] = {}
        self.committed = Version(frozenset())
        self.steps = list(self._read())
        if not self.steps:
            raise InputError(
                f"{file}: no committed version can be read. {[*self.faults.values()][-1]}",
                "Mend the file and commit it.",
            )
        self.today = self.committed
        with suppress(InputError, LimitError):
            self.today = self._reader.in_work_tree(file.resolve())

    def origin(self, commit: Commit, fact: Fact, *, added: bool) -> Commit:
        """Who really added or removed it: of a merge, the commit on the branch that was merged."""
        found = commit
        while parent := self._parent_alike(found, fact, added):
            if parent.commit.sha in self._line:  # a branch that never had it removed nothing
                return commit
            found = parent.commit
        is_root = not any(parent in self._revisions for parent in found.parents)
        return commit if is_root and not added else found

    def _parent_alike(self, commit: Commit, fact: Fact, present: bool) -> Revision | None:
        is_on_line = commit.sha in self._line
        for sha in commit.parents[is_on_line:]:
            if revision := self._revisions.get(sha):
                version = self._reader.readable_at(revision)
                if version is None or (fact in version.facts) == present:
                    return revision
        return None

    def _read(self) -> Iterator[Step]:
        skipped: list[str] = []
        with task("Reading commits", len(self._line)) as progress:
            for sha, revision in reversed(self._line.items()):
                try:
                    version = self._reader.at(revision)
                except (InputError, LimitError) as error:
                    self.faults[sha] = error.problem
                    skipped.append(sha)
                else:
                    yield _step(revision.commit, self.committed, version, skipped)
                    self.committed, skipped = version, []
                progress.advance()


def _step(commit: Commit, before: Version, after: Version, skipped: list[str]) -> Step:
    missing = after.header.imports
    return Step(
        commit,
        added=frozenset(after.facts - before.facts),
        removed=frozenset(before.facts - after.facts),
        missing_imports=missing,
        lost_imports=tuple(iri for iri in missing if iri not in before.header.imports),
        skipped=tuple(skipped),
    )
