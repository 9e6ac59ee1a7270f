"""The shortlist: best quality, best value, and the cheapest near the best.

It is made on the balanced scale with the mean, for every comparison at once.
`js/src/analysis/shortlist.ts` is the same rule for the browser.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import weighing
from .arrays import Bools, Floats, Ints, largest, rounded, smallest
from .errors import StrepError, shorten, unknown
from .evaluations import Evaluations
from .filters import SLACK
from .frozen import FrozenDict
from .outcome import Outcome
from .schema import QUALITY, is_number

PICKS = ("best_quality", "best_value", "cheapest")
TOLERANCE = 0.01

Tolerance: TypeAlias = float | Mapping[Any, float]


class Picks(NamedTuple):
    """The matrices have a line per comparison, and a column for each of `PICKS`."""

    outcome: Outcome
    """The one that they were made on."""
    rows: Ints
    """Positions among `outcome.evaluations`; -1 where there is no such pick."""
    quality_kept: Floats
    times_cheaper: Floats


def check_tolerance(evaluations: Evaluations, given: Any) -> Tolerance:
    if given is None or (is_number(given) and 0 <= given <= 1):
        return TOLERANCE if given is None else float(given)
    if not isinstance(given, Mapping) or not given:
        raise StrepError(
            f"tolerance is {shorten(repr(given))}. Give a share of the best quality from 0 to 1, "
            "such as 0.01 for 1 %, or amounts in the properties' own units: {'accuracy': 0.5}."
        )
    qualities = [n for n, p in evaluations.table.schema.properties.items() if p.group == QUALITY]
    for name, amount in given.items():
        if name not in qualities:
            raise unknown("quality property in tolerance:", name, qualities)
        if not is_number(amount) or amount < 0:
            raise StrepError(
                f"The tolerance on {name!r} is {amount!r}. Give a finite amount in that column's "
                f"own unit, 0 or more, as in tolerance={{{name!r}: 0.5}}."
            )
    return FrozenDict({name: float(amount) for name, amount in given.items()})


def picks(outcome: Outcome, tolerance: Tolerance = TOLERANCE, among: Bools | None = None) -> Picks:
    """The picks of every comparison, or of those whose rows are marked in `among`."""
    if (outcome.rules.scale, outcome.rules.aggregate) != ("balanced", "mean"):
        outcome = Outcome(outcome.whole, replace(outcome.rules, scale="balanced", aggregate="mean"))
    evaluations = outcome.evaluations
    score, merit = outcome.score().values, outcome.score(QUALITY).values
    ranked = outcome.eligible & ~np.isnan(score) & (True if among is None else among)
    slots, weights = evaluations.slots, outcome.rules.weights
    quality = weighing.weighted_sum(evaluations, outcome.shares_within(QUALITY), lambda c: c.ratio)
    costs = weighing.normalised(evaluations, outcome.shares * ~slots.is_quality)
    thrift, has_cost = _thrift(evaluations, costs), slots.in_comparisons(costs) > 0
    asked = slots.where(lambda column: weighing.weight_of(evaluations, weights, column))
    asks_quality = slots.in_comparisons(asked & slots.is_quality) > 0
    asks_cost = slots.in_comparisons(asked & ~slots.is_quality) > 0

    first = _highest(evaluations, ranked, score, merit)
    best = np.where(asks_quality, _highest(evaluations, ranked, merit, score), -1)
    near = ranked & _near(evaluations, quality, best, tolerance)
    cheapest = np.where(has_cost, _highest(evaluations, near, thrift, quality), -1)
    # With nothing to trade there is no best value, unless no other pick is the first.
    trades = (asks_quality & asks_cost) | ((first != best) & (first != cheapest))
    rows, rival = np.stack([best, np.where(trades, first, -1), cheapest], axis=1), best[:, None]

    @np.errstate(all="ignore")
    def over_best(figure: Floats) -> Floats:
        equal = (rows == rival) | (figure[rows] == figure[rival])
        return np.where(rival < 0, np.nan, np.where(equal, 1, figure[rows] / figure[rival]))

    return Picks(outcome, rows, np.minimum(over_best(quality), 1), over_best(thrift))


def _thrift(evaluations: Evaluations, shares: Floats) -> Floats:
    """The weighted geometric mean of the costs' ratios.

    A cost that is missing or has the ratio 0 counts as the dearest, so not reporting never pays.
    """
    unreported, above_floor = np.zeros(len(evaluations.sizes)), {}
    for column, share in weighing.with_share(evaluations, shares):
        ratio = column.ratio
        if not isinstance(column.rows, slice) or ratio.min() == 0:
            floor = smallest(np.where(ratio > 0, ratio, 1), column.slot, column.slots)
            ratio = np.maximum(ratio / floor[column.slot], 1)
            unreported[column.comparisons] += share * np.log(floor)
        above_floor[column.name] = ratio
    logs = weighing.weighted_sum(evaluations, shares, lambda c: np.log(above_floor[c.name]))
    return np.exp(logs + unreported.take(evaluations.comparison))


def _highest(evaluations: Evaluations, admitted: Bools, *figures: Floats) -> Ints:
    """Each comparison's admitted row with the highest first figure, then second, then the first."""
    rows, count = np.flatnonzero(admitted), len(evaluations.sizes)
    for figure in figures:
        own, values = evaluations.comparison[rows], np.fmax(rounded(figure[rows]), -1)
        rows = rows[values == largest(values, own, count)[own]]
    found = np.full(count, -1)
    found[evaluations.comparison[rows[::-1]]] = rows[::-1]
    return found


def _near(evaluations: Evaluations, quality: Floats, best: Ints, tolerance: Tolerance) -> Bools:
    """The rows within the tolerance of the best quality; all, where there is none."""
    comparison, share = evaluations.comparison, 0 if isinstance(tolerance, Mapping) else tolerance
    least = np.where(best < 0, 0, rounded((1 - share) * quality[best]))
    near = rounded(quality) >= least.take(comparison)
    if not isinstance(tolerance, Mapping):
        return near
    # Where the best reports none of the named properties, only rows that are as good are near it.
    rival = best[comparison]
    within, judged = np.ones_like(near), np.zeros_like(near)
    for name, amount in tolerance.items():
        if column := evaluations.by_name.get(name):
            values = column.cells.by_row(len(rival))
            merit = values if column.higher else -values
            known = ~np.isnan(merit[rival]) & (rival >= 0)
            within &= ~known | (merit[rival] - merit <= amount + SLACK * np.abs(merit[rival]))
            judged |= known
    return np.where(judged, within, near)
