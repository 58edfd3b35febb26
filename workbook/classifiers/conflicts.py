"""Where metrics disagree: about two classifiers, and over all that a data set allows."""

import math

import numpy as np
from numpy.typing import NDArray

from workbook.classifiers.arithmetic import Score, checked, order, plain, ratio, whole
from workbook.classifiers.matrix import MAX_SWEEP, ConfusionMatrix
from workbook.classifiers.metrics import METRICS
from workbook.classifiers.registry import Metric
from workbook.errors import InputError


def all_matrices(*, ap: int, an: int) -> ConfusionMatrix:
    """Every matrix that a data set allows, as a sweep indexed by `[tp, fp]`."""
    ap, an = whole("ap", ap), whole("an", an)
    if (ap + 1) * (an + 1) > MAX_SWEEP:
        raise InputError(
            f"AP = {ap:,} and AN = {an:,} allow more than {MAX_SWEEP:,} matrices: "
            "use a smaller data set of the same prevalence."
        )
    tp, fp = np.ogrid[: ap + 1, : an + 1]
    return ConfusionMatrix(tp=tp, fp=fp, fn=ap - tp, tn=an - fp)


def conflict(
    first: str | Metric, second: str | Metric, a: ConfusionMatrix, b: ConfusionMatrix
) -> Score:
    """Whether one metric prefers `a` and the other `b`. A tie or an undefined value is no vote."""
    return METRICS[first].prefers(a, b) * METRICS[second].prefers(a, b) < 0


def conflict_rate(first: str | Metric, second: str | Metric, matrices: ConfusionMatrix) -> float:
    """The share of all pairs of `matrices` about which two metrics conflict.

    Matrices for which either metric is undefined are left out. Pairs in conflict are Kendall's
    discordant pairs, so they are counted by sorting and never one by one.
    """
    from scipy.stats import kendalltau  # slow to import, and needed nowhere else

    metrics = METRICS[first], METRICS[second]
    values = np.array([np.ravel(metric(matrices)) for metric in metrics])
    defined = values[:, ~np.isnan(values).any(axis=0)]
    x, y = (metric.sign * _ranks(row) for metric, row in zip(metrics, defined, strict=True))
    pairs = math.comb(len(x), 2)
    tied_x, tied_y, tied_both = _tied_pairs(x), _tied_pairs(y), _tied_pairs(x + 1j * y)
    if pairs in (tied_x, tied_y):
        return 0.0 if pairs else math.nan
    agree_plus_conflict = pairs - tied_x - tied_y + tied_both
    tau = float(kendalltau(x, y, method="asymptotic" if len(x) > 2 else "exact").statistic)
    agree_minus_conflict = round(tau * math.sqrt((pairs - tied_x) * (pairs - tied_y)))
    return (agree_plus_conflict - agree_minus_conflict) / 2 / pairs


def _ranks(values: NDArray[np.float64]) -> NDArray[np.int64]:
    """Rising whole numbers, equal where the values tie."""
    distinct, position = np.unique(values, return_inverse=True)
    steps = order(distinct[1:], distinct[:-1]) > 0
    return np.cumulative_sum(steps, include_initial=True, dtype=np.int64)[position]


def _tied_pairs(values: Score) -> int:
    counts = np.unique_counts(values).counts
    return int(counts @ (counts - 1)) // 2


def mcc_range(f1: Score, prevalence: Score) -> tuple[Score, Score]:
    """The lowest and highest φ that go with this F1 and prevalence, over real-valued cells.

    With F1 and ρ fixed, one freedom is left: the share s that is flagged. Then TP/n is
    F1·(s + ρ)/2, and φ is extreme at either end of the range of s or where its slope is 0.
    """
    f, rho = checked("F1", f1, 1), checked("prevalence", prevalence, 1)
    no_fp = f * rho / (2 - f)
    no_fn, no_tn = ratio(rho * (2 - f), f), (2 - 2 * rho + f * rho) / (2 - f)
    most = np.fmin(no_fn, no_tn)
    level = ratio(f * rho, 2 * f * rho + f - 2 * rho)
    s = np.array([no_fp, most, np.fmax(no_fp, np.fmin(level, most))]).clip(0, 1)
    covariance = f * (s + rho) / 2 - s * rho
    # φ tends to 0 as s tends to 0 or 1.
    scaled = np.where((s > 0) & (s < 1), ratio(covariance, np.sqrt(s * (1 - s))), 0)
    spread = np.where((rho > 0) & (rho < 1), np.sqrt(rho * (1 - rho)), np.nan)
    phi = (scaled / spread).clip(-1, 1)
    return plain(phi.min(axis=0)), plain(phi.max(axis=0))
