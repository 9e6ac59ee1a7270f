"""Weights and aggregation (Eq. 2 of the paper): indices to scores.

`js/src/core/weighing.ts` is the same rule for the browser. Both add the properties up in the same
order, so that their means agree to the last bit.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, add_at, add_product_at, positions
from .evaluations import Column, Evaluations
from .rules import Rules, Weights, group_key

PRECISION = 1e12
_HALF_TOLERANCE = 1e-9


def rounded(values: Floats, out: Floats | None = None) -> Floats:
    """Rounded to 12 decimals, by arithmetic that the browser repeats exactly."""
    steps: Floats = np.multiply(values, PRECISION, out=out)
    steps += 0.5
    np.floor(steps, out=steps)
    steps /= PRECISION
    return steps


@dataclass(frozen=True)
class Shares:
    """Some properties and, for each, its share of the weight in each comparison that reports it."""

    columns: Sequence[Column]
    shares: Sequence[Floats]
    weighted: Bools
    """For each comparison, whether any of the properties has weight there."""


def share_out(evaluations: Evaluations, weights: Weights) -> Shares:
    count = len(evaluations.sizes)
    scale = max(weights.values(), default=0) or 1  # so that huge weights cannot overflow
    unnamed = {group: np.zeros(count) for group in evaluations.groups}
    for column in evaluations.columns:
        if column.name not in weights:
            unnamed[column.group][column.comparisons] += 1
    raw = [
        np.full(column.slots, weights[column.name] / scale)
        if column.name in weights
        else (weights.get(group_key(evaluations, column.group), 0) / scale)
        / unnamed[column.group][column.comparisons]
        for column in evaluations.columns
    ]
    return _normalised(evaluations.columns, raw, count)


def within_group(overall: Shares, group: str) -> Shares:
    """A group's own shares. Where it has no weight, its properties count equally."""
    members = [i for i, column in enumerate(overall.columns) if column.group == group]
    columns, shares = [overall.columns[i] for i in members], [overall.shares[i] for i in members]
    weighted = _normalised(columns, shares, len(overall.weighted)).weighted
    raw = [np.where(weighted[c.comparisons], s, 1.0) for c, s in zip(columns, shares, strict=True)]
    return _normalised(columns, raw, len(weighted))


def _normalised(columns: Sequence[Column], raw: Sequence[Floats], count: int) -> Shares:
    total = np.zeros(count)
    for column, weight in zip(columns, raw, strict=True):
        total[column.comparisons] += weight
    divisor = np.where(total > 0, total, 1)
    shares = [weight / divisor[c.comparisons] for c, weight in zip(columns, raw, strict=True)]
    return Shares(columns, shares, total > 0)


def per_cell(column: Column, share: Floats) -> Floats | float:
    return float(share[0]) if (share == share[0]).all() else share[column.slot]


def coverage(evaluations: Evaluations, shares: Shares) -> Floats:
    """The share of the weight that each row reports."""
    covered = np.zeros(len(evaluations))
    for column, share in zip(shares.columns, shares.shares, strict=True):
        add_at(covered, column.rows, per_cell(column, share))
    return covered


def scores(evaluations: Evaluations, shares: Shares, rules: Rules) -> Floats:
    """Each row's rounded score; NaN where nothing that has weight is there to score."""
    skip = rules.missing == "skip"
    if rules.aggregate == "mean":
        total = np.zeros(len(evaluations))
        for column, share in zip(shares.columns, shares.shares, strict=True):
            add_product_at(total, column.rows, column.index, per_cell(column, share))
        if skip:
            with np.errstate(invalid="ignore"):
                total /= coverage(evaluations, shares)
    else:
        total = aggregate(*_side_by_side(evaluations, shares), rules.aggregate, skip)
    if not shares.weighted.all():
        total[~shares.weighted[evaluations.comparison]] = np.nan
    return rounded(total, out=total)


def _side_by_side(evaluations: Evaluations, shares: Shares) -> tuple[Floats, Floats]:
    """Each row's weighted indices and their shares, packed left; its missing ones as one NaN."""
    size, wanted = len(evaluations), np.zeros(len(shares.weighted), dtype=np.intp)
    filled, placed = np.zeros(size, dtype=np.intp), []
    for column, share in zip(shares.columns, shares.shares, strict=True):
        wanted[column.comparisons] += share > 0
        own = share[column.slot]
        rows = positions(column.rows, size)[own > 0]
        placed.append((rows, filled[rows], column.index[own > 0], own[own > 0]))
        filled[rows] += 1
    index = np.full((size, filled.max() + 1), np.nan)
    weight = np.zeros_like(index)
    for rows, place, indices, own in placed:
        index[rows, place], weight[rows, place] = indices, own
    lacking = filled < wanted[evaluations.comparison]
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
