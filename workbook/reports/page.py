"""Sentences and tables, shown as text or as HTML. Whatever they contain stays text."""

import html
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeAlias

from workbook.classifiers import ConfusionMatrix
from workbook.classifiers.display import text_table

# A paragraph, a matrix, or the rows of a table with its headings first.
Block: TypeAlias = str | ConfusionMatrix | list[Sequence[str]]


class Report(ABC):
    """What a terminal, a notebook and an explorer all show in the same words."""

    @abstractmethod
    def blocks(self) -> list[Block]:
        """The conclusion, and then the tables and notes behind it."""

    def __repr__(self) -> str:
        return _as_text(self.blocks())

    def _repr_html_(self) -> str:
        return as_html(self.blocks())


def _as_text(blocks: Sequence[Block]) -> str:
    def text(block: Block) -> str:
        if isinstance(block, str):
            return textwrap.fill(block, 88, break_long_words=False, break_on_hyphens=False)
        return text_table(block) if isinstance(block, list) else str(block)

    return "\n\n".join(map(text, blocks))


def as_html(blocks: Sequence[Block]) -> str:
    """The first block is the conclusion, and is set in bold."""

    def markup(block: Block, weight: str = "normal") -> str:
        if isinstance(block, str):
            return f'<p style="max-width: 48em; font-weight: {weight}">{_escaped(block)}</p>'
        if isinstance(block, ConfusionMatrix):
            return block._repr_html_() or ""
        head, body = _row("th", block[0]), "".join(_row("td", row) for row in block[1:])
        return f'<table style="margin-left: 0"><thead>{head}</thead><tbody>{body}</tbody></table>'

    return f"<div>{markup(blocks[0], 'bold')}{''.join(map(markup, blocks[1:]))}</div>"


def _row(tag: str, cells: Sequence[str]) -> str:
    boxes = (
        f'<{tag} style="padding: 0.2em 0.9em; text-align: {"right" if i else "left"}">'
        f"{_escaped(cell)}</{tag}>"
        for i, cell in enumerate(cells)
    )
    return f"<tr>{''.join(boxes)}</tr>"


def _escaped(text: str) -> str:
    """MathJax reads `$…$` and `\\(…\\)` as maths, but never across an element."""
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
