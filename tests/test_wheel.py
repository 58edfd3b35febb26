"""What a student gets from a built wheel, outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from workbook.chapters import NOTEBOOKS

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_it_holds_the_chapters_and_student_versions_and_no_solutions(unpacked):
    shipped = sorted((unpacked / "workbook" / "notebooks").rglob("*.ipynb"))
    expected = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]
    assert [path.name for path in shipped] == [path.name for path in sorted(expected)]
    for path in shipped:
        assert "### BEGIN" not in path.read_text("utf-8")


def test_it_holds_every_file_of_the_package(unpacked):
    for path in (ROOT / "workbook").rglob("*.*"):
        assert path.suffix == ".pyc" or (unpacked / path.relative_to(ROOT)).exists()


def test_it_finds_its_own_notebooks(unpacked, tmp_path):
    code = "from workbook.chapters import IN_CLONE, chapter; print(IN_CLONE, chapter(0))"
    environment = os.environ | {"PYTHONPATH": str(unpacked)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert printed.decode().startswith(f"False {unpacked}")
