"""Each file here that defines `run()`, yielding comparisons and figures, is a benchmark."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

names = sys.argv[1:] or [
    path.stem
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "\ndef run(" in path.read_text(encoding="utf-8")
]
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in names:
    print(f"\n{name}")
    for result in import_module(f"benchmarks.{name}").run():
        print(f"  {result}", flush=True)
