from workbook.clustering import Tree
from workbook.widgets import UpMojoPlayer


def test_every_example_plays_to_b():
    player = UpMojoPlayer()
    lengths = []
    for name in player.presets:
        player.load(name)
        lengths.append(len(player.value.plan))
        for step in range(lengths[-1] + 1):
            player.set(step=step)
        assert player.a.shown == player.b.state
        assert player.caption == f"A has become B in {lengths[-1]} operations."
    assert lengths == [5, 6, 2, 4, 3]


def test_the_next_operation_is_named_and_ringed():
    player = UpMojoPlayer(step=1)
    assert player.value.state == Tree.parse("S{a d T{b c}} U{e f} V{g h i}")
    assert "Next: Lift d up from cluster S to the root." in player.caption
    assert [e for e, mark in player.a.marks.entities.items() if mark.strong] == ["d"]
    player.set(step=2)
    assert set(player.a.marks.clusters) == {"U", "V"}


def test_it_tells_of_ties_and_of_entities_left_out():
    caption = UpMojoPlayer(a="S{a b T{c d}} z", b="S{a b} T{c d}").caption
    assert "tied plans" in caption
    assert "Left out 1 entity found only in A" in caption


def test_a_plan_that_is_too_long_is_refused():
    deep = Tree.from_paths(dict.fromkeys(range(1000), ("c",) * 200))
    player = UpMojoPlayer(a=deep, b=Tree.from_paths(dict.fromkeys(range(1000), ())))
    assert "UpMoJo is 200,000, and the player takes up to 100,000" in player.caption
