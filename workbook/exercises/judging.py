"""Comparing an answer with the solution by value, and naming the likely slip."""

import math
import reprlib
from collections.abc import Callable, Mapping
from copy import deepcopy
from numbers import Real
from typing import Any

import numpy as np

from workbook.exercises.exercise import Exercise, Wrong

_EXACT = 1e-9  # a function is held to the definition, not to a rounded value
_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 90
_BRIEF.maxlist = _BRIEF.maxtuple = _BRIEF.maxdict = 12


class Unanswered(Exception):
    """The answer still holds the `...` that the exercise came with."""


def judge(exercise: Exercise, answer: Any) -> None:
    """Return if `answer` is right. Otherwise raise `Wrong` or `Unanswered`."""
    if _blank(answer):
        raise Unanswered
    if exercise.judge:
        exercise.judge(answer)
    elif exercise.cases:
        _judge_function(exercise, answer)
    else:
        _judge_value(exercise, answer)


def _blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    return answer is ... or (isinstance(answer, list | tuple | set) and any(map(_blank, answer)))


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def agree(given: Any, expected: Any, tolerance: float) -> bool:
    """Equality that forgives rounding, letter case, and a list for a tuple or a set."""
    given, expected = _plain(given), _plain(expected)
    if isinstance(expected, Real) and isinstance(given, Real):
        both_undefined = math.isnan(given) and math.isnan(expected)
        return both_undefined or math.isclose(given, expected, abs_tol=tolerance)
    if isinstance(expected, str) and isinstance(given, str):
        return given.strip().casefold() == expected.casefold()
    if isinstance(expected, Mapping) and isinstance(given, Mapping):
        return given.keys() == expected.keys() and all(
            agree(given[key], expected[key], tolerance) for key in expected
        )
    if isinstance(expected, set | frozenset) and isinstance(given, set | frozenset | list | tuple):
        return all(any(agree(g, e, tolerance) for e in expected) for g in given) and all(
            any(agree(g, e, tolerance) for g in given) for e in expected
        )
    if isinstance(expected, list | tuple) and isinstance(given, list | tuple):
        return len(given) == len(expected) and all(
            agree(g, e, tolerance) for g, e in zip(given, expected, strict=True)
        )
    return isinstance(given, type(expected)) and bool(given == expected)


def _judge_value(exercise: Exercise, answer: Any) -> None:
    expected, tolerance = exercise.solve(), 0.5 * 10**-exercise.places + _EXACT
    if agree(answer, expected, tolerance):
        return
    in_parts = isinstance(expected, Mapping)
    if in_parts and not (isinstance(answer, Mapping) and answer.keys() == expected.keys()):
        raise Wrong(f"Give a dict with the keys {', '.join(map(repr, expected))}.")
    for slip, message in exercise.slips:
        if agree({key: answer[key] for key in slip} if in_parts else answer, slip, tolerance):
            raise Wrong(message)
    if not in_parts:
        raise Wrong(_advice(answer, expected, exercise.places))
    off = [key for key in expected if not agree(answer[key], expected[key], tolerance)]
    right = f"{len(expected) - len(off)} of {len(expected)} parts are right."
    advice = _advice(answer[off[0]], expected[off[0]], exercise.places)
    raise Wrong(f"{right} Look again at {', '.join(map(repr, off))}. {advice}")


def _advice(given: Any, expected: Any, places: int) -> str:
    """What can be said of a wrong value that is no known slip."""
    given, expected = _plain(given), _plain(expected)
    if isinstance(expected, bool):
        if not isinstance(given, bool):
            return "Answer True or False."
    elif isinstance(expected, Real):
        if not isinstance(given, Real):
            return f"Give a number, not {_BRIEF.repr(given)}."
        if isinstance(expected, float) and expected:
            if math.isclose(given, 100 * expected, rel_tol=0.02):
                return "That looks like a percentage. Give a share, where 1 means all."
            if math.isclose(100 * float(given), expected, rel_tol=0.02):
                return "That looks like a share. Give a percentage, where 100 means all."
            if agree(given, expected, 10 ** (1 - places) / 2):
                return (
                    f"That is close, but not right to {places} decimals. Did you round too early?"
                )
    return f"{_BRIEF.repr(given)} is not the answer."


def _outcome(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """What the function returns, or the error that it raises."""
    try:
        return function(*deepcopy(case))
    except Exception as error:
        return error


def _same_outcome(first: Any, second: Any) -> bool:
    if isinstance(second, Exception):
        return type(first) is type(second)
    return agree(first, second, _EXACT)


def _judge_function(exercise: Exercise, answer: Any) -> None:
    if not callable(answer):
        raise Wrong("Give the function itself: its name, with no brackets after it.")
    outcomes = [_outcome(answer, case) for case in exercise.cases]
    if all(map(_blank, outcomes)):
        raise Unanswered
    model = exercise.solve()
    for case, outcome in zip(exercise.cases, outcomes, strict=True):
        expected = model(*deepcopy(case))
        if agree(outcome, expected, _EXACT):
            continue
        call = f"For {', '.join(map(_BRIEF.repr, case))} your function"
        if isinstance(outcome, Exception):
            report = f"{call} raised {type(outcome).__name__}: {outcome}."
        elif outcome is None:
            report = f"{call} returned None. Is a return statement missing?"
        else:
            got, wanted = (_BRIEF.repr(_plain(value)) for value in (outcome, expected))
            report = f"{call} returned {got}, and it should be {wanted}."
        for slip, message in exercise.slips:
            slipped = [_outcome(slip, case) for case in exercise.cases]
            if all(map(_same_outcome, outcomes, slipped)):
                raise Wrong(f"{message} {report}")
        raise Wrong(report)
