"""The report of `evaluate` on a file of the reader's own."""

from functools import lru_cache
from typing import Any

import ipywidgets

from workbook.datasets import defects
from workbook.errors import InputError
from workbook.files import Upload, read_table
from workbook.files.table import Table
from workbook.reports.evaluation import Evaluation, Predictions
from workbook.widgets.controls import choice, number, text
from workbook.widgets.frame import Explorer
from workbook.widgets.report_pane import ReportPane
from workbook.widgets.upload import FileChoice

_NO_FILE = "Upload a CSV, TSV or ARFF file, or type its path and press Enter."
_PRESETS: dict[str, dict[str, Any]] = {
    "Size as a score": {},
    "A column of labels": {"kind": "labels", "predicted": ("big",)},
    "Three rules side by side": {"kind": "labels", "predicted": ("big", "complex", "nested")},
    "No costs known": {"actual": "changes", "priced": False},
}


def _example() -> Upload:
    """pandas 2.2, with two measures that can serve as scores and the labels of three rules."""
    modules = defects("pandas", "test")
    rules = modules.assign(
        big=modules["loc"] >= 300,
        complex=modules.max_complexity > 10,
        nested=modules.max_nesting > 4,
    )
    table = rules[["loc", "big", "complex", "nested", "complexity", "defective", "changes"]]
    return Upload("pandas-2.2.csv", table.to_csv(index=False).encode())


class OwnPredictions(Explorer[Evaluation]):
    """Controls: `file` (a path or an `Upload`), the columns `actual` and `predicted` (a tuple),
    `kind` ("scores" or "labels"), `threshold`, `positive`, `priced`, `c_fp` and `c_fn`.

    The value is the report that `workbook.reports.evaluate` gives.
    """

    def __init__(self, **start: Any) -> None:
        self._file = FileChoice("File", _example())
        self._actual = choice("Actual classes", None, {})
        self._predicted = ipywidgets.SelectMultiple(description="Predictions", rows=3)
        controls = {
            "file": self._file,
            "actual": self._actual,
            "positive": text("Positive label", "", 200),
            "predicted": self._predicted,
            "kind": choice("They are", "scores", {"scores": "scores", "labels": "labels"}),
            "threshold": number("Threshold", 300),
            "priced": ipywidgets.Checkbox(True, description="Costs are known", indent=False),
            "c_fp": number("A false alarm costs", 1, width=240),
            "c_fn": number("A miss costs", 5),
        }
        controls["positive"].placeholder = "automatic"
        controls["priced"].layout.width = "auto"
        self._actual.layout.max_width, self._predicted.layout.width = "220px", "440px"
        self._predictions = lru_cache(maxsize=1)(Predictions.from_table)
        self._held = True
        self._read()
        self._actual.value, self._predicted.value = "defective", ("loc",)
        self._file.observe(lambda _: self._read(), "value")
        self._report = ReportPane()
        super().__init__("Your own predictions", controls, [[self._report]], _PRESETS, start)

    def _read(self) -> None:
        """Read the file, and offer its columns. A choice stays if the file has that column too."""
        self._table: Table | str = _NO_FILE
        try:
            if source := self._file.source:
                self._table = read_table(source)
        except InputError as problem:
            self._table = str(problem)  # for `compute` to show
            return
        columns = self._table.columns if isinstance(self._table, Table) else ()
        actual, predicted = self._actual.value, self._predicted.value
        held, self._held = self._held, True
        self._actual.options = self._predicted.options = columns
        self._actual.value = actual if actual in columns else None
        self._predicted.value = [name for name in predicted if name in columns]
        self._held = held

    def set(self, **values: Any) -> None:
        """Change some controls, the file first, since it decides which columns there are."""
        if isinstance(values.get("predicted"), str):
            values["predicted"] = (values["predicted"],)
        if "file" in values and values["file"] == self._file.value:
            self._read()  # it may have been edited since
        super().set(**dict(sorted(values.items(), key=lambda item: item[0] != "file")))

    def compute(
        self,
        actual: str | None,
        predicted: tuple[str, ...],
        kind: str,
        threshold: float,
        positive: str,
        priced: bool,
        c_fp: float,
        c_fn: float,
        **_: Any,
    ) -> Evaluation:
        self.controls["threshold"].disabled = kind == "labels"
        self.controls["c_fp"].disabled = self.controls["c_fn"].disabled = not priced
        if isinstance(self._table, str):
            raise InputError(self._table)
        if actual is None or not predicted:
            raise InputError("Choose the column of actual classes, and one of predictions.")
        if (scored := kind == "scores") and len(predicted) > 1:
            raise InputError("Choose one column of scores. Only labels can stand side by side.")
        estimated, score = (None, predicted[0]) if scored else (predicted, None)
        read = self._predictions(self._table, actual, estimated, score, positive.strip() or None)
        costs = {"c_fp": c_fp, "c_fn": c_fn} if priced else {}
        return read.report(threshold if scored else None, **costs)

    def show(self, value: Evaluation) -> str:
        return self._report.show(value)
