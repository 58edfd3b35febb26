"""A sparse table of counts, and matchings between its rows and columns."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_bipartite_matching

from workbook.clustering.names import Flags, Ints


@dataclass(frozen=True, eq=False)
class Table:
    """The cells that are not empty, row by row: (`rows[i]`, `columns[i]`) holds `counts[i]`."""

    rows: Ints
    columns: Ints
    counts: Ints
    shape: tuple[int, int]

    @classmethod
    def count(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> "Table":
        """Count the (row, column) pairs by sorting them, so that empty cells cost nothing."""
        bits = shape[1].bit_length()
        keys: Ints = rows.astype(np.int32 if shape[0] << bits < 2**31 else np.int64)
        keys <<= bits
        keys |= columns.astype(keys.dtype)
        keys.sort()
        edges = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1], [True]]))
        cells = keys[edges[:-1]]
        return cls(cells >> bits, cells & ((1 << bits) - 1), np.diff(edges), shape)

    def where(self, keep: Flags) -> "Table":
        cells = np.flatnonzero(keep)
        return Table(self.rows[cells], self.columns[cells], self.counts[cells], self.shape)

    def row_starts(self) -> Ints:
        """Where each row's cells begin, and lastly where they all end."""
        return np.searchsorted(self.rows, np.arange(self.shape[0] + 1, dtype=self.rows.dtype))

    def matching(self) -> Ints:
        """Each row's column, or -1, in a largest set of cells that share no row or column."""
        cells = np.ones(len(self.rows), dtype=bool), self.columns, self.row_starts()
        return maximum_bipartite_matching(csr_array(cells, shape=self.shape), perm_type="column")

    def cover(self) -> tuple[Flags, Flags]:
        """The fewest rows and columns that between them hold every cell (König's theorem)."""
        k, matched = self.shape[0], self.matching()
        owner = np.full(self.shape[1], k)
        owner[matched[matched >= 0]] = np.flatnonzero(matched >= 0)
        # From the unmatched rows, follow any cell to its column and that column to its matched row.
        free = np.flatnonzero(matched < 0)
        steps = np.concatenate([owner[self.columns], free])
        starts = np.append(self.row_starts(), len(steps))
        walk = csr_array((np.ones(len(steps)), steps, starts), shape=(k + 1, k + 1))
        reached = np.zeros(k + 1, dtype=bool)
        reached[breadth_first_order(walk, k, return_predecessors=False)[1:]] = True
        return ~reached[:k], reached[owner]
