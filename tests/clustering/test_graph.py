import pytest

from tests.clustering.cases import graph
from workbook.clustering import Graph
from workbook.errors import InputError


def test_repeats_add_and_self_loops_go():
    result = Graph.from_edges([("b", "a"), ("a", "b", 2), ("c", "c"), ("a", "b", 0.5)], ["z"])
    assert result.edges == (("a", "b", 2.5), ("b", "a", 1))
    assert set(result.nodes) == set("abcz")
    assert repr(result) == "Graph of 4 nodes and 2 edges\n  a → b (2.5)\n  b → a"


def test_equal_whatever_the_order():
    assert {graph("ab bc ab"), Graph.from_lists(["b", "a"], ["c", "b"], [1, 2])} == {
        graph("bc ab", ab=2)
    }
    assert graph("ab") != graph("ba")
    assert graph("").edges == ()


@pytest.mark.parametrize(
    ("edge", "message"),
    [
        ("ab", "An edge is"),
        (("a",), "An edge is"),
        (("a", None), "missing end"),
        (("a", "b", "heavy"), "must be a number"),
        (("a", "b", -1), "'a' to 'b' weighs -1"),
        (("a", "b", float("inf")), "finite"),
    ],
)
def test_bad_edges(edge, message):
    with pytest.raises(InputError, match=message):
        Graph.from_edges([edge])
