"""Grading a class of 30, of whom one wrote an endless loop and one crashed the kernel.

For another size of class: python -m tests.benchmarks.bench_grading SIZE
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from tests.benchmarks.timing import Row, milliseconds
from tests.homework import classroom


def workbook(home, *words):
    command = [sys.executable, "-m", "workbook", *words]
    subprocess.run(command, cwd=home, check=True, stdout=subprocess.DEVNULL)


def rows(size=30):
    for source in classroom.ASSIGNMENTS:
        right = classroom.solutions(source)
        first = next(iter(right))
        answers = [right | {first: "while True: pass"}, right | {first: "import os; os._exit(1)"}]
        answers += [right] * (size - 2)
        with TemporaryDirectory() as scratch:
            home = Path(scratch)
            folder = home / "course" / source.stem
            workbook(home, "release", source.stem)
            (home / "in").mkdir()
            for number, each in enumerate(answers):
                notebook = classroom.filled_in(folder / source.name, f"{number:03}", each)
                nbformat.write(notebook, home / "in" / f"{number:03}.ipynb")
            seconds = milliseconds(partial(workbook, home, "grade", source.stem, "in")) / 1000
            totals = [float(row["total"]) for row in classroom.sheet(folder / "grades.csv")]
        assert 0 < totals[0] == totals[1] < min(totals[2:]) == max(totals[2:]), totals
        work = f"Grade {size} submissions of {source.stem}"
        yield Row(work, seconds, "ten seconds each", 10 * size, within=1, unit="s")


if __name__ == "__main__":
    for row in rows(int(sys.argv[1])):
        print(row, flush=True)
