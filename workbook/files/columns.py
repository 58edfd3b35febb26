"""Decompositions and graphs as tables: which column is which."""

from functools import partial

from workbook.clustering import Graph
from workbook.files.delimited import folded, locate
from workbook.files.numbers import as_weights
from workbook.files.source import Text
from workbook.files.table import Table

# A role's own name comes first, and wins over the other headings that people use for it.
HEADINGS = {
    "entity": ("entity", "file", "filename", "class", "node", "item", "name", "path"),
    "cluster": ("cluster", "subsystem", "component", "package", "group", "community", "label"),
    "source": ("source", "from", "src"),
    "target": ("target", "to", "dst"),
    "weight": ("weight", "count"),
}


def memberships(text: Text) -> tuple[list[str], list[str]]:
    """Parallel lists of clusters and entities."""
    table = _table(text)
    if _column(table, "source") and _column(table, "target"):
        raise text.error("this table lists dependencies; give one with entity and cluster columns.")
    entity, cluster = _pair(text, table, "entity", "cluster")
    return _names(table, cluster, entity)


def edges(text: Text) -> Graph:
    table = _table(text)
    source, target = _pair(text, table, "source", "target")
    weights = None
    if weight := _column(table, "weight"):
        weights = as_weights(table.numbers(weight), partial(table.error, weight))
    elif len(table.columns) > 2:
        text.notice("no column is headed 'weight', so each row weighs 1.")
    return Graph.from_lists(*_names(table, source, target), weights)


def _names(table: Table, one: str, other: str) -> tuple[list[str], list[str]]:
    """Two columns of names, with no second header and no rows swallowed by a stray quote."""
    table.load(one, other)
    first, second = table.text(one), table.text(other)
    if one in first and (one, other) in (rows := list(zip(first, second, strict=True))):
        raise table.error(one, rows.index((one, other)), "repeats the header; delete that row")
    for column, names in (one, first), (other, second):
        if "\n" in "".join(names):
            index = next(i for i, name in enumerate(names) if "\n" in name)
            raise table.error(column, index, "runs over several lines; check its quotes")
    return first, second


def _table(text: Text) -> Table:
    return Table(locate(text, {name for names in HEADINGS.values() for name in names}))


def _column(table: Table, role: str) -> str | None:
    found = [name for name in table.columns if folded(name) in HEADINGS[role]]
    found = [name for name in found if folded(name) == role] or found
    return found[0] if len(found) == 1 else None


def _pair(text: Text, table: Table, one: str, other: str) -> tuple[str, str]:
    """The columns for two roles. Of two columns, it is enough that one has a known heading."""
    first, second = _column(table, one), _column(table, other)
    rest = [name for name in table.columns if name not in (first, second)]
    if len(rest) == 1 and folded(rest[0]) not in HEADINGS["weight"]:
        first, second = first or rest[0], second or rest[0]
    if first is None or second is None or first == second:
        found = ", ".join(f"{name!r:.40}" for name in table.columns[:20])
        raise text.error(f"the header must name columns {one!r} and {other!r}, but it has {found}.")
    return first, second
