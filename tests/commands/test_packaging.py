"""What is built and installed is the whole product."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.changelogs import log_of_paths

ROOT = Path(__file__).parents[2]
PACKAGES = ["ontomine", "server", "analyses", "kg", "queries"]


def test_the_wheel_has_every_file_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert set(wheel.namelist()) >= {
            str(path.relative_to(ROOT))
            for package in PACKAGES
            for path in (ROOT / package).rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }
    script = "import ontomine as o; o.load('log.csv'); print(o.markov().steps, o.__file__)"
    log_of_paths(tmp_path / "log.csv", ["ABA"])
    environment = {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert printed.decode().startswith(f"3 {tmp_path / 'site'}")
