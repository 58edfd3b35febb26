import nbformat
from nbformat import v4

from workbook.cli.main import main


def test_a_changed_result_is_shown_and_saved_only_when_accepted(tmp_path, capsys):
    path = tmp_path / "chapter.ipynb"
    stale = v4.new_output("stream", name="stdout", text="41\n")
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("print(42)", outputs=[stale])]), path)
    before = path.read_bytes()
    assert main(["refresh", str(path)]) == 1
    assert "-41\n+42" in capsys.readouterr().out
    assert path.read_bytes() == before
    assert main(["refresh", str(path), "--accept"]) == 0
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "42\n"


def test_a_failing_cell_leaves_the_notebook_as_it_was(tmp_path, capsys):
    path = tmp_path / "chapter.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("assert 1 == 2")]), path)
    before = path.read_bytes()
    assert main(["refresh", str(path), "--accept"]) == 1
    assert "was not saved" in capsys.readouterr().err
    assert path.read_bytes() == before
