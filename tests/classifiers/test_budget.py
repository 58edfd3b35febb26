from itertools import permutations

import numpy as np
import pytest
from pytest import approx

from workbook.classifiers import effort_curve
from workbook.errors import InputError


def curve(rows, **options):
    effort, defects, scores = zip(*rows, strict=True)
    return effort_curve(effort=effort, defects=defects, scores=scores, **options)


def test_the_worked_budget_in_every_row_order():
    for rows in permutations([(10, 1, 0.6), (10, 0, 0.3), (20, 2, 0.5), (60, 1, 0.9)]):
        assert curve(rows).at(0.2) == approx(1 / 12)
        assert curve(rows, per_effort=True).at([0, 0.2, 1]) == approx([0, 1 / 4, 1])


def test_equal_scores_count_pro_rata():
    for rows in permutations([(10, 1, 5), (30, 0, 5), (60, 1, 1)]):
        assert curve(rows).at(0.1) == approx(1 / 8)


def test_free_modules_and_clean_code():
    assert curve([(0, 1, 0.1), (0, 0, 0), (5, 1, 0.9)], per_effort=True).at(0) == 0.5
    assert np.isnan(curve([(1, 0, 1), (2, 0, 2)]).at(0.5))


@pytest.mark.parametrize("row", [(-1, 1, 1), (1, -1, 1), (0, 1, 1), (1, 1, None)])
def test_bad_modules(row):
    with pytest.raises(InputError):
        curve([row])
