"""A pane for a report of `evaluate` or `compare`."""

import textwrap
from collections.abc import Sequence
from typing import TypeAlias

import ipywidgets
from matplotlib.figure import SubFigure

from workbook.classifiers import ConfusionMatrix
from workbook.plots import INK, literal
from workbook.plots.picture import WIDTH
from workbook.plots.table import draw_table
from workbook.reports.page import Block, Report, as_html
from workbook.widgets.matrix_panes import MatrixTable
from workbook.widgets.panes import Pane

_LINE, _GAP, _LETTER = 17, 12, 7  # pixels in the still picture
_ASIDE, _ASIDE_LETTERS = 500, 72  # a long table this narrow leaves room for the rest beside it
_STYLE = """<style>
.wb-report { display: flex; flex-wrap: wrap; gap: 0 20px; overflow: auto; }
.wb-report > div { min-width: 0; font-size: 13px; line-height: 1.3; overflow-wrap: break-word; }
.wb-report th { position: sticky; top: 0; background: var(--jp-layout-color0); }
.wb-report p { margin: 0 0 10px; font-weight: normal !important; }
.wb-report table { width: 100%; margin-bottom: 10px; border-collapse: collapse; }
.wb-report :is(th, td) { padding: 0 5px !important; border-bottom: var(--wb-rule); }
</style>"""

_Plain: TypeAlias = str | list[Sequence[str]]  # a paragraph, or the rows of a table


class ReportPane(Pane):
    """The same sentences and tables that the command prints. Past `tallest` pixels it scrolls."""

    def __init__(self, tallest: int = 330) -> None:
        super().__init__(ipywidgets.HTML(), WIDTH, 0)
        self._matrix, self._tallest = MatrixTable(), tallest

    def show(self, report: Report) -> str:
        """Show the body of the report, and return its conclusion, for the explorer's caption."""
        conclusion, *body = map(self._plain, report.blocks())
        self._columns = _arranged(body)
        self.height = max(
            sum(_height(block, width) for block in blocks) for width, blocks in self._columns
        )
        columns = "".join(
            f'<div style="flex: {width} 1 {0.8 * width:.0f}px">{as_html(blocks)}</div>'
            for width, blocks in self._columns
        )
        self.widget.value = (
            f'{_STYLE}<div class="wb-report" style="max-height: {self._tallest}px" tabindex="0">'
            f"{columns}</div>"
        )
        return str(conclusion)

    def _plain(self, block: Block) -> _Plain:
        if not isinstance(block, ConfusionMatrix):
            return block
        self._matrix.show_matrix("", block)
        return [list(map(str, row)) for row in self._matrix.rows]

    def draw(self, area: SubFigure) -> None:
        left = 0
        for width, blocks in self._columns:
            top = self.height
            for block in blocks:
                height = _height(block, width) - _GAP
                box = (left + 6) / WIDTH, (top - height) / self.height
                ax = area.add_axes((*box, (width - 18) / WIDTH, height / self.height))
                if isinstance(block, str):
                    ax.set_axis_off()
                    lines = literal("\n".join(_wrapped(block, width)))
                    ax.text(0, 1, lines, va="top", size=9, color=INK, linespacing=1.3)
                else:
                    draw_table(ax, block, "l".ljust(len(block[0]), "r"))
                    room = (width - 18) / (_LETTER * _letters(block))
                    for text in ax.texts:  # Smaller type where the columns would collide.
                        text.set_fontsize(9 if room >= 1 else 8 * room)
                top -= height + _GAP
            left += width


def _arranged(blocks: list[_Plain]) -> list[tuple[int, list[_Plain]]]:
    """The width and the blocks of each column."""
    tallest = max(blocks, key=lambda block: _height(block, WIDTH))
    rest = [block for block in blocks if block is not tallest]
    long = isinstance(tallest, list) and len(tallest) > 15 and _letters(tallest) <= _ASIDE_LETTERS
    if long and rest:
        return [(WIDTH - _ASIDE, rest), (_ASIDE, [tallest])]
    return [(WIDTH, blocks)]


def _letters(rows: list[Sequence[str]]) -> int:
    """The width of a table, with the gaps between its columns."""
    return sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))


def _wrapped(paragraph: str, width: int) -> list[str]:
    return textwrap.wrap(paragraph, (width - 18) // _LETTER) or [""]


def _height(block: _Plain, width: int) -> int:
    return _GAP + _LINE * len(_wrapped(block, width) if isinstance(block, str) else block)
