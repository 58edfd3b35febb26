import pytest
from numpy.random import RandomState

from workbook.datasets.synthetic import baselines, equal_clusters, misplaced, planted_graph
from workbook.errors import InputError

B = equal_clusters(4, 25)


@pytest.mark.parametrize("count", [0, 7, 100])
def test_exactly_that_many_entities_change_cluster(count):
    a = misplaced(B, count, RandomState(0))
    assert sum(a.cluster_of(entity) != B.cluster_of(entity) for entity in B.entities) == count


@pytest.mark.parametrize(("b", "count"), [(B, 101), (B, -1), (equal_clusters(1, 5), 1)])
def test_impossible_mistakes_are_refused(b, count):
    with pytest.raises(InputError, match="two clusters or more"):
        misplaced(b, count, RandomState(0))


@pytest.mark.parametrize(("inside", "share"), [(1, 1), (0, 0.25)])
def test_edges_stay_inside_as_often_as_asked(inside, share):
    graph = planted_graph(B, 2000, inside, RandomState(0))
    intra = sum(weight for x, y, weight in graph.edges if B.cluster_of(x) == B.cluster_of(y))
    assert intra / graph.weights.sum() == pytest.approx(share, abs=0.03)


def test_the_baselines_hold_the_same_entities_in_other_clusters():
    found = baselines(B, RandomState(0)).values()
    assert [sorted(a.sizes) for a in found] == [[1] * 100, [100], [25] * 4]
    assert all(set(a.entities) == set(B.entities) and a != B for a in found)
