"""Several classifiers on one data set, and where the metrics disagree about them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from workbook.classifiers import CELLS, METRICS, format_count, format_number, order, random_matrix
from workbook.classifiers.arithmetic import Score
from workbook.errors import InputError
from workbook.reports.classifier import CHANCE_NOTE, ClassifierReport
from workbook.reports.page import Block, Report
from workbook.reports.verdict import format_p

MAX_CLASSIFIERS = 200
# Whenever two metrics conflict, each of them conflicts with recall or with specificity. So naming
# only these rivals keeps the column short, and still marks every row that is in any conflict.
RIVALS = ("recall", "specificity", "precision", "f1", "mcc", "cost")
_OWN_COLUMNS = ("by chance", "best", "conflicts with")


class SideBySide(Report, pd.DataFrame):
    """A DataFrame with a row for each metric and a column for each classifier.

    "best" names the winners of a row, and "conflicts with" the `RIVALS` that rank some pair of
    classifiers the other way round. `reports` has each classifier's own report.
    """

    _metadata = ["reports", "verdict"]  # noqa: RUF012 (pandas asks for a list)
    reports: dict[str, ClassifierReport]
    verdict: str

    def as_dict(self) -> dict[str, Any]:
        """The JSON form: each classifier's flat report, and each metric's conflicts."""
        marked = self["conflicts with"].items()
        return {
            "classifiers": {name: report.as_dict() for name, report in self.reports.items()},
            "conflicts": {key: rivals.split(", ") for key, rivals in marked if rivals},
            "verdict": self.verdict,
        }

    def blocks(self) -> list[Block]:
        rows = [[str(key), *(_shown(key, x) for x in row)] for key, row in self.iterrows()]
        notes = dict.fromkeys(note for report in self.reports.values() for note in report.notes)
        return [
            self.verdict,
            [["", *map(str, self.columns)], *rows],
            *(f"{name}: {report.verdict}" for name, report in self.reports.items()),
            " ".join([*notes, *self._reasons(), CHANCE_NOTE]),
        ]

    def _reasons(self) -> list[str]:
        reasons = dict.fromkeys(
            f"Some values of {name} are undefined because {reason}."
            for name, report in self.reports.items()
            for metric in METRICS.values()
            if (reason := metric.reason(report.matrix))
        )
        return list(reasons)


def _shown(key: object, value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if key == "p_value":
        return "" if np.isnan(value) else format_p(value)
    return format_count(value) if key in (*CELLS, "cost") else format_number(value)


def side_by_side(reports: Mapping[str, ClassifierReport]) -> SideBySide:
    """Line up the reports of several classifiers of the same data set."""
    if len(reports) > MAX_CLASSIFIERS:
        raise InputError(f"At most {MAX_CLASSIFIERS} classifiers fit side by side: choose some.")
    (first_name, first), *others = reports.items()
    for name, other in others:
        if order(other.matrix.ap, first.matrix.ap) or order(other.matrix.an, first.matrix.an):
            raise InputError(
                f"{first_name!r} and {name!r} differ in their actual positives or negatives, so "
                "they are not of one data set and cannot be ranked: evaluate each alone."
            )
    keys = [*CELLS, *METRICS, "p_value", *(["cost"] if first.costs else [])]
    names = [f"{name} (classifier)" if name in _OWN_COLUMNS else name for name in reports]
    values = pd.DataFrame([report.values for report in reports.values()], names, dtype=float)
    chance = values.iloc[0].filter(like="chance_").rename(lambda key: key.removeprefix("chance_"))
    expected = dict(zip(CELLS, random_matrix(first.matrix).cells, strict=True))

    merits = {key: m.sign * values[key].to_numpy() for key, m in METRICS.items() if m.better}
    if first.costs:
        merits["cost"] = -values["cost"].to_numpy() / (values["cost"].max() or 1)
    wins = {key: order(merit[:, None], merit) for key, merit in merits.items()}

    table = SideBySide(values[keys].T)
    table["by chance"] = pd.Series(expected | dict(chance))
    best = {key: _best(wins[key], names) for key in wins}
    table["best"] = [best.get(key, "") for key in keys]
    table["conflicts with"] = [_conflicts(key, wins) if key in wins else "" for key in keys]
    table.reports = dict(reports)
    if any(table["conflicts with"]):
        table.verdict = "The metrics conflict: they do not rank these classifiers in one order."
    else:
        table.verdict = "No two metrics conflict about these classifiers."
    if first.costs:
        same = not wins["cost"].any()
        table.verdict += " They cost the same." if same else f" The cheapest: {best['cost']}."
    return table


def _best(wins: Score, names: list[str]) -> str:
    """Those whose value is defined and loses to none. `wins[i, j]` is 1 if i beats j."""
    unbeaten = (wins.diagonal() == 0) & ~(wins < 0).any(axis=1)
    return "tie" if unbeaten.all() else ", ".join(names[i] for i in np.flatnonzero(unbeaten))


def _conflicts(key: str, wins: Mapping[str, Score]) -> str:
    return ", ".join(r for r in RIVALS if r in wins and (wins[key] * wins[r] < 0).any())
