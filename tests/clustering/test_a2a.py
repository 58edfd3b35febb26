import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from tests.clustering.cases import flat
from workbook.clustering import Decomposition, a2a, overlap
from workbook.clustering.a2a import heaviest_matching


def test_entities_on_one_side_count():
    # One cluster more, x and y unshared, and c moved.
    assert a2a(flat("abc|de|x"), flat("ab|cdey")) == pytest.approx(100 * (1 - 6 / 29))


def test_a_dropped_entity_counts_only_if_the_other_side_has_it():
    a = Decomposition.from_pairs(list("abcc"), list("XXXY"))
    assert a2a(a, flat("ab")) == 100
    assert a2a(a, flat("abc")) == pytest.approx(100 * (1 - 2 / 12))


def test_the_heaviest_matching_is_that_of_scipy():
    random = np.random.default_rng(0)
    for _ in range(300):
        shape = random.integers(1, 12, size=2)
        dense = random.integers(random.choice([2, 4, 60]), size=shape) * (
            random.random(shape) < 0.6
        )
        dense[0, 0] += 1
        sides = np.repeat(np.indices(shape).reshape(2, -1), dense.ravel(), axis=1)
        table = overlap(*map(Decomposition.from_labels, sides)).table
        assert heaviest_matching(table) == dense[linear_sum_assignment(dense, maximize=True)].sum()
