"""The report on one classifier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workbook.classifiers import (
    CELLS,
    METRICS,
    ConfusionMatrix,
    chance_p_value,
    flag_all,
    flag_none,
    format_count,
    format_number,
    misclassification_cost,
    random_matrix,
)
from workbook.errors import InputError
from workbook.reports.page import Block, Report
from workbook.reports.verdict import against_chance, against_policies, format_p, when_it_pays

CHANCE_NOTE = "Chance is the expected matrix of flagging at random, at the rate of the prevalence."
_FLAG_ALL_NOTE = "Flagging all leaves no estimated negatives, so some of its metrics are undefined."


@dataclass(frozen=True, repr=False)
class ClassifierReport(Report):
    """A matrix, its metrics beside their chance values, its cost and a verdict."""

    matrix: ConfusionMatrix
    auc: float | None = None
    c_fp: float | None = None
    c_fn: float | None = None
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.matrix, ConfusionMatrix) or self.matrix.shape:
            raise InputError("Each classifier must be one ConfusionMatrix; from a sweep, pick one.")
        if self.matrix.n == 0:
            raise InputError("There is nothing to evaluate: all four counts are 0.")
        if (self.c_fp is None) != (self.c_fn is None):
            raise InputError("Give both costs, of a false positive and of a false negative.")
        if not all(isinstance(cost, float) for cost in self.costs.values()):
            raise InputError("Each cost must be one number.")

    @cached_property
    def _significance(self) -> tuple[float, tuple[str, ...]]:
        try:
            return chance_p_value(self.matrix), ()
        except InputError as error:  # expected counts, or too many items
            return math.nan, (f"There is no p-value. {error}",)

    @property
    def p_value(self) -> float:
        """How likely a blind draw of as many items is to find at least as many positives."""
        return self._significance[0]

    @property
    def costs(self) -> dict[str, float]:
        """The cost of this classifier and of doing without one. Empty if no costs were given."""
        if self.c_fp is None:
            return {}
        m = self.matrix
        policies = {
            "cost": m,
            "chance_cost": random_matrix(m),
            "cost_flag_all": flag_all(m),
            "cost_flag_none": flag_none(m),
        }
        return {
            key: misclassification_cost(policy, c_fp=self.c_fp, c_fn=self.c_fn)
            for key, policy in policies.items()
        }

    @property
    def verdict(self) -> str:
        """Whether it beats chance, and whether or when it saves money."""
        money = against_policies(self.costs) if self.costs else when_it_pays(self.matrix)
        return f"{against_chance(self.matrix, self.p_value)} {money}".strip()

    @property
    def values(self) -> dict[str, float]:
        """Every number by its key. The chance value of a metric has `chance_` before the key."""
        m, chance = self.matrix, random_matrix(self.matrix)
        return {
            "n": m.n,
            **dict(zip(CELLS, m.cells, strict=True)),
            **{key: metric(m) for key, metric in METRICS.items()},
            **({} if self.auc is None else {"auc": self.auc}),
            "p_value": self.p_value,
            **{f"chance_{key}": metric(chance) for key, metric in METRICS.items()},
            **self.costs,
        }

    def as_dict(self) -> dict[str, Any]:
        """The flat JSON form: the `values`, with None where not finite, the verdict and notes."""
        numbers = {key: x if math.isfinite(x) else None for key, x in self.values.items()}
        return numbers | {"verdict": self.verdict, "notes": " ".join(self.notes)}

    def blocks(self) -> list[Block]:
        m = self.matrix
        rivals = random_matrix(m), flag_all(m)
        rows = [["Metric", "Value", "Chance", "Flag all", "Better"]]
        for metric in METRICS.values():
            others = [format_number(metric(rival)) for rival in rivals]
            rows.append([metric.name, metric.format(m), *others, metric.better or ""])
        overall: list[Sequence[str]] = [("Chance p-value", format_p(self.p_value), "")]
        if self.auc is not None:
            auc = format_number(self.auc) + (" (one class only)" if math.isnan(self.auc) else "")
            overall.append(("Area under the ROC curve", auc, format_number(0.5)))
        blocks: list[Block] = [self.verdict, m, [*rows], [("Overall", "Value", "Chance"), *overall]]
        if self.c_fp is not None and self.c_fn is not None:
            prices = (
                f"Cost at {format_count(self.c_fp)} per FP and {format_count(self.c_fn)} per FN"
            )
            names = "This classifier", "Chance", "Flag all", "Flag none"
            amounts = map(format_count, self.costs.values())
            blocks.append([(prices, "Total"), *zip(names, amounts, strict=True)])
        notes = [*self.notes, *self._significance[1], CHANCE_NOTE, _FLAG_ALL_NOTE]
        return [*blocks, " ".join(notes)]
