import pytest

from workbook.clustering import Graph
from workbook.exercises import check


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("f e | a b | c d", "B itself"),
        ("a b c d | e f", "b–c is intra in A, but inter in B"),
        ("a | b | c d | e f", "a–b is inter in A, but intra in B"),
        ("a b | c d", "each of the entities"),
    ],
)
def test_a_decomposition_that_does_not_fool_edgesim_fails(answer, complaint):
    assert complaint in check("08.4", answer).message


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ([], "2.00 for X and 3.00 for Y"),
        ([("f", "h")], "3.00 for X and 3.00 for Y"),
        ([("f", "z")], "no entity 'z'"),
        ([("f", "h", -1)], "not negative"),
        (["fh"], "An edge is"),
    ],
)
def test_a_graph_that_does_not_reverse_the_ranking_fails(answer, complaint):
    assert complaint in check("08.5", answer).message


def test_another_graph_passes():
    assert check("08.5", Graph.from_edges([("f", "a"), ("g", "b", 3), ("c", "a"), ("c", "j")]))
