"""Numbers as spreadsheets write them: `1234.5`, `1,234.5`, `1234,5` or `1.234,5`."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray

from workbook.errors import InputError

_SPACES = " \u00a0\u202f'’"  # these separate thousands with either decimal mark


class _Notation:
    def __init__(self, decimal: str, thousands: str) -> None:
        whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+|\d*)"
        pattern = rf"[-+−]?(?=[{decimal}]?\d){whole}(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"
        self.fits = re.compile(pattern).fullmatch
        self._plain = str.maketrans(f"{decimal}−", ".-", thousands + _SPACES)

    def values(self, cells: Sequence[str]) -> NDArray[np.float64]:
        plain = "\n".join(cells).translate(self._plain).split("\n")
        return np.fromiter(map(float, plain), np.float64, len(cells))


_POINT, _COMMA = _Notation(".", ","), _Notation(",", ".")


def _fitting(cell: str) -> list[_Notation]:
    return [notation for notation in (_POINT, _COMMA) if notation.fits(cell)]


def is_number(cell: str) -> bool:
    return bool(_fitting(cell))


def parse_numbers(
    cells: Sequence[str], error: Callable[[int, str], InputError], nearby: Iterable[str] = ()
) -> NDArray[np.float64]:
    """One column of finite numbers in one notation. `error(index, cause)` blames a cell.

    What `1,234` means is settled by the other cells of the column or, failing that, by the
    `nearby` cells of other columns. `1.234` is doubted only where there are decimal commas.
    """
    seen = {fitting[0] for fitting in map(_fitting, nearby) if len(fitting) == 1}
    values = None
    if _COMMA not in seen and "_" not in "".join(cells):
        with suppress(ValueError):
            values = np.fromiter(map(float, cells), np.float64, len(cells))
    if values is None:
        values = _in_one_notation(cells, error, seen)
    if not np.isfinite(values).all():
        raise error(int(np.isfinite(values).argmin()), "is not a finite number; correct it")
    return values


def as_weights(
    weights: NDArray[np.float64], error: Callable[[int, str], InputError]
) -> NDArray[np.float64]:
    if (weights < 0).any():
        raise error(int((weights < 0).argmax()), "is negative; a weight must be 0 or more")
    return weights


def _in_one_notation(
    cells: Sequence[str], error: Callable[[int, str], InputError], seen: set[_Notation]
) -> NDArray[np.float64]:
    misfits = {n: next(filterfalse(n.fits, cells), None) for n in (_POINT, _COMMA)}
    possible = [notation for notation, misfit in misfits.items() if misfit is None]
    possible = [notation for notation in possible if notation in seen] or possible
    readings = [notation.values(cells) for notation in possible]
    if not readings:
        index = max(map(cells.index, misfits.values()))
        if is_number(cells[index]):
            raise error(index, "has another decimal mark than the numbers above it; use one mark")
        raise error(index, "is not a number; correct it")
    differ = readings[0] != readings[-1]
    if differ.any():
        index = int(differ.argmax())
        both = " or ".join(f"{reading[index]:g}" for reading in readings)
        raise error(index, f"could be {both}; use a decimal point and no thousands separator")
    return readings[0]
