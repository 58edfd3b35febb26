import numpy as np
import pandas as pd
import pytest

from tests.classifiers.examples import cm
from workbook.classifiers import ConfusionMatrix
from workbook.errors import InputError

count = ConfusionMatrix.from_labels
ACTUAL, ESTIMATED = "1110000000", "1001110000"
CONTAINERS = [list, tuple, iter, np.array, pd.Series, pd.Categorical, pd.array]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    "pair",
    [
        (0, 1),
        (False, True),
        (0.0, 1.0),
        (-1, 1),
        ("0", "1.0"),
        ("No", "YES"),
        ("n", "y"),
        ("false", "True"),
        ("clean", "buggy"),
        (b"N", b"Y"),
    ],
)
def test_known_pairs_in_any_container(pair, container):
    columns = (container([pair[int(x)] for x in digits]) for digits in (ACTUAL, ESTIMATED))
    assert count(*columns) == cm(1, 3, 2, 4)


@pytest.mark.parametrize("container", [list, np.array])
def test_spellings_of_one_label_agree(container):
    assert count(container(["Yes", " yes", "NO", "no"]), ["YES", "no", "no", "No "]) == cm(
        1, 0, 1, 2
    )
    assert count(container([1, 1.0, 0]), ["true", True, "0"]) == cm(2, 0, 0, 1)


def test_sort_order_never_decides():
    for labels in (["cat", "dog"], [1, 2], ["yes", "clean"]):
        with pytest.raises(InputError, match="which label is positive"):
            count(labels, labels)
    assert count(["cat", "dog", "dog"], ["cat", "cat", "dog"], positive="Dog") == cm(1, 0, 1, 1)
    assert count(np.array([0, 0, 1]), np.array([0, 1, 1]), positive=0) == cm(1, 0, 1, 1)
    with pytest.raises(InputError, match="'cow' is not among"):
        count(["cat", "dog"], ["cat", "dog"], positive="cow")


def test_one_class_alone():
    assert count([1, 1], [1, 1]) == cm(2, 0, 0, 0)
    assert count(["no"], ["no"]) == count([-1], [-1]) == cm(0, 0, 0, 1)
    assert count(["cat"], ["cat"], positive="dog") == cm(0, 0, 0, 1)


@pytest.mark.parametrize(
    ("estimated", "message"),
    [
        ([0, 1, 2], "Item 3 of estimated is 2, a third label"),
        (np.array([0, -1, 1]), "Item 2 of estimated is -1, a third label"),
        (np.array([0.3, 0.9, 0.5]), "scores need a threshold"),
        ([0, None, 1], "Item 2 of estimated is missing"),
        (np.array([np.nan, 0, 1]), "Item 1 of estimated is missing"),
        (pd.array([True, False, pd.NA]), "Item 3 of estimated is missing"),
        (np.ma.array([0, 1, 1], mask=[0, 1, 0]), "Item 2 of estimated is missing"),
        (["0", "1", " "], "Item 3 of estimated is missing"),
        ([0, 1], "actual has 3 and estimated has 2"),
        (np.zeros((3, 2)), "one column"),
        ([[0], [1], [1]], "one column"),
        ("011", "sequence of labels"),
        (None, "sequence of labels"),
    ],
)
def test_bad_labels(estimated, message):
    with pytest.raises(InputError, match=message):
        count(np.array([0, 1, 1]), estimated)


def test_no_labels():
    with pytest.raises(InputError, match="nothing to evaluate"):
        count([], [])


def test_letter_case_alone_does_not_make_two_classes():
    assert count(["Yes"], ["yes"]) == cm(1, 0, 0, 0)
    with pytest.raises(InputError, match="read the same"):
        count(["A", "a"], ["a", "A"], positive="A")
