"""What every exercise that asks for decompositions checks first."""

from typing import Any

from workbook.clustering import Decomposition
from workbook.errors import InputError
from workbook.exercises.exercise import Wrong


def decomposition(answer: Any) -> Decomposition:
    """`answer`, if it is a decomposition or the text of one."""
    if isinstance(answer, Decomposition):
        return answer
    if not isinstance(answer, str):
        raise Wrong('Give each decomposition as text, such as "a b | c d".')
    try:
        return Decomposition.parse(answer)
    except InputError as problem:
        raise Wrong(str(problem)) from None


def two_decompositions(answer: Any) -> tuple[Decomposition, Decomposition]:
    """A and B, if `answer` is two decompositions of the same entities."""
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Wrong('Give A and then B, such as ("a b | c", "a | b c").')
    a, b = map(decomposition, answer)
    if set(a.entities) != set(b.entities):
        raise Wrong("A and B must hold the same entities, with spaces between them.")
    return a, b
