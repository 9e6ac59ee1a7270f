"""Array types, and the few operations on groups of rows that the core is built from."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeAlias, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]
Grades: TypeAlias = NDArray[np.int8]
"""Ratings as numbers: 0 is A, 4 is E, and -1 is no rating."""
Rows: TypeAlias = Ints | slice
"""Ascending row positions. `EVERY` stands for all rows, and spares dense tables a copy."""

EVERY = slice(None)
PRECISION = 1e12
_PART = 2**15
_WORTH_A_THREAD = 200_000
_MOST_CORES = 4
_MOST_PADDING = 3
"""One matrix takes all groups if it has no more cells than this for each row."""

T = TypeVar("T")
U = TypeVar("U")


def rounded(values: Floats, out: Floats | None = None) -> Floats:
    """Rounded to 12 decimals, by arithmetic that the browser repeats exactly."""
    steps: Floats = np.multiply(values, PRECISION, out=out)
    steps += 0.5
    np.floor(steps, out=steps)
    steps /= PRECISION
    return steps


def in_parts(size: int) -> Iterator[slice]:
    """Runs of rows that fit the processor's cache, for work of several steps on long arrays."""
    return (slice(start, start + _PART) for start in range(0, size, _PART))


def in_parallel(work: Callable[[T], U], items: Iterable[T], size: int) -> list[U]:
    """`map`, on several cores if each item has `size` enough. NumPy's loops release the GIL."""
    if size < _WORTH_A_THREAD or (cores := min(os.cpu_count() or 1, _MOST_CORES)) == 1:
        return [*map(work, items)]
    with ThreadPoolExecutor(cores) as pool:
        return [*pool.map(work, items)]


def positions(rows: Rows, size: int) -> Ints:
    return np.arange(size) if isinstance(rows, slice) else rows


def narrow(rows: Rows, keep: Bools) -> Ints:
    return np.flatnonzero(keep) if isinstance(rows, slice) else rows[keep]


def spread_out(rows: Rows, values: Floats, size: int) -> Floats:
    """A full-length column with NaN where there is no value."""
    column = np.full(size, np.nan)
    column[rows] = values
    return column


def marked(sets: Iterable[Rows], size: int) -> Bools:
    """True for the rows that are in any of the sets."""
    found = np.zeros(size, dtype=bool)
    for rows in sets:
        found[rows] = True
    return found


def divisors(values: Floats, groups: Ints) -> Floats:
    """For each value its group's total, or 1 where that is 0."""
    totals = np.bincount(groups, values)
    return np.where(totals > 0, totals, 1.0).take(groups)


def smallest(values: Floats, groups: Ints, count: int) -> Floats:
    result = np.full(count, math.inf)
    np.minimum.at(result, groups, values)
    return result


def largest(values: Floats, groups: Ints, count: int) -> Floats:
    result = np.full(count, -math.inf)
    np.maximum.at(result, groups, values)
    return result


def any_in_group(flags: Bools, groups: Ints) -> Bools:
    """For each row, whether some row of its group is flagged."""
    return marked([groups[flags]], groups.max(initial=-1) + 1)[groups]


def combine(*codes: Ints) -> Ints:
    """Number the distinct combinations of several codes from 0, in order of appearance."""
    joined = codes[0]
    for more in codes[1:]:
        width = int(more.max(initial=0)) + 1
        if width > 1:
            if int(joined.max(initial=0)) * width > 2**62:
                joined = pd.factorize(joined)[0]
            joined = joined * width + more
    count = int(joined.max(initial=0)) + 1
    if count == 1 and not joined.any():
        return np.zeros(len(joined), dtype=np.intp)
    if not _PART < count <= len(joined) or joined.min() < 0:
        return pd.factorize(joined, size_hint=min(len(joined), count))[0]
    # Many codes that lie close are looked up faster in an array than in a hash table.
    first, begins = first_rows(joined), np.zeros(len(joined) + 1, dtype=bool)
    begins[first] = True
    number = np.empty(count, dtype=np.intp)
    in_order = joined[begins[:-1]]
    number[in_order] = np.arange(len(in_order))
    return number.take(joined)


def numbered_in_order(codes: Ints, count: int) -> tuple[Rows, Ints]:
    """Which of the numbers below `count` occur, and the position of each code among those."""
    if 8 * len(codes) < count:
        return np.unique(codes, return_inverse=True)
    occurs = np.bincount(codes, minlength=count) > 0
    if occurs.all():
        return EVERY, codes
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[codes]


def first_rows(groups: Ints) -> Ints:
    """The first row of each group, or the number of rows for a group that has none."""
    first = np.full(groups.max(initial=-1) + 1, len(groups))
    np.minimum.at(first, groups, np.arange(len(groups)))
    return first


def varies_in_group(codes: Ints, groups: Ints) -> Bools:
    """For each row, whether the codes differ within its group."""
    some = np.empty(groups.max(initial=-1) + 1, dtype=codes.dtype)
    some[groups] = codes
    return any_in_group(codes != some.take(groups), groups)


def sort_order(keys: Ints) -> tuple[Ints, Ints]:
    """The order of some keys, none negative, and the keys in that order. It spoils `keys`.

    Sorting is several times faster than `argsort`, so each key carries its position in its last
    bits. Where that crowds out some of its own, a second pass mends the nearly sorted result.
    """
    width = len(keys).bit_length()
    lost = max(0, int(keys.max(initial=0)).bit_length() + width - 63)
    order = keys >> lost if lost else keys
    order <<= width
    order |= np.arange(len(keys))
    order.sort()
    if not lost:
        return order & ((1 << width) - 1), np.right_shift(order, width, out=order)
    order &= (1 << width) - 1
    ordered = keys.take(order)
    if (ordered[1:] < ordered[:-1]).any():
        mended = np.argsort(ordered, kind="stable")
        return order[mended], ordered[mended]
    return order, ordered


class Grouping:
    """Rows laid out by their group, so that one NumPy call sorts every group."""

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
