"""Rows laid out by their group, so that one NumPy call sorts every group."""

from functools import cached_property

import numpy as np

from .arrays import EVERY, Floats, Ints, Rows

_MOST_PADDING = 3
"""One matrix takes all groups if it has no more cells than this for each row."""


class Grouping:
    def __init__(self, groups: Ints, count: int, rows: Ints | None = None) -> None:
        """`groups` numbers each row's group below `count`. With `rows`, only those are laid out."""
        self._groups = groups if rows is None else groups.take(rows)
        self._rows = rows
        self.sizes = np.bincount(self._groups, minlength=count)
        self.starts = np.cumsum(self.sizes) - self.sizes

    @cached_property
    def order(self) -> Ints:
        """The rows by group, and in their own order within it."""
        small = self._groups.astype(np.min_scalar_type(len(self.sizes)))  # for a radix sort
        order = np.argsort(small, kind="stable")
        return order if self._rows is None else self._rows.take(order)

    def first(self, width: int, groups: Rows = EVERY) -> Ints:
        """A line of `width` rows for each group, none empty. A short one repeats its last row."""
        places = np.minimum(np.arange(width), self.sizes[groups, None] - 1)
        return np.asarray(self.order.take(self.starts[groups, None] + places))

    @cached_property
    def _grids(self) -> list[tuple[Ints, Ints, Ints]]:
        """Groups of like size share a matrix: the groups, their rows, and the cells that pad it."""
        grids, bits = [], np.frexp(self.sizes)[1]
        if self.sizes.max() * len(self.sizes) < _MOST_PADDING * self.sizes.sum():
            bits = np.sign(bits)
        for length in np.unique(bits[bits > 0]):
            groups = np.flatnonzero(bits == length)
            width = int(self.sizes[groups].max())
            padding = np.flatnonzero(np.arange(width) >= self.sizes[groups, None])
            grids.append((groups, self.first(width, groups), padding))
        return grids

    def geometric_medians(self, values: Floats) -> Floats:
        """Of each group's values above 0; NaN where it has none. No value is negative."""
        medians = np.full(len(self.sizes), np.nan)
        for groups, rows, padding in self._grids:
            grid = values.take(rows)
            grid.put(padding, 0)
            grid.sort()
            count, lines = self.sizes[groups], np.arange(len(groups))
            if not grid[lines, -count].all():
                count = np.count_nonzero(grid, axis=1)
            low, high = grid[lines, -1 - count // 2], grid[lines, -((count + 1) // 2)]
            middle = np.where(low == high, low, np.sqrt(low) * np.sqrt(high))
            medians[groups] = np.where(count > 0, middle, np.nan)
        return medians
