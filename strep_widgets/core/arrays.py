"""Array types, and the few operations on groups of rows that the core is built from."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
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
    cores = min(os.cpu_count() or 1, _MOST_CORES)
    if size < _WORTH_A_THREAD or cores == 1:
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


def add_product_at(total: Floats, rows: Rows, values: Floats, factor: Floats | float) -> None:
    if isinstance(rows, slice) and isinstance(factor, float):
        for part in in_parts(len(total)):
            total[part] += values[part] * factor
    elif isinstance(rows, slice):
        total += values * factor
    else:
        np.add.at(total, rows, values * factor)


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
    found = np.zeros(groups.max(initial=-1) + 1, dtype=bool)
    found[groups[flags]] = True
    return found[groups]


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


def sorted_in_groups(values: Floats, groups: Ints, count: int) -> tuple[Ints, Floats]:
    """The order by group and then by value, and the values in that order.

    Sorting is several times faster than `argsort`, so each value carries its position in its last
    bits, and a second pass mends what that leaves out of order.
    """
    position = (1 << len(values).bit_length()) - 1
    tagged = np.ascontiguousarray(values).view(np.int64) & ~position
    if tagged.min() < 0:  # a negative float's bits count its size, which is the wrong way round
        tagged ^= (tagged >> 63) & (2**63 - 1) & ~position
    tagged |= np.arange(len(values))
    tagged.sort()
    order = tagged & position
    ordered = values.take(order)
    if (ordered[1:] < ordered[:-1]).any():
        order = order[np.argsort(ordered, kind="stable")]
        ordered = values.take(order)
    if count == 1:
        return order, ordered
    by_group = np.argsort(groups.astype(np.min_scalar_type(count))[order], kind="stable")
    return order[by_group], ordered[by_group]
