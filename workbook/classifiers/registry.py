"""What a metric knows about itself, and the one list of them all."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from workbook.classifiers.arithmetic import Score, order, plain
from workbook.classifiers.display import format_number
from workbook.classifiers.matrix import CELLS, ConfusionMatrix
from workbook.errors import InputError

_WHEN_EMPTY = {
    "ap": "there are no actual positives",
    "an": "there are no actual negatives",
    "ep": "nothing was flagged",
    "en": "everything was flagged",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Metric:
    """A function from a confusion matrix, or a sweep of them, to a number."""

    function: Callable[[ConfusionMatrix], Score]
    key: str
    name: str
    symbol: str  # plain text, for tight figures
    meaning: str
    formula: str  # LaTeX in TP, FP, FN and TN alone, with every product written out
    aliases: tuple[str, ...] = ()
    range: tuple[float, float] = (0, 1)
    better: Literal["higher", "lower"] | None = "higher"
    needs: tuple[str, ...] = ()  # the margins whose being empty can make it 0/0

    def __call__(self, matrix: ConfusionMatrix) -> Score:
        if not isinstance(matrix, ConfusionMatrix):
            raise InputError(
                f"{self.name} takes a ConfusionMatrix, not a {type(matrix).__name__}: make one "
                "with ConfusionMatrix(tp=, fp=, fn=, tn=) or ConfusionMatrix.from_labels."
            )
        return plain(self.function(matrix))

    @property
    def cells(self) -> tuple[str, ...]:
        """The cells that the formula uses, out of "tp", "fp", "fn" and "tn"."""
        return tuple(cell for cell in CELLS if cell.upper() in self.formula)

    @property
    def sign(self) -> int:
        """1 if higher is better, −1 if lower is, and 0 if neither."""
        return {"higher": 1, "lower": -1, None: 0}[self.better]

    def prefers(self, a: ConfusionMatrix, b: ConfusionMatrix) -> Score:
        """1 where `a` is better, −1 where `b` is, 0 for a tie and NaN where either is undefined."""
        return order(self(a), self(b)) * self.sign + 0.0  # adding 0.0 turns −0.0 into 0.0

    def reason(self, matrix: ConfusionMatrix) -> str | None:
        """Why the value is undefined for this one matrix, or None if it is defined."""
        if not math.isnan(self(matrix)):
            return None
        if matrix.n == 0:
            return "the matrix is empty"
        return " and ".join(_WHEN_EMPTY[m] for m in self.needs if getattr(matrix, m) == 0)

    def format(self, matrix: ConfusionMatrix, digits: int = 3) -> str:
        """The value for one matrix as text: "0.800", "∞" or "undefined (nothing was flagged)"."""
        text, reason = format_number(self(matrix), digits), self.reason(matrix)
        return f"{text} ({reason})" if reason else text

    def __repr__(self) -> str:
        return f"<Metric {self.key}: {self.name}>"

    def _repr_markdown_(self) -> str:
        return f"**{self.name}** $= {self.formula}$\n\n{self.meaning}"


class UnknownMetricError(InputError, KeyError):
    """A name that is no metric's. It is a KeyError too, so that `in` and `get` work."""

    __str__ = InputError.__str__


def _fold(name: object) -> str:
    return re.sub(r"[\s_'’]|-(?=\w)", "", str(name).casefold()).replace("−", "-")


class Registry(Mapping[str, Metric]):
    """Metrics by key. Look-up also takes a name, a symbol or an alias, in any letter case."""

    def __init__(self) -> None:
        self._by_key: dict[str, Metric] = {}
        self._by_name: dict[str, Metric] = {}

    def register(self, name: str, symbol: str, **facts: Any) -> Callable[[Any], Metric]:
        """A decorator. The function's name is the key, and its docstring gives the meaning."""

        def add(function: Callable[[ConfusionMatrix], Score]) -> Metric:
            key, doc = function.__name__, inspect.getdoc(function) or ""
            meaning = " ".join(doc.split("\n\n")[0].split())
            metric = Metric(
                function=function, key=key, name=name, symbol=symbol, meaning=meaning, **facts
            )
            vars(metric).update(__doc__=doc, __name__=key, __wrapped__=function)  # for help and ??
            self._by_key[key] = metric
            self._by_name |= {_fold(text): metric for text in (key, name, symbol, *metric.aliases)}
            return metric

        return add

    def __getitem__(self, name: str | Metric) -> Metric:
        if isinstance(name, Metric):
            return name
        if _fold(name) == "fm":
            raise UnknownMetricError("'FM' is ambiguous: ask for 'f1' or for 'fowlkes_mallows'.")
        if _fold(name) not in self._by_name:
            raise UnknownMetricError(
                f"No metric is called {name!r}. Choose from {', '.join(self)}."
            )
        return self._by_name[_fold(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_key)

    def __len__(self) -> int:
        return len(self._by_key)

    def __repr__(self) -> str:
        return f"<{len(self)} metrics: {', '.join(self)}>"
