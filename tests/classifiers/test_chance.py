import math

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.stats import hypergeom, norm

from tests.classifiers.examples import cm, matrices
from workbook.classifiers import (
    METRICS,
    chance_distribution,
    chance_p_value,
    f1,
    flag_all,
    flag_none,
    random_matrix,
)
from workbook.errors import InputError

FIFTH = cm(1, 1, 1, 7)


def test_the_table_of_random_values():
    expected = {"accuracy": 0.68, "g_mean": 0.4, "g_measure": 0.32, "f1": 0.2, "J": 0, "MK": 0}
    expected |= {"mcc": 0, "recall": 0.2, "precision": 0.2, "npv": 0.8, "BA": 0.5, "PT": 0.5}
    assert {key: METRICS[key](random_matrix(FIFTH)) for key in expected} == approx(expected)


def test_other_rates_and_the_trivial_policies():
    assert random_matrix(FIFTH, 0.5) == cm(1, 4, 1, 4)
    assert flag_all(FIFTH) == cm(2, 8, 0, 0)
    assert flag_none(FIFTH) == cm(0, 0, 2, 8)
    assert f1(flag_all(FIFTH)) == approx(2 * 0.2 / 1.2)
    assert random_matrix(cm(0, 0, 0, 0)).n == 0
    with pytest.raises(InputError, match="rate"):
        random_matrix(FIFTH, 1.5)


def test_the_expected_metric_is_not_the_metric_of_the_expected_matrix():
    assert chance_distribution(random_matrix(FIFTH)).expected("g_mean") == approx(
        0.257400, abs=1e-6
    )
    assert chance_distribution(FIFTH, flagged=5).expected("recall") == approx(0.5)
    assert math.isnan(chance_distribution(FIFTH, flagged=0).expected("precision"))


def test_spread():
    chance = chance_distribution(cm(30, 70, 170, 730))
    low, high = hypergeom(1000, 200, 100).interval(0.95)
    assert chance.spread("precision") == approx((low / 100, high / 100))
    assert chance.spread("fdr") == approx((1 - high / 100, 1 - low / 100))
    assert chance_distribution(FIFTH).spread("recall", level=1) == (0, 1)


def test_worked_p_value_alone_and_in_a_sweep():
    assert chance_p_value(cm(6, 55, 3, 57)) == approx(0.253726, abs=1e-6)
    assert chance_p_value(cm([6, 0], 55, 3, 57)) == approx([0.253726, 1], abs=1e-6)


@given(matrices.filter(lambda m: m.n))
def test_p_values_are_scipy_s(m):
    assert chance_p_value(m) == approx(
        hypergeom.sf(m.tp - 1, m.n, m.ap, m.ep), rel=1e-9, abs=1e-300
    )


def test_p_values_of_huge_matrices():
    k, excess = 10**8, 10**4  # two standard deviations
    p = chance_p_value(cm(k + excess, k - excess, k - excess, k + excess))
    assert p == approx(norm.sf(2), rel=1e-3)
    assert chance_p_value(cm(k, 1, 1, k)) == 0
    assert chance_p_value(cm(1, k, k, 1)) == 1
    with pytest.raises(InputError, match="too many"):
        chance_p_value(cm(*[10**14] * 4))


def test_a_draw_needs_whole_numbers():
    with pytest.raises(InputError, match="whole number"):
        chance_p_value(cm(1, 1.5, 1, 1))
    with pytest.raises(InputError, match="whole number"):
        chance_p_value(cm(0.5, 1.5, 1.5, 0.5))
    with pytest.raises(InputError, match="cannot be drawn"):
        chance_distribution(FIFTH, flagged=11)
    assert np.sum(chance_distribution(cm(1.0, 1.0, 1.0, 7.0)).probabilities) == approx(1)
