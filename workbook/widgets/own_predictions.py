"""The report of `evaluate` on a file of the reader's own."""

from contextlib import suppress
from typing import Any

import ipywidgets

from workbook.datasets import defects
from workbook.errors import InputError
from workbook.files import Upload, read_table
from workbook.reports import evaluate
from workbook.widgets.controls import choice, number, text
from workbook.widgets.frame import Explorer
from workbook.widgets.report_pane import ReportPane
from workbook.widgets.upload import FileChoice

_PRESETS: dict[str, dict[str, Any]] = {
    "Size as a score": {},
    "A column of labels": {"kind": "labels", "predicted": ("big",)},
    "Three rules side by side": {"kind": "labels", "predicted": ("big", "complex", "nested")},
    "No costs known": {"actual": "changes", "priced": False},
}


def _example() -> Upload:
    """pandas 2.2, with two measures that can serve as scores and the labels of three rules."""
    modules = defects("pandas", "test")
    table = modules[["module", "defective", "changes", "loc", "complexity"]].assign(
        big=modules["loc"] >= 300,
        complex=modules.max_complexity > 10,
        nested=modules.max_nesting > 4,
    )
    return Upload("pandas-2.2.csv", table.to_csv(index=False).encode())


class OwnPredictions(Explorer[Any]):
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
            "kind": choice("are", "scores", {"scores": "scores", "labels": "labels"}),
            "threshold": number("flagged from", 300),
            "priced": ipywidgets.Checkbox(True, description="Costs are known", indent=False),
            "c_fp": number("A false alarm costs", 1, width=240),
            "c_fn": number("A miss costs", 5),
        }
        controls["positive"].placeholder = "automatic"
        controls["priced"].layout.width = "auto"
        self._actual.layout.max_width, self._predicted.layout.width = "220px", "490px"
        for name in ("threshold", "c_fp", "c_fn"):
            controls[name].continuous_update = False  # each update reads the whole file
        self._held = True
        self._list_columns()
        self._actual.value, self._predicted.value = "defective", ("loc",)
        self._file.observe(lambda _: self._list_columns(), "value")
        self._report = ReportPane()
        super().__init__("Your own predictions", controls, [[self._report]], _PRESETS, start)

    def _list_columns(self) -> None:
        """Offer the file's columns. A choice stays if the file has that column too."""
        with suppress(InputError):  # `compute` meets the same problem, and shows it
            source = self._file.source
            columns = read_table(source).columns if source else ()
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
    ) -> Any:
        self.controls["threshold"].disabled = kind == "labels"
        self.controls["c_fp"].disabled = self.controls["c_fn"].disabled = not priced
        if (source := self._file.source) is None:
            raise InputError("Upload a CSV, TSV or ARFF file, or type its path and press Enter.")
        if actual is None or not predicted:
            read_table(source)  # a file that cannot be read is the first thing to mend
            raise InputError("Choose the column of actual classes, and one of predictions.")
        options: dict[str, Any] = {"c_fp": c_fp, "c_fn": c_fn} if priced else {}
        if kind == "labels":
            options["estimated"] = predicted
        elif len(predicted) == 1:
            options |= {"score": predicted[0], "threshold": threshold}
        else:
            raise InputError("Choose one column of scores. Only labels can stand side by side.")
        return evaluate(source, actual=actual, positive=positive.strip() or None, **options)

    def show(self, value: Any) -> str:
        return self._report.show(value)
