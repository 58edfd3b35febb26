import math
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics as peer

from tests.classifiers.examples import cm
from workbook.classifiers import matrix_at, roc_auc, threshold_sweep
from workbook.errors import InputError

rows = st.lists(st.tuples(st.booleans(), st.integers(-4, 4) | st.floats(-9, 9)), min_size=2)
both_classes = rows.filter(lambda r: len({real for real, _ in r}) == 2)


def test_worked_areas():
    for order in permutations([(1, 2), (0, 1), (1, 1), (0, 0)]):
        assert roc_auc(*zip(*order, strict=True)) == 7 / 8
    assert roc_auc([0, 1, 0, 1], [1e-12, 2e-12, 3e-12, 4e-12]) == 3 / 4
    assert roc_auc(["buggy", "buggy", "clean"], [0.9, 0.8, 0.1]) == 1
    assert roc_auc(["cat", "dog"], [1, 2], positive="cat") == 0
    assert roc_auc([0, 1], [2**60, 2**60 + 1]) == 1
    assert math.isnan(roc_auc([1, 1], [1, 2]))


@given(both_classes)
def test_curves_are_scikit_learn_s(rows):
    actual, scores = zip(*rows, strict=True)
    sweep = threshold_sweep(actual, scores)
    fpr, tpr, thresholds = peer.roc_curve(actual, scores, drop_intermediate=False)
    assert np.allclose(sweep.roc, (fpr, tpr)) and np.array_equal(sweep.thresholds, thresholds)
    assert roc_auc(actual, scores) == approx(peer.roc_auc_score(actual, scores))
    assert sweep.average_precision == approx(peer.average_precision_score(actual, scores))


@given(rows, st.integers(-10, 10) | st.just(math.inf))
def test_a_sweep_holds_the_matrix_at_any_threshold(rows, threshold):
    actual, scores = zip(*rows, strict=True)
    assert threshold_sweep(actual, scores).at(threshold) == matrix_at(actual, scores, threshold)


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_score_equal_to_the_threshold_is_flagged(dtype):
    scores = np.array([0.7, 0.1], dtype)
    assert (
        matrix_at([1, 0], scores, 0.7) == threshold_sweep([1, 0], scores).at(0.7) == cm(1, 0, 0, 1)
    )


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([1, math.nan], "Item 2 of scores"),
        ([None, 1], "Item 1 of scores"),
        (["high", "low"], "numbers"),
        ([[0.1, 0.9], [0.8, 0.2]], "one column"),
        ([1], "scores has 1"),
    ],
)
def test_bad_scores(scores, message):
    with pytest.raises(InputError, match=message):
        roc_auc([0, 1], scores)


def test_bad_threshold():
    with pytest.raises(InputError, match="threshold"):
        matrix_at([0, 1], [1, 2], math.nan)


@pytest.mark.parametrize("threshold", [0.7, np.float64(0.7), np.float32(0.7)])
def test_a_float32_score_reaches_the_threshold_that_it_prints_as(threshold):
    scores = np.float32([0.7, 0.1])
    assert matrix_at([1, 0], scores, threshold).tp == 1
    assert threshold_sweep([1, 0], scores).at(threshold).tp == 1


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (pd.Series([0.9, 0.1]).sort_values(), "indexes of actual and scores differ"),
        (np.ma.array([0.9, 0.1], mask=[0, 1]), "Item 2 of scores is missing"),
        (np.array(["NaT", "2020"], dtype="datetime64[D]"), "column of numbers"),
    ],
)
def test_scores_that_would_give_a_wrong_area(scores, message):
    with pytest.raises(InputError, match=message):
        roc_auc(pd.Series([1, 0]), scores)


def test_a_test_set_pairs_by_position_with_a_fresh_series():
    actual = pd.Series([1, 0], index=[7, 3])
    assert roc_auc(actual, pd.Series([0.9, 0.1])) == 1
    with pytest.raises(InputError, match="indexes"):
        roc_auc(actual, pd.Series([0.9, 0.1], index=[7, 4]))
