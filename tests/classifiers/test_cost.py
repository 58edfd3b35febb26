import math

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from tests.classifiers.examples import CM1, CM2, cm, matrices
from workbook.classifiers import (
    break_even_ratio,
    cost_curve,
    misclassification_cost,
    normalised_cost,
    probability_cost,
    random_matrix,
    useful_range,
)
from workbook.errors import InputError


def test_cost():
    assert misclassification_cost(CM2, c_fp=1, c_fn=10) == 150
    assert misclassification_cost(CM2, c_fp=1, c_fn=10, c_tp=2) == 326
    assert misclassification_cost(CM2, c_fp=1, c_fn=[1, 2]).tolist() == [42, 54]
    assert misclassification_cost(cm([10**12], 10**12, 0, 0), c_fp=10**9, c_fn=1) == [1e21]


@pytest.mark.parametrize("cost", [-1, math.nan, math.inf, "3", None])
def test_bad_costs(cost):
    with pytest.raises(InputError, match="c_fn"):
        misclassification_cost(CM1, c_fp=1, c_fn=cost)


def test_break_even():
    assert break_even_ratio(CM1, CM2) == break_even_ratio(CM2, CM1) == 1.25
    assert math.isnan(break_even_ratio(CM1, cm(90, 10, 10, 90)))
    assert math.isnan(break_even_ratio(CM1, CM1))
    assert break_even_ratio(CM1, cm(80, 10, 20, 90)) == math.inf


def test_normalised_cost():
    costs = [normalised_cost(m, c_fp=1, c_fn=9) for m in (CM1, CM2, random_matrix(CM1))]
    assert costs == approx([0.1, 0.069, 0.25])


def test_useful_range():
    assert useful_range(CM1) == approx((0.2, 0.8))
    assert useful_range(CM2) == approx((15 / 59, 35 / 41))
    assert np.isnan(
        [useful_range(random_matrix(cm(1, 2, 3, 7))), useful_range(cm(1, 9, 9, 1))]
    ).all()


@given(matrices.filter(lambda m: m.ap and m.an))
def test_the_curve_is_the_cost_rescaled_and_dips_just_in_the_useful_range(m):
    x = probability_cost(m.prevalence, c_fp=math.e, c_fn=math.pi)
    cost = misclassification_cost(m, c_fp=math.e, c_fn=math.pi)
    assert cost_curve(m, x) == approx(cost / (m.ap * math.pi + m.an * math.e))
    low, high = useful_range(m)
    assert (cost_curve(m, x) < min(x, 1 - x) - 1e-12) == (low < x < high)
