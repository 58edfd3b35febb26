"""`python -m tests.benchmarks [NAME...]` prints the `rows()` of each bench_NAME.py as Markdown."""

import sys
from importlib import import_module
from pathlib import Path

everything = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
for name in sys.argv[1:] or everything:
    print(f"\n### {name.capitalize()}\n")
    print("| Work | Workbook | Against | Ratio | Target |\n|---|---|---|---|---|")
    for row in import_module(f"tests.benchmarks.bench_{name}").rows():
        print(row, flush=True)
