import hashlib
import random
from itertools import combinations, product
from statistics import mean

import networkx as nx
import pytest

from workbook.clustering import Decomposition, Graph
from workbook.datasets import system
from workbook.errors import InputError
from workbook.recovery import (
    BASELINES,
    MAX_EDGES,
    MAX_ENTITIES,
    METHODS,
    agglomerate,
    communities,
    jaccard_distances,
    recover,
    without_isolated,
)

TRIANGLES = Graph.from_edges(map(tuple, ["ab", "bc", "ca", "cd", "de", "ef", "fd"]))


def tangle(seed):
    choose = random.Random(seed).randrange
    return Graph.from_edges([(choose(14), choose(14)) for _ in range(25)], nodes=range(14))


def test_distances_ignore_direction_and_weight():
    graph = Graph.from_edges([("a", "b", 9), ("b", "a"), ("c", "b"), ("c", "d", 0)])
    assert jaccard_distances(graph)[0].tolist() == pytest.approx([0, 1 / 3, 2 / 3, 1])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "rule"), [("single", min), ("average", mean), ("complete", max)])
def test_each_cut_merges_a_closest_pair_of_the_cut_before(name, rule, seed):
    distances, dendrogram = jaccard_distances(tangle(seed)), agglomerate(tangle(seed), name)
    place = dendrogram.entities.index

    def apart(x, y):
        return rule(distances[place(i), place(j)] for i, j in product(x, y))

    for k in range(14, 1, -1):
        before, after = (set(dendrogram.cut(n).clusters.values()) for n in (k, k - 1))
        assert len(before) == k
        closest = min(apart(*pair) for pair in combinations(before, 2))
        assert apart(*before - after) == pytest.approx(closest)


def test_communities_follow_the_weights():
    assert communities(TRIANGLES) == Decomposition.parse("a b c | d e f")
    square = Graph.from_edges([("a", "b", 1), ("b", "c", 5), ("c", "d", 1), ("d", "a", 5)])
    assert communities(square) == Decomposition.parse("a d | b c")


@pytest.mark.parametrize("seed", range(20))
def test_communities_are_those_of_networkx(seed):
    peer, weigh = nx.gnm_random_graph(40, 30 + 10 * seed, seed), random.Random(seed).random
    nx.set_edge_attributes(peer, {edge: weigh() for edge in peer.edges}, "weight")
    found = communities(Graph.from_edges(peer.edges(data="weight"), peer.nodes))
    expected = nx.community.greedy_modularity_communities(peer, "weight")
    assert set(map(frozenset, found.clusters.values())) == set(expected)


def test_a_graph_with_no_weight_has_no_communities():
    assert communities(Graph.from_edges([("a", "b", 0)], "c")) == Decomposition.parse("a | b | c")


def test_line_order_changes_nothing_and_the_seed_breaks_ties():
    ring = [(f"m{i}", f"m{(i + 1) % 70}") for i in range(70)]
    found = recover(Graph.from_edges(ring))
    assert found == recover(Graph.from_edges(random.Random(0).sample(ring, 70)))
    again = recover(Graph.from_edges(ring), seed=1)
    assert [name for name in found if found[name] == again[name]] == ["one cluster", "singletons"]


def test_the_baselines_ignore_the_edges():
    assert all(METHODS[name](tangle(0)) == METHODS[name](tangle(1)) for name in BASELINES)


def test_a_cut_finer_than_the_system_gives_singletons():
    assert agglomerate(TRIANGLES).cut(50) == METHODS["singletons"](TRIANGLES)


def test_isolated_entities_can_be_left_out():
    assert without_isolated(Graph.from_edges(TRIANGLES.edges, "xy")) == TRIANGLES


@pytest.mark.parametrize(
    ("name", "digest"), [("django", "3f6e0c6506f2"), ("pandas", "6cb12a59a4f8")]
)
def test_the_shipped_systems_cluster_alike_on_every_library_version(name, digest):
    found = recover(without_isolated(system(name).graph))
    groups = [sorted(map(sorted, result.clusters.values())) for result in found.values()]
    assert hashlib.sha256(repr(groups).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: agglomerate(TRIANGLES, "ward"), "choose from single"),
        (lambda: agglomerate(TRIANGLES).cut(0), "from 1 up"),
        (lambda: agglomerate(TRIANGLES).cut(2.5), "whole number"),
        (lambda: recover("edges.rsf"), "needs a dependency graph"),
        (lambda: recover(without_isolated(Graph.from_edges([], "ab"))), "at least two"),
        (lambda: recover(Graph.from_edges([], range(MAX_ENTITIES + 1))), "up to 2,000"),
        (lambda: communities(Graph.from_edges(combinations(range(250), 2))), f"{MAX_EDGES:,}"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
