"""How a reader of decompositions or graphs tells what it skipped."""

import warnings
from collections.abc import Iterable

from workbook.clustering import Notice


def deliver(found: Iterable[str], notices: list[str] | None, stacklevel: int = 3) -> None:
    """Append to the caller's `notices` or, if there is no such list, warn of each."""
    if notices is None:
        for notice in found:
            warnings.warn(notice, Notice, stacklevel)
    else:
        notices += found
