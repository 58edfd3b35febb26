import math

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, pair_confusion_matrix

from tests.clustering.cases import flat
from workbook.clustering import Decomposition, ari, pair_matrix, pair_precision, pair_recall


def test_the_lecture_example():
    a, b = flat("abcde|fghij"), flat("abcd|efghij")
    assert pair_matrix(a, b).cells == (16, 4, 5, 20)
    assert (pair_precision(a, b), pair_recall(a, b)) == (16 / 20, 16 / 21)


@pytest.mark.parametrize(("n", "k"), [(30, 4), (500, 200), (200_000, 2)])
def test_scikit_learn_agrees(n, k):
    x, y = np.random.default_rng(n).integers(k, size=(2, n))
    y[::2] = x[::2]
    a, b = Decomposition.from_labels(x), Decomposition.from_labels(y)
    (tn, fp), (fn, tp) = pair_confusion_matrix(y, x) // 2
    assert pair_matrix(a, b).cells == (tp, fp, fn, tn)
    assert ari(a, b) == pytest.approx(adjusted_rand_score(y, x))


def test_no_intra_pair_is_undefined():
    assert math.isnan(pair_precision(flat("a|b"), flat("ab")))
    assert math.isnan(ari(flat("a|b"), flat("a|b")))
