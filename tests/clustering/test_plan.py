import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clustering.cases import best_targets, disguised, flat, flat_pairs, groups, neighbours
from workbook.clustering import Decomposition, mojo, mojo_plan, tied_plans
from workbook.errors import InputError


@given(flat_pairs)
def test_every_tied_plan_reaches_b_in_mojo_legal_steps(pair):
    a, b = pair
    for plan in tied_plans(a, b)[:4]:
        assert len(plan) == mojo(a, b)
        assert plan.steps == plan.joins + plan.moves
        states = list(plan.states())
        assert (states[0], states[-1], plan.replay()) == (a, b, b)
        for step, before, after in zip(plan, states, states[1:], strict=False):
            assert groups(after) in neighbours(groups(before))
            if step in plan.moves:
                assert before.cluster_of(step.entity) == step.source
                assert after.cluster_of(step.entity) == step.to
                assert step.new == (step.to not in before.names)


@settings(max_examples=300)
@given(flat_pairs)
def test_ties_are_exactly_the_other_best_targets(pair):
    expected, plans = best_targets(*pair), tied_plans(*pair)
    assert mojo_plan(*pair).tied == (len(expected) > 1)
    assert len(plans) == len(expected)
    assert all(plan.targets in expected for plan in plans)


@given(flat_pairs, st.randoms())
def test_order_and_names_do_not_change_the_plan(pair, random):
    other = mojo_plan(*(disguised(side, random) for side in pair))
    assert list(mojo_plan(*pair).states()) == list(other.states())


def test_the_stages_of_a_case_that_greed_gets_wrong():
    plan = mojo_plan(flat("ab|c"), flat("ac|b"))
    assert plan.candidates == {"1": ("1", "2"), "2": ("1",)}
    assert plan.matching == plan.targets == {"1": "2", "2": "1"}
    assert not plan.tied


def test_steps_read_as_sentences():
    plan = mojo_plan(flat("abcxy|de"), flat("abcde|xy"))
    assert plan.matching == {"1": "1"}
    assert str(plan).splitlines() == [
        "3 operations",
        "  1. Join cluster 2 into cluster 1.",
        '  2. Move x from cluster 1 to a new cluster, "new 1".',
        '  3. Move y from cluster 1 to cluster "new 1".',
    ]


def test_a_new_cluster_never_takes_a_name_in_use():
    a = Decomposition.from_clusters({"new 1": ["a", "b", "c"]})
    assert mojo_plan(a, flat("ab|c")).replay().names == ("new 1", "new 2")


def test_limits():
    a = Decomposition.from_labels([i // 2 for i in range(60)])
    b = Decomposition.from_labels([(i + 1) // 2 for i in range(60)])
    with pytest.raises(InputError, match="more than 10,000"):
        tied_plans(a, b)
    with pytest.raises(InputError, match="from 0 to 30"):
        mojo_plan(a, b).after(31)
    assert repr(mojo_plan(a, b)).endswith("…")
