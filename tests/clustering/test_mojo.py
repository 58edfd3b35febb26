import math
from functools import cache

import pytest
from hypothesis import given

from tests.clustering.cases import breadth_first, flat, flat_pairs, groups, neighbours
from workbook.clustering import (
    Decomposition,
    farthest,
    koschke_eisenbarth,
    max_mojo,
    mojo,
    mojo_plus,
    mojo_two_way,
    mojofm,
)

WORKED = [
    ("abcde|fghij", "abcd|efghij", 1, 87.5, 1, 49 / 60),
    ("ab|c", "ac|b", 1, 0, 1, 1 / 2),
    ("ab|cd", "abcd", 1, 66.67, 1, 1),
    ("abcd", "ab|cd", 2, 0, 1, 1),
    ("a|b|c|d|e|f", "abc|def", 4, 0, 4, 1),
    ("ab|c|d", "a|b|c|d", 1, 66.67, 1, 1),
    ("ac|bd", "ab|cd", 2, 0, 2, 0),
    ("abcd|e", "abcde", 1, 75, 1, 4 / 5),
    ("abcdefg|hij", "abcdefghij", 1, 88.89, 1, 1),
    ("abcd|ef|gh|ik|jl", "abcd|efgh|ij|kl", 3, 62.5, 3, 1 / 2),
]


@pytest.mark.parametrize(("a", "b", "distance", "effectiveness", "plus", "rate"), WORKED)
def test_worked_values(a, b, distance, effectiveness, plus, rate):
    a, b = flat(a), flat(b)
    assert mojo(a, b) == distance
    assert round(mojofm(a, b), 2) == effectiveness
    assert mojo_plus(a, b) == plus
    assert koschke_eisenbarth(a, b).recall_rate == pytest.approx(rate)


def test_breadth_first_search_agrees_on_every_pair_of_partitions_of_six():
    following = cache(lambda state: set(neighbours(state)))
    states = breadth_first(groups(flat("abcdef")), following)
    partitions = {state: Decomposition.from_clusters(state) for state in states}
    distances = {state: breadth_first(state, following) for state in states}
    assert len(states) == 203
    # Renaming entities changes nothing, so one B for each list of sizes covers all pairs.
    shapes = {tuple(sorted(map(len, state))): state for state in states}
    for goal in shapes.values():
        b = partitions[goal]
        for state, a in partitions.items():
            assert mojo(a, b) == distances[state][goal]
        assert max_mojo(b) == max(distances[state][goal] for state in states)


@given(flat_pairs)
def test_the_farthest_decomposition_reaches_the_maximum(pair):
    a, b = pair
    assert mojo(a, b) <= mojo(farthest(b), b) == max_mojo(b)
    assert set(farthest(b).entities) == set(b.entities)


@given(flat_pairs)
def test_mojo_plus_is_symmetric_and_at_most_two_way_mojo(pair):
    a, b = pair
    assert mojo_two_way(a, b) == min(mojo(a, b), mojo(b, a))
    assert mojo_plus(b, a) == mojo_plus(a, b) <= mojo_two_way(a, b)


def test_the_denominator_is_found_after_intersecting():
    assert mojofm(flat("ab|cd"), flat("ac|bd|efg")) == 0


def test_mojofm_of_one_entity_is_undefined():
    assert math.isnan(mojofm(flat("a"), flat("a")))


def test_cell_numbers_past_32_bits():
    n = 70_000
    singletons = Decomposition.from_labels(range(n))
    assert mojo(singletons, Decomposition.from_labels([0, *range(n - 1)])) == 1
