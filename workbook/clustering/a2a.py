"""Architecture-to-architecture similarity, which also counts the entities on one side only."""

import numpy as np

from workbook.clustering.decomposition import Decomposition
from workbook.clustering.overlap import overlap
from workbook.clustering.table import Table


def a2a(a: Decomposition, b: Decomposition) -> float:
    """100 less the cost of editing A into B, as a percentage of building both from nothing.

    Adding or removing a cluster costs 1, moving an entity 1, and adding or removing one 2.
    """
    both = overlap(a, b)
    ka, kb = len(a.names), len(b.names)
    unshared = len(a) + len(b) - 2 * both.n
    moved = both.n - heaviest_matching(both.table)
    return 100 * (1 - (abs(ka - kb) + 2 * unshared + moved) / (ka + 2 * len(a) + kb + 2 * len(b)))


def heaviest_matching(table: Table) -> int:
    """The largest total of cells that share no row or column.

    SciPy's assignment solvers take time quadratic in the number of clusters, even on a sparse
    table. So this is the Hungarian method on top of its unweighted matching: cover the heaviest
    cells with the fewest lines, shave those lines until another cell is as heavy, and repeat.
    All that is shaved off adds up to the answer.
    """
    rows, columns, counts = table.rows, table.columns, table.counts
    # A cell that outweighs the rest of its row and its column together is surely in the matching.
    lines = np.bincount(rows, counts)[rows] + np.bincount(columns, counts)[columns]
    sure = table.where(3 * counts > lines)
    total = int(sure.counts.sum())
    table = table.where(~np.isin(rows, sure.rows) & ~np.isin(columns, sure.columns))

    off_row, off_column = np.zeros(table.shape[0], int), np.zeros(table.shape[1], int)
    level = int(table.counts.max(initial=0))
    while level:
        floor = level // 2  # Until the level is down to this, lighter cells play no part.
        heavy = table.where(table.counts > floor)
        while level > floor:
            left = heavy.counts - off_row[heavy.rows] - off_column[heavy.columns]
            in_row, in_column = heavy.where(left == level).cover()
            uncovered = ~in_row[heavy.rows] & ~in_column[heavy.columns]
            step = level - int(left[uncovered].max(initial=floor))
            off_row += step * in_row
            off_column += step * in_column
            level -= step
    return total + int(off_row.sum() + off_column.sum())
