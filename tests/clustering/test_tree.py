import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

from tests.clustering.cases import disguised, flat, tree_pairs
from workbook.clustering import Decomposition, Tree, end, upmojo, upmojo_plan
from workbook.errors import InputError


def test_levels():
    tree = Tree.parse("r s S{a T{b U{c}} V{d}} W{e}")
    assert (tree.depth, tree.paths["c"], tree.paths["r"]) == (3, ("S", "T", "U"), ())
    assert tree.compact() == tree.level(1) == flat("rs|abcd|e")
    assert tree.level(2) == flat("rs|a|bc|d|e")
    assert tree.detailed() == tree.level(9) == flat("rs|a|b|c|d|e")


def test_clusters_of_one_name_stay_apart():
    tree = Tree.parse("S{T{a}} U{T{b}} S/T{c} (root){d} e")
    assert tree.detailed() == flat("a|b|c|d|e")
    assert len(tree.detailed().clusters) == 5


def test_equality_sees_shape_but_not_names():
    assert Tree.parse("S{a T{b}}") == Tree.parse("X{Y{b} a} Empty{}")
    assert len({Tree.parse(text) for text in ("a", "S{a}", "S{T{a}}", "T{a}")}) == 3


@given(tree_pairs, st.randoms())
def test_the_notation_and_paths_give_the_tree_back(pair, random):
    tree = pair[0]
    assert Tree.parse(str(tree)).paths == tree.paths
    assert disguised(tree, random) == tree


def test_odd_names():
    text = r'"a b"{"}" "{" "say \"hi\"" List<T>} Outer$1'
    assert str(Tree.parse(text)) == text


def test_dotted_names():
    tree = Tree.from_dotted(["p.__init__", "p.a.x", "p.a", "p.a.b.y"])
    assert str(tree) == "p.__init__ a{p.a.x p.a b{p.a.b.y}}"
    assert str(Tree.from_dotted(["src/a.c", "lib/b.c"], "/")) == "src{src/a.c} lib{lib/b.c}"


def test_linkage():
    merges = linkage(np.array([[0], [1], [5], [20], [22]]), "single")
    assert Tree.from_linkage(merges, list("abcde")) == Tree.parse("S{T{a b} c} U{d e}")
    assert list(Tree.from_linkage(merges).entities) == [0, 1, 2, 3, 4]


def test_parents():
    tree = Tree.from_parents({"T": "S", "S": "all"}, list("abcc"), ["T", "all", "S", "T"], "all")
    assert (str(tree), tree.dropped, tree.compact().dropped) == ("S{T{a}} b", ("c",), ("c",))


def test_the_deepest_tree_allowed_works_everywhere():
    deep = Tree.from_paths({f"e{k}": ("S",) * k for k in range(201)})
    shallow = Tree.from_decomposition(Decomposition.from_clusters([deep.entities]))
    assert Tree.parse(str(deep)) == deep
    assert "200 levels deep" in repr(deep)
    assert end(deep, deep) == upmojo(deep, deep) == 0
    assert upmojo_plan(shallow, deep).replay() == deep
    assert upmojo_plan(deep, shallow).replay() == shallow


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Tree.parse("S{a"), "never closed"),
        (lambda: Tree.parse("a}"), "Unexpected }"),
        (lambda: Tree.parse("{a}"), "Unexpected {"),
        (lambda: Tree.parse("a | b"), r"Unexpected \|"),
        (lambda: Tree.parse("S{a} a"), "list 'a' once"),
        (lambda: Tree.parse("S{a} S{b}"), "rename one"),
        (lambda: Tree.parse("S{}"), "no entities"),
        (lambda: Tree.parse("S{" * 5000), "more than 200"),
        (lambda: Tree.from_paths({"a": range(201)}), "more than 200"),
        (lambda: Tree.from_paths({"a": "S"}), "must be a tuple"),
        (lambda: Tree.from_paths({"a": [["S"]]}), "must be a tuple"),
        (lambda: Tree.from_paths({"a": ["S", None]}), "no name"),
        (lambda: Tree.from_paths(["a.b"]), "from_dotted"),
        (lambda: Tree.from_dotted("a.b"), "list of dotted names"),
        (
            lambda: Tree.from_parents({"S": "T", "T": "S", "U": "S"}, ["a"], ["U"]),
            "'[ST]' is inside",
        ),
        (lambda: Tree.from_linkage([[0, 1]]), "not a SciPy linkage"),
        (lambda: Tree.from_linkage([[0, 1, 1, 2]], ["a"]), "2 different names"),
        (lambda: Tree.parse("a").level(0), "from 1 up"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_deep_trees_are_told_apart_at_any_level():
    def forked(level):
        stem = ("c",) * level
        return Tree.from_paths({e: stem + (e,) + ("c",) * (199 - level) for e in "ab"})

    assert forked(100) == forked(100) != forked(101)
    assert hash(forked(100)) == hash(forked(100))
    tree = forked(100)
    assert [len(tree.level(k).names) for k in (1, 100, 101, 200)] == [1, 1, 2, 2]
    assert len(set(tree.unique_names)) == len(tree.names)
    assert tree.level(2).names == ("c/c",)
    assert tree.level(13).names == ("c#13",)
