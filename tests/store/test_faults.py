"""A writer is really killed, and a disk really fills."""

import random
import subprocess
import sys
import textwrap
import time

import pytest

from kg.store import reading, writing
from kg.vocabulary import RDFS

# Two entries and an attachment, which must always agree. The long IRIs force a bulk load.
WRITER = """
import sys
from pyoxigraph import NamedNode
from kg.store import Entry, writing
from kg.triples import Triples
from kg.vocabulary import RDFS

def write(store, version, size):
    with writing(store) as writer:
        for name, count in (("large", size), ("small", 10)):
            triples = Triples()
            for number in range(count):
                triples.add(NamedNode(f"urn:{version}:{number:0200}"), RDFS.label, str(version))
            entry = Entry(name=name, kind="table", digest=str(version))
            writer.put(entry, triples, attachments={"version": b"%d" % version})
"""


def version_in(store, size):
    """The one version that the store holds, whole."""
    with reading(store) as snapshot:
        found = [
            quad.object.value
            for quad in snapshot.oxigraph.quads_for_pattern(None, RDFS.label, None)
        ]
        version = found[0]
        assert found == [version] * (size + 10)
        assert {entry.digest for entry in snapshot.catalogue} == {version}
        assert snapshot.attachment("large", "version") == version.encode()
        return int(version)


def test_a_killed_writer_leaves_the_old_state_or_the_new(store):
    forever = WRITER + textwrap.dedent("""
        for version in range(int(sys.argv[2]), 10**9):
            write(sys.argv[1], version, 2500)
            print(version, flush=True)
    """)
    moments, leftovers = random.Random(0), 0
    for attempt in range(10):
        command = [sys.executable, "-c", forever, store, str(attempt * 1000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            writer.stdout.readline()
            started = time.monotonic()
            second = writer.stdout.readline()
            time.sleep(moments.random() * (time.monotonic() - started))  # within the third write
            writer.kill()
            acknowledged = int([second, *writer.stdout][-1])
        assert version_in(store, 2500) in (acknowledged, acknowledged + 1)
        leftovers += len(list(store.glob("generations/*"))) > 1
    assert leftovers, "no kill interrupted a write"
    with writing(store):
        pass
    assert len(list(store.glob("generations/*"))) == 1


def test_a_full_disk_leaves_the_old_state(tmp_path):
    private_mounts = ["unshare", "--map-root-user", "--mount"]
    if sys.platform != "linux" or subprocess.run([*private_mounts, "true"]).returncode:
        pytest.skip("cannot mount a small disk here")
    script = WRITER + textwrap.dedent("""
        import shutil, subprocess
        from pathlib import Path
        from kg.errors import StoreError
        from tests.store.test_faults import version_in

        disk = Path(sys.argv[1])
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "none", disk], check=True)
        store, current = disk / "store", 0
        write(store, 0, 3000)
        for version, kilobytes in enumerate([0, 8, 100, 200, 300, 450, 600, 800, 1100, 8000], 1):
            (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - kilobytes * 1024))
            try:
                write(store, version, 3000)
                current = version
                print("written")
            except StoreError as error:
                print("refused" if "No space left" in str(error) else error)
            assert version_in(store, 3000) == current
            assert len(list(store.glob("generations/*"))) == 1
            (disk / "filler").unlink()
    """)
    command = [*private_mounts, sys.executable, "-c", script, tmp_path]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert set(finished.stdout.splitlines()) == {"refused", "written"}
