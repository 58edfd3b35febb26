"""What every exercise that asks for a confusion matrix checks first."""

from typing import Any

from workbook.classifiers import ConfusionMatrix
from workbook.exercises.exercise import Wrong


def whole_matrix(answer: Any) -> ConfusionMatrix:
    """`answer`, if it is one matrix of whole numbers."""
    if not isinstance(answer, ConfusionMatrix) or answer.shape:
        raise Wrong("Give one matrix: ConfusionMatrix(tp=..., fp=..., fn=..., tn=...).")
    if any(cell % 1 for cell in answer.cells):
        raise Wrong("The cells count modules, so they are whole numbers.")
    return answer
