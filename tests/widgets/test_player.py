import pytest

from workbook.clustering import Decomposition
from workbook.errors import InputError
from workbook.widgets import MojoPlayer


def test_each_step_shows_the_next_state_and_the_last_is_b():
    player = MojoPlayer(a="a b c d", b="a b | c d")
    assert player.caption.startswith("0 of 2 operations done. Next: Move c")
    assert player.a.marks.entities["c"].strong
    player.set(step=1)
    assert player.a.shown == player.value.state == Decomposition.parse("a b d | c")
    player.set(step=2)
    assert (player.a.shown, player.caption) == (player.b.state, "A has become B in 2 operations.")
    assert player.a.box.value == "a b c d"


def test_typing_starts_the_new_plan_from_its_beginning():
    player = MojoPlayer(a="a | b | c | d | e | f", b="a b c d e f", step=5)
    assert player.value.step == 5
    player.a.box.value = "a b c d e f"
    assert (player.value.step, player.caption) == (0, "A is B already.")


def test_a_step_past_the_end_is_refused():
    with pytest.raises(InputError, match="from 0 to 3"):
        MojoPlayer(step=4)
