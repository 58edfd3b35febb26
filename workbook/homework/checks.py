"""The sanity checks that students see, and the marks that hidden tests award."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from workbook.exercises.judging import Unanswered, agree

PARTS = "application/vnd.workbook.marks+json"


def close(given: Any, expected: Any, tolerance: float = 0.001) -> bool:
    """Equality that forgives rounding to three decimals, letter case, and a list for a set."""
    return agree(given, expected, tolerance)


def _reason(error: Exception) -> str:
    if isinstance(error, Unanswered):
        return "Not answered yet."
    if isinstance(error, AssertionError):
        return str(error) or "That is not right."
    return f"{type(error).__name__}: {error}"


@contextmanager
def sanity(*answers: Any) -> Iterator[None]:
    """Report on the assertions inside in one line, and let the notebook run on."""
    verdict = "✓ The sanity check passes. It does not tell you whether the answer is right."
    try:
        yield
    except Unanswered as error:
        verdict = _reason(error)
    except Exception as error:
        verdict = f"✗ {_reason(error)}"
    has_gaps = repr(...) in repr(answers)
    print("Not answered yet: replace each ... above." if has_gaps else verdict)


class Marks:
    """Points for the parts of a question. End the hidden tests with it, and nbgrader reads the sum.

    Each part's name, and the message of an assertion that fails, go into the feedback.
    """

    def __init__(self) -> None:
        self.parts: list[dict[str, Any]] = []

    @contextmanager
    def part(self, points: float, name: str) -> Iterator[None]:
        """Award `points` unless the code inside raises an error."""
        earned, reason = points, ""
        try:
            yield
        except Exception as error:
            earned, reason = 0, _reason(error)
        self.parts.append({"name": name, "earned": earned, "points": points, "reason": reason})

    def __repr__(self) -> str:
        return str(round(sum(part["earned"] for part in self.parts), 9))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {"text/plain": repr(self), PARTS: {"parts": self.parts}}
