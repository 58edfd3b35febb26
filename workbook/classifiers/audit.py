"""From the rounded figures of a paper back to the matrices that could have given them."""

import re
from fractions import Fraction

import numpy as np

from workbook.classifiers.arithmetic import Score, whole
from workbook.classifiers.matrix import MAX_SWEEP, ConfusionMatrix
from workbook.errors import InputError

MAX_ITEMS = 10**9


def fitting_matrices(
    *, precision: str | float, recall: str | float, prevalence: str | float, n: int
) -> ConfusionMatrix:
    """A sweep of all the matrices of `n` items that round to the reported figures. It may be empty.

    Give each figure as printed: "0.80" and "80%" mean 0.795 to 0.805, but "0.8", like the number
    0.80, means 0.75 to 0.85. Both ends count, as papers round halves either way. A bare "1" or "0"
    is read to one decimal.
    """
    n = whole("n", n)
    if not 1 <= n <= MAX_ITEMS:
        raise InputError(f"n must be from 1 to {MAX_ITEMS:,}, not {n:,}.")
    least_ppv, most_ppv = unrounded("Precision", precision)
    least_tpr, most_tpr = unrounded("Recall", recall)
    least_rho, most_rho = unrounded("Prevalence", prevalence)

    # Prevalence bounds AP, recall then bounds TP, and precision then bounds EP.
    _, ap = _between(np.array([max(1, _ceiling(least_rho, n))]), _floor(most_rho, n))
    source, tp = _between(_ceiling(least_tpr, ap), _floor(most_tpr, ap))
    ap = ap[source]
    most_ep = tp + n - ap
    if least_ppv:
        most_ep = np.minimum(most_ep, _floor(1 / least_ppv, tp))
    source, ep = _between(np.maximum(1, _ceiling(1 / most_ppv, tp)), most_ep)
    ap, tp = ap[source], tp[source]
    return ConfusionMatrix(tp=tp, fp=ep - tp, fn=ap - tp, tn=n - ap - ep + tp)


def unrounded(name: str, figure: str | float) -> tuple[Fraction, Fraction]:
    """The lowest and highest share that is printed as `figure`."""
    text = str(figure).strip().replace(",", ".")
    if match := re.fullmatch(r"(?=\.?\d)(\d{0,3})(?:\.(\d{1,6}))? ?(%?)", text):
        units, decimals, percent = match.groups("")
        places = len(decimals) + (2 if percent else 0)
        value = Fraction(int(units + decimals), 10**places)
        half = Fraction(1, 2 * 10 ** max(places, 1))
        if value <= 1:
            return max(value - half, Fraction(0)), min(value + half, Fraction(1))
    raise InputError(
        f"{name} must be a share as a paper prints it, such as 0.80 or 80%, "
        f"with six decimals at most, not {figure!r:.40}."
    )


def _floor(share: Fraction, counts: Score) -> Score:
    return share.numerator * counts // share.denominator


def _ceiling(share: Fraction, counts: Score) -> Score:
    return -_floor(-share, counts)


def _between(lows: Score, highs: Score) -> tuple[Score, Score]:
    """All whole numbers from each low to its high: which range each is from, and the numbers."""
    sizes = np.maximum(highs - lows + 1, 0)
    if sizes.sum() > MAX_SWEEP:
        raise InputError(
            f"These figures leave more than {MAX_SWEEP:,} matrices to try: "
            "give more decimals, or a smaller n."
        )
    source = np.repeat(np.arange(len(sizes)), sizes)
    starts = sizes.cumsum() - sizes
    return source, (lows - starts)[source] + np.arange(len(source))
