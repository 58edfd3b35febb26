"""Showing a problem as plain text, and reading a student's working."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from workbook.classifiers import ConfusionMatrix
from workbook.clustering import Decomposition, Graph, Tree
from workbook.errors import InputError


def show(**things: Decomposition | Tree | Graph) -> None:
    """Print each under its name: a cluster or an edge a line, and nesting by indentation."""
    print("\n\n".join("\n  ".join([name, *_lines(thing)]) for name, thing in things.items()))


def _lines(thing: Decomposition | Tree | Graph) -> Iterator[str]:
    if isinstance(thing, Graph):
        yield from (f"{x} → {y}  weight {weight:g}" for x, y, weight in thing.edges)
        return
    tree = thing if isinstance(thing, Tree) else Tree.from_decomposition(thing)
    paths = tree.paths
    members = {
        path: " ".join(sorted(map(str, entities)))
        for path, entities in groupby(sorted(paths, key=paths.__getitem__), paths.__getitem__)
    }
    if () in members:
        yield members[()]
    for path in sorted({home[: k + 1] for home in members for k in range(len(home))}):
        yield f"{'    ' * (len(path) - 1)}{path[-1]}: {members.get(path, '')}".rstrip()


def as_matrix(answer: ConfusionMatrix | Mapping[str, float]) -> ConfusionMatrix:
    """A matrix, whether it is given as one or as a dict of its cells in any letter case."""
    if isinstance(answer, ConfusionMatrix):
        return answer
    if not isinstance(answer, Mapping):
        raise InputError('Give the matrix as {"tp": ..., "fp": ..., "fn": ..., "tn": ...}.')
    return ConfusionMatrix(**{cell.lower(): count for cell, count in answer.items()})


def names_in(answer: str | Iterable[str]) -> list[str]:
    """The names such as A1 or k, sorted and in capitals, whatever stands between them."""
    return sorted(re.findall(r"[A-Z]\d*", "".join(answer).upper()))


def replay(start: Decomposition, operations: Iterable[Sequence[str]]) -> Decomposition:
    """Carry out `("join", cluster, into)` and `("move", entity, to)`, in order.

    A Move to a name that is not in use makes that cluster.
    """
    for operation in operations:
        match operation:
            case (str(verb), cluster, into) if verb.lower() == "join":
                start = start.join(cluster, into)
            case (str(verb), entity, to) if verb.lower() == "move":
                start = start.move(entity, to)
            case _:
                raise InputError(
                    f'{operation!r} is neither ("join", cluster, into) nor ("move", entity, to).'
                )
    return start
