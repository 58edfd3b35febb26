from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from tests.classifiers.examples import CM1, CM2, cm
from workbook.classifiers import METRICS, all_matrices, conflict, conflict_rate, f1, mcc, mcc_range
from workbook.errors import InputError


def test_the_conflicts_of_the_lecture():
    assert conflict("precision", "recall", CM1, CM2) is True
    assert conflict("f1", "phi", CM1, CM2) is True
    assert conflict("recall", "fnr", CM1, CM2) is False
    assert conflict("precision", "recall", CM1, cm(0, 0, 100, 100)) is False


def test_all_matrices_are_indexed_by_tp_and_fp():
    every = all_matrices(ap=3, an=5)
    assert every.shape == (4, 6)
    assert every[2, 1] == cm(2, 1, 1, 4)
    with pytest.raises(InputError, match="smaller data set"):
        all_matrices(ap=10**6, an=10**6)


@pytest.mark.parametrize("first", METRICS)
@pytest.mark.parametrize("second", ["f1", "mcc", "fpr", "dor"])
def test_the_rate_is_that_of_trying_every_pair(first, second):
    every = all_matrices(ap=4, an=7)
    defined = every[~np.isnan(METRICS[first](every)) & ~np.isnan(METRICS[second](every))]
    i, j = np.triu_indices(defined.shape[0], 1)
    assert (
        conflict_rate(first, second, every)
        == conflict(first, second, defined[i], defined[j]).mean()
    )


def test_the_rate_agrees_with_exact_fractions():
    cells = [(tp, fp) for tp in range(11) for fp in range(21)]
    exact = [
        (Fraction(tp, 10) - Fraction(fp, 20), Fraction(2 * tp, tp + fp + 10)) for tp, fp in cells
    ]
    clashes = [(a[0] - b[0]) * (a[1] - b[1]) < 0 for a, b in combinations(exact, 2)]
    assert conflict_rate("J", "f1", all_matrices(ap=10, an=20)) == approx(np.mean(clashes))


def test_the_rate_with_next_to_no_pairs():
    assert np.isnan(conflict_rate("recall", "f1", all_matrices(ap=0, an=3)))
    assert conflict_rate("f1", "mcc", cm([80, 88], [20, 30], [20, 12], [80, 70])) == 1


def test_worked_ranges_of_phi():
    assert mcc_range(0.4, 0.05) == approx((0.367, 0.490), abs=5e-4)
    assert mcc_range(0.4, 0.5) == approx((-0.577, 0.378), abs=5e-4)
    assert mcc_range(0, 0.3) == approx((-1, 0))
    assert mcc_range(1, 0.3) == approx((1, 1))
    assert np.isnan([mcc_range(0.4, 0), mcc_range(0.4, 1)]).all()


@pytest.mark.parametrize("ap", [20, 200, 360])
def test_the_range_of_phi_holds_every_matrix_and_is_tight(ap):
    every = all_matrices(ap=ap, an=400 - ap)
    every = every[~np.isnan(mcc(every))]
    low, high = mcc_range(f1(every), ap / 400)
    assert (low - 1e-7 <= mcc(every)).all() and (mcc(every) <= high + 1e-7).all()
    near = abs(f1(every) - 0.6) < 0.005
    assert (mcc(every)[near].min(), mcc(every)[near].max()) == approx(
        mcc_range(0.6, ap / 400), abs=0.02
    )
