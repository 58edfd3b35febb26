"""A table of sentences, which pandas would cut short and push to the right."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class _ProseTable:
    frame: pd.DataFrame

    def __repr__(self) -> str:
        return self.frame.to_csv(index=False, sep="|", lineterminator="\n")

    def _repr_html_(self) -> str:
        html = self.frame.to_html(index=False, border=0)
        for tag in ("td", "th"):
            html = html.replace(f"<{tag}>", f'<{tag} style="text-align: left; max-width: none">')
        return html


def prose_table(frame: pd.DataFrame) -> object:
    """Show every cell of `frame` in full and aligned left, without its index."""
    return _ProseTable(frame)
