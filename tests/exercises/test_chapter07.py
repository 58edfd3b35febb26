import pytest

from workbook.clustering import Decomposition, mojo
from workbook.exercises import check


def test_the_distance_from_b_to_a_is_named():
    a, b = map(Decomposition.parse, ["a b | c d | e f g | h i", "a b c d e f | g h i"])
    assert "from B to A" in check("07.1", mojo(b, a)).message


@pytest.mark.parametrize(
    ("key", "answer", "complaint"),
    [
        ("07.4", ("a b c d e f g h", "a b c d | e f g h"), "wrong way round"),
        ("07.4", ("a b | c d", "a b c d"), "1 from A to B and 2 back"),
        ("07.4", ("a b | c", "a b"), "same entities"),
        ("07.4", ("a | a", "a"), "one cluster only"),
        ("07.4", (1, 4), "as text"),
        ("07.5", "a c f | b d g | e h i", "MoJoFM is 16.7"),
        ("07.5", "a c f | b d g | e h | i", "3 clusters, not 4"),
        ("07.5", "acf | bdg | eh | i", "spaces"),
    ],
)
def test_a_construction_without_the_property_fails(key, answer, complaint):
    assert complaint in check(key, answer).message


def test_other_constructions_pass():
    assert check("07.4", [Decomposition.parse("1 2 3 4 | 5 6 7 8 9 | x"), "1 2 3 4 5 6 7 8 9 | x"])
    assert check("07.5", "c f | d g | a b e h i")
