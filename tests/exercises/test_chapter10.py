import pytest

from workbook.clustering import Decomposition
from workbook.exercises import check


def test_another_construction_passes():
    a = Decomposition.from_labels([0, 1] * 20)
    b = Decomposition.from_labels([0] * 38 + [1] * 2)
    assert check("10.4", (a, b)).status == "right"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (("a b c d e f g h", "a b c d e f g | h"), "at least two clusters"),
        (("a c | b d", "a b | c d"), "MoJoFM is 0.0"),
        (("a | b", "a | b"), "are the same"),
        (("a b c d e | f g h i j", "a b c d | e f g h i j"), "ARI is 0.597"),
    ],
)
def test_wrong_constructions_are_named(answer, message):
    feedback = check("10.4", answer)
    assert feedback.status == "wrong" and message in feedback.message


@pytest.mark.parametrize(
    ("key", "answer"),
    [("10.1", {"first": 0.33, "second": 0.47}), ("10.2", 79.3), ("10.5", {"k": 24, "ari": 0.13})],
)
def test_the_figures_in_the_explanations_are_right(key, answer):
    assert check(key, answer).status == "right"
