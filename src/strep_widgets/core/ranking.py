"""Ranks and A to E ratings, within each comparison.

A value in [0, 1] with 12 decimals fits in 40 bits, so its group and it make one integer, and one
sort of those integers orders every group at once.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Grades, Ints
from .weighing import PRECISION

LETTERS = "ABCDE"
_BITS = 40


def _steps(values: Floats) -> NDArray[np.int64]:
    return np.floor(values * PRECISION + 0.5).astype(np.int64)


def ranks(values: Floats, groups: Ints) -> Ints:
    """1 for the highest of each group, equal values sharing the better rank; 0 for NaN."""
    present = ~np.isnan(values)
    if not present.all():
        result = np.zeros(len(values), dtype=np.intp)
        result[present] = ranks(values[present], groups[present])
        return result
    keys = (groups.astype(np.int64) << _BITS) - _steps(values)
    order = np.argsort(keys)
    ordered = keys[order]
    place = np.arange(len(values))
    place[1:][ordered[1:] == ordered[:-1]] = 0
    sizes = np.bincount(groups)
    place = np.maximum.accumulate(place) - np.repeat(np.cumsum(sizes) - sizes - 1, sizes)
    result = np.empty_like(place)
    result[order] = place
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
    ordered = np.sort((groups.astype(np.int64) << _BITS) + _steps(values))
    sizes = np.bincount(groups, minlength=count)[:, None]
    at = np.cumsum(sizes)[:, None] - sizes + (np.arange(4, 0, -1) * (sizes - 1) + 4) // 5
    cuts = (ordered.take(at, mode="clip") & (2**_BITS - 1)) / PRECISION
    return np.where(sizes > 0, cuts, np.nan)


def grades(values: Floats, groups: Ints, cuts: Floats) -> Grades:
    """Rate rounded values by their group's cuts. A missing or a lone value has no rating."""
    grade = np.zeros(len(values), dtype=np.int8)
    for cut in np.ascontiguousarray(cuts.T):
        grade += values < cut[groups]
    missing = np.isnan(values)
    present = np.bincount(groups[~missing] if missing.any() else groups, minlength=len(cuts))
    grade[missing] = -1
    if (present == 1).any():
        grade[present[groups] == 1] = -1
    return grade


def letter(grade: int) -> str | None:
    return LETTERS[grade] if grade >= 0 else None
