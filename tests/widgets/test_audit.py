import re

import pytest

from workbook.widgets import AuditExplorer


def cells(pane):
    return re.findall(r">([^<]+)</td>", pane.widget.value)


def test_it_lists_the_matrices_that_fit_with_their_p_values():
    explorer = AuditExplorer()
    assert explorer.value.shape == (6,)
    assert cells(explorer.panes[0][1])[16:24] == [
        "6",
        "55",
        "3",
        "57",
        "0.171",
        "0.138",
        "0.092",
        "0.254",
    ]


@pytest.mark.parametrize(
    ("preset", "sentence"),
    [
        ("Could be luck", "6 matrices fit. Not shown to beat chance, even at the highest φ"),
        ("Sound", "One matrix fits. Better than chance (p-value 2.67e-19)."),
        ("Worse than dice", "Worse than chance: φ is at most -0.079."),
        ("Too many alarms", "No matrix fits: the figures need more false alarms"),
        ("Too few modules", "No matrix fits: no whole numbers"),
    ],
)
def test_each_example_gets_its_verdict(preset, sentence):
    explorer = AuditExplorer()
    explorer.load(preset)
    assert sentence in explorer.caption


def test_coarse_rounding_can_leave_the_verdict_open():
    explorer = AuditExplorer(precision="0.3", recall="0.5", prevalence="0.2", n=100)
    assert "leaves it open" in explorer.caption
    assert "6 of the" in explorer.panes[0][1].widget.value


def test_flagging_everything_is_not_better_than_chance():
    explorer = AuditExplorer(precision="0.50", recall="1.00", prevalence="0.50", n=20)
    assert explorer.caption == "One matrix fits. Not shown to beat chance (p-value 1)."


def test_a_precision_of_zero_puts_no_bound_on_false_alarms():
    explorer = AuditExplorer(precision="0.00", recall="0.00", prevalence="0.10", n=50)
    assert cells(explorer.panes[0][0])[-3:] == ["FP", "0", "any"]


def test_a_figure_that_is_no_share_is_a_sentence():
    assert "Recall must be a share" in AuditExplorer(recall="67").caption
