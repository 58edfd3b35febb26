"""Matplotlib figures from results. Each module draws one kind of result on axes that it is given.

Nothing here touches pyplot or `rcParams`, so the reader's own plots keep their look.
"""

from workbook.plots.picture import Picture, figure, label
from workbook.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LINES,
    MARKERS,
    ORANGE,
    PALETTE,
    PURPLE,
    RED,
    SKY,
    YELLOW,
    literal,
    tint,
)

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "LINES",
    "MARKERS",
    "ORANGE",
    "PALETTE",
    "PURPLE",
    "RED",
    "SKY",
    "YELLOW",
    "Picture",
    "figure",
    "label",
    "literal",
    "tint",
]
