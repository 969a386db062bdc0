"""Outside programs that some tests drive."""

import os
import shutil
import socket
import sys
from pathlib import Path

import pytest


def program(name):
    """The program's path. Without it a test is skipped, but in CI it fails."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    found = shutil.which(name, path=path)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]
