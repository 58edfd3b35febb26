import os
from functools import partial

import pandas as pd
import pytest

from tests.datasets.packages import SHOP, write_wheel
from workbook.cli.main import main
from workbook.datasets.rebuilding import rebuild
from workbook.files import read_graph, read_tree

FIXED = SHOP | {
    "shop/__init__.py": "__version__ = '1.0.1'\n",
    "shop/cart.py": SHOP["shop/cart.py"].replace("return 1", "return 2"),
    "shop/db/sql/text.py": '"""Now documented."""\nQUOTE = "x"\n',
}
del FIXED["shop/db/query.py"]
PINS = """
[defects.shop]
train = ["1.0", "1.0.1"]
test = ["1.0", "1.0"]
leave_out = ["shop.__init__", "shop.tests"]
[systems.shop]
version = "1.0"
leave_out = ["shop.tests"]
[sha256]
"""


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """A folder of two pinned wheels, which is the only place where pip looks."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    hashes = [
        f'"shop=={version}" = "{write_wheel(folder, "shop", version, files)}"'
        for version, files in {"1.0": SHOP, "1.0.1": FIXED}.items()
    ]
    sources = tmp_path / "sources.toml"
    sources.write_text(PINS + "\n".join(hashes))
    monkeypatch.setattr("workbook.cli.rebuild.rebuild", partial(rebuild, sources=sources))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


def test_rebuild_measures_labels_and_extracts(wheels, tmp_path, capsys):
    data = tmp_path / "data"
    assert main(["rebuild", "--to", str(data)]) == 0
    output = capsys.readouterr()
    assert "Downloading: 100%" in output.err
    assert output.out.splitlines() == [str(file) for file in sorted(data.iterdir())]
    table = pd.read_csv(data / "defects.csv")
    train = table[table.part == "train"]
    assert dict(zip(train.module, train.defective, strict=True)) == {
        "shop.cart": 1,
        "shop.db.query": 1,
        "shop.db.sql.text": 0,
    }
    assert table[table.part == "test"].changes.tolist() == [0, 0, 0]
    assert len(read_graph(data / "shop-imports.rsf").edges) == 4
    assert read_tree(data / "shop-tree.rsf").paths["shop.db.query"] == ("shop.db",)


@pytest.mark.parametrize("fault", ["missing", "altered"])
def test_a_wheel_that_is_not_the_pinned_one_leaves_the_old_data(wheels, tmp_path, capsys, fault):
    (wheels / "shop-1.0.1-py3-none-any.whl").unlink()
    if fault == "altered":
        write_wheel(wheels, "shop", "1.0.1", SHOP)
    assert "pip could not download shop==1.0.1" in failed_rebuild(tmp_path / "data", capsys)


def test_a_failure_at_the_last_step_leaves_the_old_data(wheels, tmp_path, capsys):
    sources = tmp_path / "sources.toml"
    sources.write_text(sources.read_text().replace('version = "1.0"', 'version = "2.0"'))
    assert "no shop 2.0" in failed_rebuild(tmp_path / "data", capsys)


def failed_rebuild(data, capsys):
    data.mkdir()
    (data / "defects.csv").write_text("old")
    assert main(["rebuild", "--to", str(data)]) == 1
    assert {file.name: file.read_text() for file in data.iterdir()} == {"defects.csv": "old"}
    return capsys.readouterr().err.splitlines()[-1]
