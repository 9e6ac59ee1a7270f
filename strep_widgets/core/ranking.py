"""Ranks and A to E ratings, within each comparison.

A value in [0, 1] with 12 decimals fits in 40 bits, so its group and it make one integer, and one
sort of those integers orders every group at once.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import PRECISION, Floats, Grades, Ints, in_parts, rounded

LETTERS = "ABCDE"
_BITS = 40
_CELLS_AT_ONCE = 2**16

Keys = NDArray[np.int64]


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
        self._grades: Grades | None = None

    def _keys(self) -> Keys:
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
        order, ordered = _sorted(self._keys())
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
            ordered = self._keys()
            ordered.sort()
            self._cuts = self._quantiles(ordered)
        return self._cuts

    def _quantiles(self, ordered: Keys) -> Floats:
        """A value reaches the linearly interpolated quantile j/5 exactly when it is at least the
        sorted value at position ceil(j(n-1)/5), which needs no floating-point arithmetic."""
        sizes = self._sizes[:, None]
        if not len(ordered):
            return np.full((len(sizes), 4), np.nan)
        at = np.cumsum(sizes)[:, None] - sizes + (np.arange(4, 0, -1) * (sizes - 1) + 4) // 5
        cuts = (ordered.take(at, mode="clip") & (2**_BITS - 1)) / PRECISION
        return np.where(sizes > 0, cuts, np.nan)

    @property
    def grades(self) -> Grades:
        """A missing or a lone value has no rating."""
        if self._grades is None:
            values, groups = self.values, self._groups
            grades, by_letter = np.zeros(len(values), dtype=np.int8), self.cuts.T.copy()
            for part in in_parts(len(values)):
                for cut in by_letter:
                    grades[part] += values[part] < (
                        cut if len(cut) == 1 else cut.take(groups[part])
                    )
            if self._present is not None:
                grades[~self._present] = -1
            if (self._sizes == 1).any():
                grades[self._sizes[groups] == 1] = -1
            self._grades = grades
        return self._grades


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


def _sorted(keys: Keys) -> tuple[Keys, Keys]:
    """The order of the keys, and the keys in that order.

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


def letter(grade: int) -> str | None:
    return LETTERS[grade] if grade >= 0 else None
