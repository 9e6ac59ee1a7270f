"""Weights and aggregation (Eq. 2 of the paper): indices to scores.

`js/src/core/weighing.ts` is the same rule for the browser. Both add the properties up in the same
order, so that their means agree to the last bit.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import compress
from typing import Any

import numpy as np

from .arrays import Bools, Floats, combine, divisors, in_parts, positions, rounded
from .evaluations import Column, Evaluations

_HALF_TOLERANCE = 1e-9


def group_key(evaluations: Evaluations, group: str) -> str:
    """A group's key in `weights`. A column wins a clash, and the group is then "group:name"."""
    return f"group:{group}" if group in evaluations.table.schema.properties else group


def default_parts(evaluations: Evaluations, among: Bools | bool = True) -> Floats:
    """For each slot: 1, 0 where it does not count, or its part of a family of percentiles."""
    slots, standing = evaluations.slots, evaluations.standing
    parts = np.ones(len(slots.comparison)) * among
    if standing is None:
        return parts
    parts[standing > 0] = 0
    if families := evaluations.families:
        numbers = {family: number for number, family in enumerate(families.values(), 1)}
        family = slots.each(lambda column: numbers.get(families.get(column.name, ""), 0), np.intp)
        parts /= np.where(family > 0, divisors(parts, combine(slots.comparison, family)), 1)
    return parts


def share_out(evaluations: Evaluations, weights: Mapping[Any, float]) -> Floats:
    """For each slot. A named property has its weight, and a group's is split among its others."""
    slots, groups = evaluations.slots, evaluations.groups
    unit = max(weights.values(), default=0) or 1  # so that huge weights cannot overflow
    unnamed = slots.where(lambda column: column.name not in weights)
    given = slots.each(lambda column: weight_of(evaluations, weights, column) / unit)
    peers = slots.comparison * len(groups) + slots.each(lambda c: groups.index(c.group), np.intp)

    def split(parts: Floats) -> Floats:
        return np.where(unnamed, given * parts / divisors(parts, peers), given)

    # Where every group would drop out, none does.
    own = split(default_parts(evaluations, unnamed))
    return normalised(evaluations, own, own if own.all() else split(unnamed.astype(float)))


def weight_of(evaluations: Evaluations, weights: Mapping[Any, float], column: Column) -> float:
    """Its own, or else its whole group's."""
    return weights.get(column.name, weights.get(group_key(evaluations, column.group), 0))


def normalised(evaluations: Evaluations, weights: Floats, *fallbacks: Floats) -> Floats:
    """Shares that add up to 1. A comparison in which all are 0 takes the next fallback's."""
    comparison, totals = evaluations.slots.comparison, evaluations.slots.in_comparisons(weights)
    if fallbacks and not totals.all():
        mended = np.where(totals[comparison] > 0, weights, fallbacks[0])
        return normalised(evaluations, mended, *fallbacks[1:])
    return weights / np.where(totals > 0, totals, 1).take(comparison)


def with_share(evaluations: Evaluations, shares: Floats) -> Iterator[tuple[Column, Floats]]:
    """The properties that have a share somewhere, with that in each of their slots."""
    most = np.maximum.reduceat(shares, evaluations.slots.starts[:-1])
    return compress(evaluations.slots.by_column(shares), most.tolist())


def weighted_sum(
    evaluations: Evaluations, shares: Floats, figure: Callable[[Column], Floats]
) -> Floats:
    """For each row, of a figure that each filled cell has."""
    total = np.zeros(len(evaluations))
    for column, own in with_share(evaluations, shares):
        values, share = figure(column), column.per_cell(own)
        if not isinstance(column.rows, slice):
            np.add.at(total, column.rows, values * share)
            continue
        for part in in_parts(len(total)):
            total[part] += values[part] * (share if isinstance(share, float) else share[part])
    return total


def coverage(evaluations: Evaluations, shares: Floats) -> Floats:
    """The share of the weight that each row reports; NaN where nothing has any."""
    slots = evaluations.slots
    is_full = slots.where(lambda column: isinstance(column.rows, slice))
    covered = weighted_sum(evaluations, shares * ~is_full, lambda c: np.ones(len(c.index)))
    by_all = slots.in_comparisons(shares * is_full)
    by_all[slots.in_comparisons(shares) == 0] = np.nan
    covered += by_all[0] if (by_all == by_all[0]).all() else by_all.take(evaluations.comparison)
    return covered


def scores(evaluations: Evaluations, shares: Floats, how: str, skip: bool) -> Floats:
    """Each row's rounded score; NaN where nothing that has weight is there to score."""
    if how == "mean":
        total = weighted_sum(evaluations, shares, lambda column: column.index)
        if skip:
            with np.errstate(invalid="ignore"):
                total /= coverage(evaluations, shares)
    else:
        total = aggregate(*_side_by_side(evaluations, shares), how, skip)
    if (unweighted := evaluations.slots.in_comparisons(shares) == 0).any():
        total[unweighted[evaluations.comparison]] = np.nan
    total[evaluations.failed] = np.nan
    return rounded(total, out=total)


def _side_by_side(evaluations: Evaluations, shares: Floats) -> tuple[Floats, Floats]:
    """Each row's weighted indices and their shares, packed left; its missing ones as one NaN."""
    size, expected = len(evaluations), evaluations.slots.in_comparisons(shares > 0)
    filled, placed = np.zeros(size, dtype=np.intp), []
    for column, share in with_share(evaluations, shares):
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


@np.errstate(divide="ignore", invalid="ignore")
def aggregate(index: Floats, weight: Floats, how: str, skip: bool) -> Floats:
    """Aggregate along the last axis. A NaN index counts as 0, or with `skip` loses its weight."""
    missing = np.isnan(index)
    index, weight = np.broadcast_arrays(np.where(missing, 0, index), weight * ~(missing & skip))
    counts, total = weight > 0, weight.sum(axis=-1)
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
