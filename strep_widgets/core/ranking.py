"""Ranks and A to E ratings, within each comparison.

A value in [0, 1] with 12 decimals fits in 40 bits, so its group and it make one integer, and one
sort of those integers orders every group at once.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .arrays import PRECISION, Floats, Grades, Ints, in_parts, rounded, sort_order

LETTERS = "ABCDE"
_BITS = 40
_CELLS_AT_ONCE = 2**16


class Rated:
    """Rounded values in groups. Ranks and ratings are worked out when first asked for."""

    def __init__(
        self, values: Floats, groups: Ints, sizes: Ints, fixed: tuple[float, ...] | None = None
    ) -> None:
        """`sizes` counts each group's values. `fixed` boundaries replace the quantiles."""
        self.values, self._groups, self._sizes = values, groups, sizes
        self._present = None
        if np.isnan(values.sum()):
            self._present = ~np.isnan(values)
            self._sizes = np.bincount(groups[self._present], minlength=len(sizes))
        self._cuts = None if fixed is None else np.tile(rounded(np.array(fixed)), (len(sizes), 1))

    def _keys(self) -> Ints:
        values, groups = self.values, self._groups
        if self._present is not None:
            values, groups = values[self._present], groups[self._present]
        keys = np.empty(len(values), dtype=np.int64)
        for part in in_parts(len(keys)):
            keys[part] = values[part] * PRECISION + 0.5
            if len(self._sizes) > 1:
                keys[part] |= np.left_shift(groups[part], _BITS, dtype=np.int64)
        return keys

    def ranks(self) -> Ints:
        """1 for the highest of each group, equal values sharing the better rank; 0 for NaN."""
        order, ordered = sort_order(self._keys())
        if self._cuts is None:
            self._cuts = self._quantiles(ordered)
        places = np.repeat(np.cumsum(self._sizes), self._sizes)
        places -= np.arange(len(places))
        _share_places(places, np.flatnonzero(ordered[:-1] == ordered[1:]))
        ranks = np.zeros(len(self.values), dtype=np.intp)
        ranks[order if self._present is None else np.flatnonzero(self._present)[order]] = places
        return ranks

    @property
    def cuts(self) -> Floats:
        """For each group, the least value that earns A, B, C and D."""
        if self._cuts is None:
            self._cuts = self._quantiles(np.sort(self._keys()))
        return self._cuts

    def _quantiles(self, ordered: Ints) -> Floats:
        """A value reaches the linearly interpolated quantile j/5 exactly when it is at least the
        sorted value at position ceil(j(n-1)/5), which needs no floating-point arithmetic."""
        sizes = self._sizes[:, None]
        if not len(ordered):
            return np.full((len(sizes), 4), np.nan)
        at = np.cumsum(sizes)[:, None] - sizes + (np.arange(4, 0, -1) * (sizes - 1) + 4) // 5
        cuts = (ordered.take(at, mode="clip") & (2**_BITS - 1)) / PRECISION
        return np.where(sizes > 0, cuts, np.nan)

    @cached_property
    def grades(self) -> Grades:
        """A missing or a lone value has no rating."""
        values, groups = self.values, self._groups
        grades, by_letter = np.zeros(len(values), dtype=np.int8), self.cuts.T.copy()
        for part in in_parts(len(values)):
            for cut in by_letter:
                grades[part] += values[part] < (cut if len(cut) == 1 else cut.take(groups[part]))
        if self._present is not None:
            grades[~self._present] = -1
        if (self._sizes == 1).any():
            grades[self._sizes[groups] == 1] = -1
        return grades


def together(values: Floats) -> Rated:
    """Values that are all of one group."""
    return Rated(values, np.zeros(len(values), dtype=np.intp), np.array([len(values)]))


def rank_lines(values: Floats, out: NDArray[np.int32]) -> None:
    """Rank each line of a matrix without NaN, a few at a time so that they stay in the cache."""
    size, width = values.shape[1], values.shape[1].bit_length()
    if width + _BITS > 63:
        out[:] = [together(line).ranks() for line in values]
        return
    positions, step = np.arange(size), max(1, _CELLS_AT_ONCE // size)
    descending = (size - positions).astype(np.int32)
    for start in range(0, len(values), step):
        steps = values[start : start + step] * PRECISION
        steps += 0.5
        keys = steps.astype(np.int64)
        keys <<= width
        keys |= positions
        keys.sort()
        order = keys & ((1 << width) - 1)
        keys >>= width
        places = np.tile(descending, len(keys))
        line, tied = np.divmod(np.flatnonzero(keys[:, :-1] == keys[:, 1:]), max(size - 1, 1))
        _share_places(places, line * size + tied)
        if len(keys) > 1:
            order += size * np.arange(len(keys))[:, None]
        out[start : start + step].reshape(-1)[order.ravel()] = places


def _share_places(places: np.ndarray, tied: Ints) -> None:
    """Where values ascend, give each that is `tied` with the next the place of its last equal."""
    if len(tied):
        last = np.flatnonzero(np.diff(tied, append=-1) != 1)
        places[tied] = np.repeat(places[tied[last] + 1], np.diff(last, prepend=-1))


def letter(grade: int) -> str | None:
    return LETTERS[grade] if grade >= 0 else None
