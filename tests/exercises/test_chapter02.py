from itertools import combinations

import pytest

from workbook.classifiers import CELLS, ConfusionMatrix, all_matrices
from workbook.exercises import check


def matrix(*cells):
    return ConfusionMatrix(**dict(zip(CELLS, cells, strict=True)))


@pytest.mark.parametrize(
    ("key", "cells", "complaint"),
    [
        ("02.4", (88, 30, 12, 70), "CM2's conflict"),
        ("02.4", (80, 20, 20, 80), "φ is 0.600"),
        ("02.4", (90, 10, 10, 90), "F1 is 0.900"),
        ("02.4", (0, 0, 100, 100), "φ is undefined"),
        ("02.4", (66, 5, 34, 950), "AN = 955"),
        ("02.4", (66.5, 5, 33.5, 95), "whole numbers"),
        ("02.5", (50, 100, 50, 0), "F1 is 0.400"),
        ("02.5", (90, 10, 0, 0), "φ is undefined"),
        ("02.5", (90, 5, 5, 1), "φ is 0.114"),
    ],
)
def test_a_matrix_without_the_property_fails(key, cells, complaint):
    assert complaint in check(key, matrix(*cells)).message


@pytest.mark.parametrize(("key", "cells"), [("02.4", (70, 8, 30, 92)), ("02.5", (9, 1, 1, 0))])
def test_another_matrix_with_the_property_passes(key, cells):
    assert check(key, matrix(*cells))


def test_the_dominating_matrices_can_be_counted_one_by_one():
    m = all_matrices(ap=50, an=150)
    assert check("02.2", ((m.fp <= 10) & (m.fn <= 20) & (m.fp + m.fn < 30)).sum())


@pytest.mark.parametrize("beats", [float.__gt__, float.__ge__, float.__lt__, float.__le__])
def test_a_count_that_takes_a_tie_for_a_vote_fails(beats):
    def count(scores):
        return sum(beats(a[0], b[0]) != beats(a[1], b[1]) for a, b in combinations(scores, 2))

    assert not check("02.3", count)
