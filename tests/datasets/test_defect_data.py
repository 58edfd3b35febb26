import tomllib

import pytest

from workbook.datasets import FEATURES, defects
from workbook.datasets.sources import DATA, SOURCES, is_left_out
from workbook.errors import InputError

PINS = tomllib.loads(SOURCES.read_text(encoding="utf-8"))


def test_the_table_is_complete_and_small():
    table = defects()
    assert list(table) == ["package", "series", "part", "module", *FEATURES, "changes", "defective"]
    assert set(table.package) == set(PINS["defects"])
    assert not table.isna().any(axis=None)
    assert not table.duplicated(["module", "series"]).any()
    assert (table.defective == (table.changes > 0)).all()
    assert (table["loc"] > 0).all()
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 1_000_000


@pytest.mark.parametrize("package", PINS["defects"])
@pytest.mark.parametrize("part", ["train", "test"])
def test_each_series_follows_its_pins_and_has_both_classes(package, part):
    table, pin = defects(package, part), PINS["defects"][package]
    (series,) = set(table.series)
    assert all(version.startswith(series) for version in pin[part])
    assert list(table.index) == list(range(len(table)))
    assert 20 <= table.defective.sum() < len(table) / 2
    assert not any(is_left_out(module, pin["leave_out"]) for module in table.module)


def test_changing_a_table_leaves_the_next_one_alone():
    table = defects("Django")
    table["defective"] = 0
    assert defects("django").defective.sum() == 47 + 32


def test_a_wrong_choice_lists_the_right_ones():
    with pytest.raises(InputError, match="no package 'flask': choose django, matplotlib"):
        defects("flask")
    with pytest.raises(InputError, match=r"no part '4\.2': choose train, test"):
        defects("django", "4.2")


def test_a_pattern_covers_what_is_below_it_and_no_longer_name():
    assert is_left_out("a.test", ["a.test"])
    assert is_left_out("a.b.test.c", ["*.test"])
    assert not is_left_out("a.testing", ["a.test"])
