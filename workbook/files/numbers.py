"""Numbers as spreadsheets write them: `1234.5`, `1,234.5`, `1234,5` or `1.234,5`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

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

    def value(self, cell: str) -> float:
        return float(cell.translate(self._plain))


_POINT, _COMMA = _Notation(".", ","), _Notation(",", ".")


def is_number(cell: str) -> bool:
    return bool(_POINT.fits(cell) or _COMMA.fits(cell))


def parse_numbers(
    cells: Sequence[str], error: Callable[[int, str], InputError], *, commas_nearby: bool = False
) -> NDArray[np.float64]:
    """One column of finite numbers in one notation. `error(index, cause)` blames a cell.

    `1,234` is read only if another cell settles what its comma means. The same goes for `1.234`
    when there are `commas_nearby`, that is, when other columns have decimal commas.
    """
    values = None
    joined = "".join(cells)
    if "_" not in joined and not (commas_nearby and "." in joined):
        with suppress(ValueError):
            values = np.fromiter(map(float, cells), np.float64, len(cells))
    if values is None:
        values = _in_one_notation(cells, error)
    if not np.isfinite(values).all():
        raise error(int(np.isfinite(values).argmin()), "is not a finite number; correct it")
    return values


def parse_weights(
    cells: Sequence[str], error: Callable[[int, str], InputError]
) -> NDArray[np.float64]:
    weights = parse_numbers(cells, error)
    if (weights < 0).any():
        raise error(int((weights < 0).argmax()), "is negative; a weight must be 0 or more")
    return weights


def _in_one_notation(
    cells: Sequence[str], error: Callable[[int, str], InputError]
) -> NDArray[np.float64]:
    misfits = {
        notation: next((i for i, cell in enumerate(cells) if not notation.fits(cell)), None)
        for notation in (_POINT, _COMMA)
    }
    readings = [
        np.fromiter(map(notation.value, cells), np.float64, len(cells))
        for notation, misfit in misfits.items()
        if misfit is None
    ]
    if not readings:
        index = max(misfit or 0 for misfit in misfits.values())
        if is_number(cells[index]):
            raise error(index, "has another decimal mark than the numbers above it; use one mark")
        raise error(index, "is not a number; correct it")
    differ = readings[0] != readings[-1]
    if differ.any():
        index = int(differ.argmax())
        both = " or ".join(f"{reading[index]:g}" for reading in readings)
        raise error(index, f"could be {both}; use a decimal point and no thousands separator")
    return readings[0]
