"""Dependency graphs from RSF, MDG or a table of edges."""

import re
from itertools import islice

from workbook.clustering import Graph
from workbook.files import bunch, columns, rsf
from workbook.files.notices import deliver
from workbook.files.numbers import is_number
from workbook.files.source import Source, Text, read_text


def read_graph(source: Source, *, notices: list[str] | None = None) -> Graph:
    """Read dependencies. What was skipped is appended to `notices`, or else becomes a warning.

    In RSF, each line with a verb other than `contain` and `type` is an edge of weight 1. MDG has
    `source target [weight]` on each line, and a table has columns of those names.
    """
    text = read_text(source)
    graph = _graph(text)
    deliver(text.notices, notices)
    return graph


def _graph(text: Text) -> Graph:
    first = text.first_statement()
    if not re.match(r"(?i)depends\s+\S+\s", first):  # That is RSF, whatever the file is called.
        if text.suffix in (".bunch", ".sil"):
            raise text.error("this is a decomposition; give a file of dependencies.")
        if text.is_table() or re.match(r"(?i)\W*+source\W++target\b", first):
            return columns.edges(text)
        if text.suffix == ".mdg" or (text.suffix != ".rsf" and _looks_like_mdg(text)):
            if re.fullmatch(r"(?i)from\s+to|src\s+dst", first):
                raise text.error(f"{first!r} is a header, which MDG has not: start it with #.")
            return bunch.mdg(text)
    sources, targets, skipped = rsf.facts(text, lambda verb: verb not in ("contain", "type"))
    if not sources:
        found = f", only {rsf.describe(skipped)}" if skipped else ""
        raise text.error(f"there are no dependencies{found}; write `depends source target`.")
    return Graph.from_lists(sources, targets)


def _looks_like_mdg(text: Text) -> bool:
    """Whether each line is two names and perhaps a weight, rather than a verb and two names."""
    top = [rsf.fields(text, number, line) for number, line in islice(text.statements(), 1000)]
    if any(len(words) < 3 for words in top):
        return True
    numbered_nodes = all(is_number(words[1]) and not is_number(words[0]) for words in top)
    return not numbered_nodes and all(is_number(words[2]) for words in top)
