"""Numbers and tables as text."""

import math
from collections.abc import Sequence


def format_number(value: float, digits: int = 3) -> str:
    """A score to `digits` decimals, never as "nan", "inf" or "-0.000"."""
    if math.isnan(value):
        return "undefined"
    return "∞" if value == math.inf else f"{value:z.{digits}f}"


def format_percentage(value: float) -> str:
    """A score that already runs to 100, such as MoJoFM: "87.5%", or "undefined"."""
    return format_number(value, 1) + ("" if math.isnan(value) else "%")


def format_count(value: float) -> str:
    """A count or an amount: 1,200 when whole, 12.35 when not, and 0.0004 rather than 0."""
    return f"{value:.3g}" if abs(value) < 1 else f"{value:,.2f}".rstrip("0").rstrip(".")


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """Rows in aligned columns: the first to the left and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
