"""Weights and aggregation (Eq. 2 of the paper): indices to scores.

`js/src/core/weighing.ts` is the same rule for the browser. Both add the properties up in the same
order, so that their means agree to the last bit.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from . import counting
from .arrays import Bools, Floats, add_product_at, positions, rounded
from .evaluations import Column, Evaluations
from .rules import Rules, Weights, group_key

_HALF_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Shares:
    """Some properties and, for each, its share of the weight in each comparison that reports it."""

    columns: Sequence[Column]
    shares: Sequence[Floats]
    weighted: Bools
    """For each comparison, whether any of the properties has weight there."""
    defaults: Sequence[Floats]
    """Each property's part of its group where the weights say nothing."""

    def __iter__(self) -> Iterator[tuple[Column, Floats]]:
        """The properties that have a share somewhere."""
        return ((c, s) for c, s in zip(self.columns, self.shares, strict=True) if s.any())

    def of(self, chosen: Callable[[Column], bool]) -> "Shares":
        places = [j for j, column in enumerate(self.columns) if chosen(column)]
        shares, defaults = [self.shares[j] for j in places], [self.defaults[j] for j in places]
        return Shares([self.columns[j] for j in places], shares, self.weighted, defaults)


def share_out(evaluations: Evaluations, weights: Weights) -> Shares:
    """A named property has its weight, and a group's is split among its others that count."""
    columns, count = evaluations.columns, len(evaluations.sizes)
    unit = max(weights.values(), default=0) or 1  # so that huge weights cannot overflow
    unnamed = [column for column in columns if column.name not in weights]

    def split(parts: Sequence[Floats]) -> list[Floats]:
        totals = {group: np.zeros(count) for group in evaluations.groups}
        for column, part in zip(unnamed, parts, strict=True):
            totals[column.group][column.comparisons] += part
        for total in totals.values():
            total[total == 0] = 1
        own = {
            c.name: weights.get(group_key(evaluations, c.group), 0)
            / unit
            * part
            / totals[c.group][c.comparisons]
            for c, part in zip(unnamed, parts, strict=True)
        }
        return [
            own[c.name] if c.name in own else np.full(c.slots, weights[c.name] / unit)
            for c in columns
        ]

    defaults = counting.parts(evaluations, columns)
    parts = defaults if len(unnamed) == len(columns) else counting.parts(evaluations, unnamed)
    shares = Shares(columns, split(parts), np.zeros(count, dtype=bool), defaults)
    # Where every group would drop out, none does.
    return normalised(shares, lambda: split([np.ones(column.slots) for column in unnamed]))


def within_group(overall: Shares, group: str) -> Shares:
    """A group's own shares. Where it has no weight, they are those that it has by default."""
    own = overall.of(lambda column: column.group == group)
    return normalised(own, lambda: own.defaults, lambda: [np.ones(c.slots) for c in own.columns])


def normalised(raw: Shares, *fallbacks: Callable[[], Sequence[Floats]]) -> Shares:
    """Shares that add up to 1. A comparison in which all are 0 takes the next fallback's."""
    columns, total = raw.columns, np.zeros(len(raw.weighted))
    for column, weight in zip(columns, raw.shares, strict=True):
        total[column.comparisons] += weight
    if fallbacks and not total.all():
        both = zip(columns, raw.shares, fallbacks[0](), strict=True)
        mended = [np.where(total[c.comparisons] > 0, own, other) for c, own, other in both]
        return normalised(Shares(columns, mended, raw.weighted, raw.defaults), *fallbacks[1:])
    divisor = np.where(total > 0, total, 1)
    shares = [own / divisor[c.comparisons] for c, own in zip(columns, raw.shares, strict=True)]
    return Shares(columns, shares, total > 0, raw.defaults)


def coverage(evaluations: Evaluations, shares: Shares) -> Floats:
    """The share of the weight that each row reports."""
    covered, by_all = np.zeros(len(evaluations)), np.zeros(len(evaluations.sizes))
    for column, share in shares:
        if isinstance(column.rows, slice):
            by_all += share
        else:
            np.add.at(covered, column.rows, column.per_cell(share))
    covered += by_all[0] if (by_all == by_all[0]).all() else by_all.take(evaluations.comparison)
    return covered


def scores(evaluations: Evaluations, shares: Shares, rules: Rules) -> Floats:
    """Each row's rounded score; NaN where nothing that has weight is there to score."""
    skip = rules.missing == "skip"
    if rules.aggregate == "mean":
        total = np.zeros(len(evaluations))
        for column, share in shares:
            add_product_at(total, column.rows, column.index, column.per_cell(share))
        if skip:
            with np.errstate(invalid="ignore"):
                total /= coverage(evaluations, shares)
    else:
        total = aggregate(*_side_by_side(evaluations, shares), rules.aggregate, skip)
    if not shares.weighted.all():
        total[~shares.weighted[evaluations.comparison]] = np.nan
    total[evaluations.failed] = np.nan
    return rounded(total, out=total)


def _side_by_side(evaluations: Evaluations, shares: Shares) -> tuple[Floats, Floats]:
    """Each row's weighted indices and their shares, packed left; its missing ones as one NaN."""
    size, expected = len(evaluations), np.zeros(len(shares.weighted), dtype=np.intp)
    filled, placed = np.zeros(size, dtype=np.intp), []
    for column, share in shares:
        expected[column.comparisons] += share > 0
        own = share[column.slot]
        rows = positions(column.rows, size)[own > 0]
        placed.append((rows, filled[rows], column.index[own > 0], own[own > 0]))
        filled[rows] += 1
    index = np.full((size, filled.max() + 1), np.nan)
    weight = np.zeros_like(index)
    for rows, place, indices, own in placed:
        index[rows, place], weight[rows, place] = indices, own
    lacking = filled < expected[evaluations.comparison]
    weight[:, -1] = np.where(lacking, np.maximum(1 - weight.sum(axis=1), 1e-300), 0)
    return index, weight


def aggregate(index: Floats, weight: Floats, how: str, skip: bool) -> Floats:
    """Aggregate along the last axis. A NaN index counts as 0, or with `skip` loses its weight."""
    missing = np.isnan(index)
    index, weight = np.broadcast_arrays(np.where(missing, 0, index), weight * ~(missing & skip))
    counts, total = weight > 0, weight.sum(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        if how == "mean":
            result = (index * weight).sum(axis=-1) / total
        elif how == "geometric":
            result = np.exp((np.log(np.where(counts, index, 1)) * weight).sum(axis=-1) / total)
        elif how == "median":
            order = np.argsort(index, axis=-1)
            ascending = (np.take_along_axis(one, order, -1) for one in (index, weight))
            result = middle(*(np.moveaxis(one, -1, 0) for one in ascending))
        elif how == "min":
            result = np.where(counts, index, 1).min(axis=-1)
        else:
            result = np.where(counts, index, 0).max(axis=-1)
    return np.where(total > 0, result, np.nan)


def middle(ordered: Floats, weight: Floats) -> Floats:
    """The weighted median along the first axis, along which `ordered` ascends."""
    total = weight.sum(axis=0)
    limits = [total * (0.5 + side * _HALF_TOLERANCE) for side in (-1, 1)]
    reached = np.zeros_like(total)
    places = np.zeros((2, *total.shape), dtype=np.min_scalar_type(len(weight)))
    for share in weight[:-1]:
        reached += share
        for side, limit in enumerate(limits):
            places[side] += reached <= limit
    return np.where(total > 0, np.take_along_axis(ordered, places, 0).mean(axis=0), np.nan)
