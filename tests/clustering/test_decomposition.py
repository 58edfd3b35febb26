import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.clustering.cases import flat
from workbook.clustering import Decomposition, mojo
from workbook.errors import InputError


def test_equal_whatever_the_order_and_names():
    named = Decomposition.from_clusters({"x": ["d", "c"], "y": ["b", "a"]})
    assert {flat("ab|cd"), named, Decomposition.parse("a, b | c, d |")} == {named}
    assert named != flat("ac|bd")
    assert named.clusters == {"x": ("d", "c"), "y": ("b", "a")}


@given(st.lists(st.text(), min_size=1, unique=True))
def test_any_name_survives_the_notation(names):
    original = Decomposition.from_labels({name: len(name) % 3 for name in names})
    assert Decomposition.parse(str(original)) == original


@pytest.mark.parametrize(
    "labels",
    [
        ["x", "y", "x"],
        np.array([5, 2, 5], dtype=np.uint8),
        np.array([-1, 10**12, -1]),
        np.array(["x", "y", "x"]),
        np.array([0.5, 1, 0.5]),
        np.array([True, False, True]),
        pd.Series(["x", "y", "x"], dtype="category"),
        pd.Series([1, 1, 2], index=[2, 0, 1]),
        {0: ("p", 1), 1: "q", 2: ("p", 1)},
    ],
)
def test_labels_of_every_kind(labels):
    assert Decomposition.from_labels(labels) == Decomposition.from_clusters([[0, 2], [1]])


@pytest.mark.parametrize(
    ("duplicates", "expected", "dropped"),
    [("drop", "a|c", ("b",)), ("first", "ab|c", ()), ("last", "a|bc", ())],
)
def test_an_entity_in_two_clusters(duplicates, expected, dropped):
    result = Decomposition.from_pairs(list("aabcb"), list("XXXYY"), duplicates)
    assert (result, result.dropped, result.listed_twice) == (flat(expected), dropped, ("b",))


def test_a_cluster_of_dropped_entities_vanishes():
    assert Decomposition.from_pairs(list("abb"), list("XXY")).names == ("X",)


def test_edits_keep_names_and_leave_the_original_alone():
    start = flat("ab|c|d")
    assert start.move("c", "1").clusters == {"1": ("a", "b", "c"), "3": ("d",)}
    assert start.move("a").names == ("1", "2", "3", "new 1")
    assert start.join("1", "3").clusters == {"2": ("c",), "3": ("a", "b", "d")}
    assert str(start) == "a b | c | d"


def test_it_is_immutable_and_can_be_pickled():
    labels = np.array([0, 1, 0])
    result = Decomposition.from_labels(labels)
    labels[0] = 1
    assert str(result) == "0 2 | 1"
    with pytest.raises(ValueError, match="read-only"):
        result.labels[0] = 1
    with pytest.raises(AttributeError):
        result.names = ()
    assert mojo(result, result) == mojo(pickle.loads(pickle.dumps(result)), result) == 0


def test_a_large_one_is_abridged():
    text = repr(Decomposition.from_labels(np.arange(20_000) % 500))
    assert text.startswith("Decomposition of 20,000 entities in 500 clusters")
    assert len(text) < 500


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Decomposition.parse(" | "), "no entities"),
        (lambda: Decomposition.parse("a b | a"), "list 'a' once"),
        (lambda: Decomposition.parse('a "b'), "never closed"),
        (lambda: Decomposition.parse("S{a}"), "Tree"),
        (lambda: Decomposition.parse(["a"]), "Only text"),
        (lambda: Decomposition.from_labels("a b"), "parse"),
        (lambda: Decomposition.from_labels(np.eye(2)), "one label an entity"),
        (lambda: Decomposition.from_labels({"a": 1, "b": None}), "'b' has no cluster"),
        (lambda: Decomposition.from_labels(np.array([1, np.nan])), "1 has no cluster"),
        (lambda: Decomposition.from_labels(pd.Series(["x", pd.NA])), "1 has no cluster"),
        (lambda: Decomposition.from_labels([[1], [2]]), "look like groups"),
        (lambda: Decomposition.from_clusters({"x": "ab"}), "list of entities"),
        (lambda: Decomposition.from_pairs(["a", None], [1, 2]), "2 has no name"),
        (lambda: Decomposition.from_pairs(["a"], [1, 2]), "as many labels"),
        (lambda: Decomposition.from_pairs(["a", "a"], [1, 2]), "Every entity"),
        (lambda: Decomposition.from_pairs(["a"], [1], "keep"), "duplicates must be"),
        (lambda: flat("ab").move("z", "1"), "no entity 'z'"),
        (lambda: flat("ab").join("1", "9"), "no cluster '9'"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_series_names_its_entities_by_its_index():
    series = pd.Series(["x", "y", "x"], index=["007", "1e3", "NA"])
    assert str(Decomposition.from_labels(series)) == "007 NA | 1e3"
