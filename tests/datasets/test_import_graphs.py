import sys
from importlib.machinery import PathFinder

import pytest

from tests.datasets.packages import SHOP, write_files
from workbook.datasets import system_of_package
from workbook.datasets.import_graphs import extract_system
from workbook.errors import InputError


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    write_files(tmp_path, SHOP | {"lonely.py": ""})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)


def test_a_package_is_read_without_running_it_or_leaving_files(tmp_path):
    before = set(tmp_path.rglob("*"))
    shop = system_of_package("shop")
    assert shop.tree.paths == {
        "shop.__init__": (),
        "shop.cart": (),
        "shop.db.__init__": ("shop.db",),
        "shop.db.query": ("shop.db",),
        "shop.db.sql.__init__": ("shop.db", "shop.db.sql"),
        "shop.db.sql.text": ("shop.db", "shop.db.sql"),
    }
    assert shop.graph.edges == (
        ("shop.cart", "shop.db.query", 1),
        ("shop.cart", "shop.db.sql.text", 1),
        ("shop.db.query", "shop.__init__", 1),
        ("shop.db.query", "shop.db.sql.text", 1),
    )
    assert set(shop.graph.nodes) == set(shop.tree.entities)
    assert "shop" not in sys.modules
    assert set(tmp_path.rglob("*")) == before


def test_a_subpackage_is_its_own_root():
    db = system_of_package("shop.db")
    assert db.tree.paths["shop.db.query"] == ()
    assert db.graph.edges == (("shop.db.query", "shop.db.sql.text", 1),)


def test_what_is_left_out_can_be_chosen():
    assert "shop.tests.test_cart" in system_of_package("shop", leave_out=()).tree.entities
    assert len(system_of_package("shop", leave_out="shop.db").tree) == 4


def test_a_namespace_package_has_no_module_of_its_own(tmp_path):
    write_files(tmp_path, {"acme/tool/__init__.py": "from . import a", "acme/tool/a.py": ""})
    assert set(system_of_package("acme").tree.entities) == {"acme.tool.__init__", "acme.tool.a"}


def test_another_copy_of_an_imported_package_is_the_one_read(tmp_path):
    write_files(tmp_path / "other", {"pytest/__init__.py": "", "pytest/only.py": "import pytest"})
    spec = PathFinder.find_spec("pytest", [str(tmp_path / "other")])
    assert extract_system("pytest", spec, ()).graph.edges == (
        ("pytest.only", "pytest.__init__", 1),
    )
    assert sys.modules["pytest"] is pytest


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("scikit-learn", "the name that you would import"),
        ("", "No package called ''"),
        ("no_such_package", "is installed"),
        ("lonely", "single module"),
        ("sys", "single module"),
        ("shop.cart", "not a package"),
        ("shop.missing", "not a package"),
    ],
)
def test_what_is_no_package_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        system_of_package(name)


@pytest.mark.parametrize("source", [b"def broken(:", b"x = '\xff'"])
def test_unreadable_source_is_named(tmp_path, source):
    write_files(tmp_path, {"shop/odd.py": source})
    with pytest.raises(InputError, match=r"odd\.py"):
        system_of_package("shop")
