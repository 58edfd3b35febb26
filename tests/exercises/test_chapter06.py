import pytest

from workbook.clustering import Decomposition
from workbook.exercises import check


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (("a b | c", "a b | c"), "TP is 1"),
        (("a | b | c", "a b c"), "precision is undefined"),
        (("a b c", "a | b | c"), "recall is undefined"),
        (("a c | b d", "a b | c d"), "recall rate is 0.000"),
        (("a b", "a | c"), "same entities"),
        (("a | a", "a"), "one cluster only"),
        ("a | b", "A and then B"),
    ],
)
def test_a_pair_without_the_property_fails(answer, complaint):
    assert complaint in check("06.4", answer).message


def test_another_construction_passes():
    assert check("06.4", [Decomposition.parse("p q r | s | t | u"), "p | q | r | s t u"])
