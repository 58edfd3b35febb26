from pathlib import Path

import pytest

from workbook.cli.terminal import Terminal
from workbook.clustering import Decomposition
from workbook.errors import InputError
from workbook.files import write_rsf


def test_it_shows_the_line_its_notices_and_its_result(capsys):
    terminal, before = Terminal(), Path.cwd()
    write_rsf(Decomposition.parse("a | b z"), terminal.folder / "my a.rsf")
    write_rsf(Decomposition.parse("a b"), terminal.folder / "b.rsf")
    terminal('mojo "my a.rsf" b.rsf')
    line, notice, result = capsys.readouterr().out.splitlines()
    assert (line, result) == ('$ mojo "my a.rsf" b.rsf', "1")
    assert "Left out 1 entity" in notice
    assert Path.cwd() == before


def test_it_runs_only_the_two_commands():
    with pytest.raises(InputError, match="mojo or ke"):
        Terminal()("unitrans a.rsf a.kos")
