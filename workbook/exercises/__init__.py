"""Feedback on exercises: `check("01.2", answer)`, `hint("01.2")` and `solution("01.2")`."""

from workbook.exercises.feedback import check, hint, solution

__all__ = ["check", "hint", "solution"]
