"""Ranks and A to E ratings, within each comparison.

A value in [0, 1] with 12 decimals fits in 40 bits, so its group and it make one integer, and one
sort of those integers orders every group at once.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import PRECISION, Floats, Grades, Ints, in_parts

LETTERS = "ABCDE"
_BITS = 40


def _keys(values: Floats, groups: Ints) -> NDArray[np.int64]:
    steps = values * PRECISION
    steps += 0.5
    keys = np.left_shift(groups, _BITS, dtype=np.int64)
    np.add(keys, steps, out=keys, dtype=np.int64, casting="unsafe")
    return keys


def _sorted(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The order of the keys, and the keys in that order.

    Sorting is several times faster than `argsort`, so each key carries its position in its last
    bits. Where that crowds out some of its own, a second pass mends the nearly sorted result.
    """
    width = len(keys).bit_length()
    lost = max(0, int(keys.max(initial=0)).bit_length() + width - 63)
    order = keys >> lost
    order <<= width
    order |= np.arange(len(keys))
    order.sort()
    order &= (1 << width) - 1
    ordered = keys[order]
    if lost and (ordered[1:] < ordered[:-1]).any():
        mended = np.argsort(ordered, kind="stable")
        return order[mended], ordered[mended]
    return order, ordered


def ranks(values: Floats, groups: Ints) -> Ints:
    """1 for the highest of each group, equal values sharing the better rank; 0 for NaN."""
    present = ~np.isnan(values)
    if not present.all():
        result = np.zeros(len(values), dtype=np.intp)
        result[present] = ranks(values[present], groups[present])
        return result
    order, ordered = _sorted(_keys(values, groups))
    place = np.arange(len(values))
    if (tied := ordered[:-1] == ordered[1:]).any():
        place[:-1][tied] = len(values)
        place = np.minimum.accumulate(place[::-1])[::-1]
    sizes = np.bincount(groups)
    result = np.empty_like(place)
    result[order] = np.repeat(np.cumsum(sizes), sizes) - place
    return result


def quantiles(values: Floats, groups: Ints, count: int) -> Floats:
    """For each group, the least value that earns A, B, C and D: `count` rows of four.

    A value reaches the linearly interpolated quantile j/5 exactly when it is at least the sorted
    value at position ceil(j(n-1)/5), which needs no floating-point arithmetic.
    """
    present = ~np.isnan(values)
    if not present.all():
        values, groups = values[present], groups[present]
    if not len(values):
        return np.full((count, 4), np.nan)
    ordered = _keys(values, groups)
    ordered.sort()
    sizes = np.bincount(groups, minlength=count)[:, None]
    at = np.cumsum(sizes)[:, None] - sizes + (np.arange(4, 0, -1) * (sizes - 1) + 4) // 5
    cuts = (ordered.take(at, mode="clip") & (2**_BITS - 1)) / PRECISION
    return np.where(sizes > 0, cuts, np.nan)


def grades(values: Floats, groups: Ints, cuts: Floats) -> Grades:
    """Rate rounded values by their group's cuts. A missing or a lone value has no rating."""
    grade, by_letter = np.zeros(len(values), dtype=np.int8), np.ascontiguousarray(cuts.T)
    for part in in_parts(len(values)):
        for cut in by_letter:
            grade[part] += values[part] < (cut if len(cut) == 1 else cut.take(groups[part]))
    missing = np.isnan(values)
    present = np.bincount(groups[~missing] if missing.any() else groups, minlength=len(cuts))
    grade[missing] = -1
    if (present == 1).any():
        grade[present[groups] == 1] = -1
    return grade


def letter(grade: int) -> str | None:
    return LETTERS[grade] if grade >= 0 else None
