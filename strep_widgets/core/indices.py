"""Index scaling (Eq. 1 of the paper): measurements to [0, 1], within each comparison.

`js/src/core/indices.ts` is the same rule for the browser; a seeded test holds them together.
"""

import numpy as np

from .arrays import Bools, Floats, Grouping, Ints, in_parts, largest, smallest, sort_order
from .schema import Property

SAME = 1e-12
"""Neighbours this near, relatively, tie: means of the same repeats may differ in the last bit."""

Departures = dict[str, Bools]
"""For each rule beyond the paper's that applied, the values that it applied to."""


@np.errstate(all="ignore")
def scale(values: Floats, slot: Ints, slots: int, described: Property) -> tuple[Floats, Departures]:
    """The index of each value, where `slot` numbers its comparison from 0 to `slots` - 1."""
    higher, departures = described.better == "higher", Departures()
    if described.scale == "percentile":
        return _percentiles(values if higher else -values, slot, slots), {}
    if described.scale != "ratio":
        return _between_bounds(values, slot, slots, described)
    if described.best is None:
        index, departures = _against_best(values, slot, slots, higher)
    else:
        index = _against_fixed(values, described.best, higher)
    if described.worst is not None:
        index[values < described.worst if higher else values > described.worst] = 0
    return index, departures


def _percentiles(values: Floats, slot: Ints, slots: int) -> Floats:
    """The share of its comparison's values that each one matches or exceeds."""
    bits = np.ascontiguousarray(values).view(np.int64)
    # A negative float's bits count its size, which is the wrong way round. The last bit only ties.
    order = sort_order(((bits ^ ((bits >> 63) & (2**63 - 1))) >> 1) + 2**62)[0]
    sizes = np.array([len(values)])
    if slots > 1:
        grouped = Grouping(slot, slots, order)
        order, sizes = grouped.order, grouped.sizes
    ordered, ends = values.take(order), np.cumsum(sizes)
    tied = ordered[:-1] >= ordered[1:] - SAME * np.abs(ordered[1:])
    tied[ends[(ends > 0) & (ends < len(values))] - 1] = False
    place = np.arange(1.0, len(values) + 1)
    if tied.any():
        place[:-1][tied] = len(values)
        place = np.minimum.accumulate(place[::-1])[::-1]
    index = np.empty(len(values))
    index[order] = (place - np.repeat(ends - sizes, sizes)) / np.repeat(sizes, sizes)
    return index


def _against_best(
    values: Floats, slot: Ints, slots: int, higher: bool
) -> tuple[Floats, Departures]:
    if (least := values.min()) > 0:
        if slots == 1:
            return values / values.max() if higher else least / values, {}
        best, index = (largest if higher else smallest)(values, slot, slots), np.empty(len(values))
        for part in in_parts(len(values)):
            own = values[part], best.take(slot[part])
            np.divide(*(own if higher else own[::-1]), out=index[part])
        return index, {}

    low, high = smallest(values, slot, slots)[slot], largest(values, slot, slots)[slot]
    varied = low < high
    turned = varied & (high <= 0)
    values = np.where(turned, -values, values)
    low, high = np.where(turned, -high, low), np.where(turned, -low, high)
    upward = varied & (turned != higher)
    downward = varied & ~upward
    from_zero, mixed = downward & (low == 0), downward & (low < 0)
    floor = smallest(np.where(values > 0, values, np.inf), slot, slots)[slot] / 2
    index = np.where(upward, np.maximum(values, 0) / high, 1.0)
    index = np.where(downward & (values > 0), np.where(from_zero, floor, low) / values, index)
    index = np.where(mixed, _between(-values, -low, -high), index)
    signs = {"negated": turned, "negative": upward & (values < 0)}
    return index, signs | {"zero_best": from_zero, "mixed_signs": mixed}


def _against_fixed(values: Floats, best: float, higher: bool) -> Floats:
    if best < 0:
        values, best, higher = -values, -best, not higher
    return np.clip(values / best, 0, 1) if higher else best / np.maximum(values, best)


def _between_bounds(
    values: Floats, slot: Ints, slots: int, described: Property
) -> tuple[Floats, Departures]:
    sign = 1.0 if described.better == "higher" else -1.0
    fixed = np.array([described.best, described.worst], dtype=float)  # NaN for an open end
    departures: Departures = {}
    if described.scale == "log":
        values, departures = _logarithms(values, slot, slots, fixed)
        fixed = np.log(fixed)
    merit, (best, worst) = sign * values, sign * fixed
    top = np.fmax(largest(merit, slot, slots), worst)[slot] if np.isnan(best) else best
    bottom = np.fmin(smallest(merit, slot, slots), best)[slot] if np.isnan(worst) else worst
    # With no room between them, all values are best, unless they all fail a fixed worst.
    level = 1.0 if np.isnan(worst) else 0.0
    return np.where(top > bottom, _between(merit, top, bottom), level), departures


def _logarithms(values: Floats, slot: Ints, slots: int, fixed: Floats) -> tuple[Floats, Departures]:
    """Logarithms that keep the order: negated values are turned, and a zero gets a floor."""
    if values.min() > 0:
        return np.log(values), {}
    free = bool(np.isnan(fixed).all())
    turned = (largest(values, slot, slots)[slot] <= 0) & free
    values = np.where(turned, -values, values)
    least = smallest(np.where(values > 0, values, np.inf), slot, slots)[slot]
    least = np.fmin(least, np.fmin.reduce(fixed))
    floored = values <= 0
    logarithms = np.log(np.where(floored, np.where(np.isinf(least), 1, least / 2), values))
    logarithms = np.maximum(logarithms, -746)  # half the least float is 0
    return np.where(turned, -logarithms, logarithms), {"no_logarithm": floored}


def _between(merit: Floats, top: Floats | float, bottom: Floats | float) -> Floats:
    # Halved first, since the difference of two finite numbers can overflow.
    share = (merit / 2 - bottom / 2) / (top / 2 - bottom / 2)
    return np.where(merit >= top, 1.0, np.where(merit <= bottom, 0.0, np.nan_to_num(share)))
