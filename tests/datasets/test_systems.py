import pytest

from workbook.datasets import system
from workbook.errors import InputError


@pytest.mark.parametrize(
    ("name", "importer", "imported"),
    [
        ("django", "django.db.models.query", "django.db.models.sql.__init__"),
        ("pandas", "pandas.core.frame", "pandas.core.series"),
    ],
)
def test_a_shipped_system_is_a_deep_tree_and_a_graph_of_the_same_modules(name, importer, imported):
    shipped = system(name)
    assert 200 < len(shipped.tree) < 500
    assert shipped.tree.depth >= 3
    assert set(shipped.graph.nodes) == set(shipped.tree.entities)
    assert (importer, imported, 1) in shipped.graph.edges
    assert shipped.tree.paths[f"{name}.__init__"] == ()
    assert shipped.tree.paths[importer][-1] == importer.rpartition(".")[0]
    assert f"{len(shipped.tree)} modules" in repr(shipped)


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(InputError, match="choose django or pandas"):
        system("flask")
