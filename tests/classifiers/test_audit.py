from fractions import Fraction
from itertools import product

import pytest

from workbook.classifiers import fitting_matrices
from workbook.errors import InputError


def fits(precision, recall, prevalence, n):
    found = fitting_matrices(precision=precision, recall=recall, prevalence=prevalence, n=n)
    return sorted(zip(*found.cells, strict=True))


def rounds_to(top, bottom, text):
    half = Fraction(1, 2 * 10 ** len(text.split(".")[1]))
    return bottom > 0 and abs(Fraction(top, bottom) - Fraction(text)) <= half


@pytest.mark.parametrize(
    "figures",
    [
        ("0.8", "0.5", "0.4"),
        ("0.0", "0.0", "0.1"),
        ("1.0", "1.0", "1.0"),
        ("0.13", "0.3", "0.17"),
        ("0.12", "0.3", "0.17"),
    ],
)
def test_the_matrices_are_those_found_by_trying_all(figures):
    n, (precision, recall, prevalence) = 24, figures
    expected = [
        (tp, fp, fn, n - tp - fp - fn)
        for tp, fp, fn in product(range(n + 1), repeat=3)
        if tp + fp + fn <= n
        and rounds_to(tp + fn, n, prevalence)
        and rounds_to(tp, tp + fn, recall)
        and rounds_to(tp, tp + fp, precision)
    ]
    assert expected and fits(*figures, n) == expected


def test_printed_decimals_matter():
    assert fits("0.80", "0.80", "0.500", 200) == [(80, 20, 20, 80)]
    assert fits("80%", " 0,80", ".500", 200) == [(80, 20, 20, 80)]
    assert len(fits("0.8", "0.8", "0.500", 200)) > 100
    assert fits(0.8, 0.8, 0.5, 200) == fits("0.8", "0.8", "0.5", 200)


def test_impossible_figures_fit_nothing():
    assert fits("0.30", "0.90", "0.60", 500) == []
    assert fits("0.50", "0.50", "0.25", 3) == []


def test_a_large_study_is_solved_or_refused():
    assert (160_000, 40_000, 40_000, 760_000) in fits("0.8000", "0.8000", "0.2000", 10**6)
    with pytest.raises(InputError, match="more decimals"):
        fits("0.8", "0.8", "0.2", 10**9)


@pytest.mark.parametrize("figure", ["", "high", "80", "-0.1", "1.01", "nan", "%", None])
def test_a_figure_must_be_a_share(figure):
    with pytest.raises(InputError, match="Precision must be a share"):
        fits(figure, "0.5", "0.5", 10)
