"""The shortlist: best quality, best value, and the cheapest near the best.

It is made on the balanced scale with the mean, for every comparison at once.
`js/src/analysis/shortlist.ts` is the same rule for the browser.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from . import weighing
from .arrays import Bools, Floats, Ints, add_product_at, largest, rounded, smallest, spread_out
from .errors import StrepError, shorten, unknown
from .evaluations import Evaluations
from .filters import SLACK
from .frozen import FrozenDict
from .outcome import Outcome
from .rules import group_key
from .schema import QUALITY, is_number

PICKS = ("best_quality", "best_value", "cheapest")
TOLERANCE = 0.01

Tolerance: TypeAlias = float | Mapping[Any, float]


@dataclass(frozen=True)
class Picks:
    """An entry per comparison and pick, in the order of the comparisons and then of `PICKS`."""

    outcome: Outcome
    """The one that they were made on."""
    kinds: Ints
    """Positions in `PICKS`."""
    rows: Ints
    """Positions among `outcome.evaluations`."""
    quality_kept: Floats
    times_cheaper: Floats
    recommended: Ints
    """The row that ranks first, for each comparison that has picks."""

    def rows_of(self, pick: str) -> Ints:
        return np.asarray(self.rows[self.kinds == PICKS.index(pick)])


def check_tolerance(evaluations: Evaluations, given: object) -> Tolerance:
    if given is None:
        return TOLERANCE
    if isinstance(given, Mapping) and given:
        return FrozenDict({name: _amount(evaluations, name, given[name]) for name in given})
    if not is_number(given) or not 0 <= given <= 1:  # type: ignore[operator]
        raise StrepError(
            f"tolerance is {shorten(repr(given))}. Give a share of the best quality from 0 to 1, "
            "such as 0.01 for 1 %, or amounts in the properties' own units: {'accuracy': 0.5}."
        )
    return float(given)  # type: ignore[arg-type]


def _amount(evaluations: Evaluations, name: Any, amount: Any) -> float:
    qualities = [n for n, p in evaluations.table.schema.properties.items() if p.group == QUALITY]
    if name not in qualities:
        raise unknown("quality property in tolerance:", name, qualities)
    if not is_number(amount) or amount < 0:
        raise StrepError(
            f"The tolerance on {name!r} is {amount!r}. Give a finite amount in that column's own "
            f"unit, 0 or more, as in tolerance={{{name!r}: 0.5}}."
        )
    return float(amount)


def picks(outcome: Outcome, tolerance: Tolerance = TOLERANCE, among: Bools | None = None) -> Picks:
    """The picks of every comparison, or of those whose rows are marked in `among`."""
    if (outcome.rules.scale, outcome.rules.aggregate) != ("balanced", "mean"):
        outcome = Outcome(outcome.whole, replace(outcome.rules, scale="balanced", aggregate="mean"))
    evaluations = outcome.evaluations
    score, merit = outcome.score().values, outcome.score(QUALITY).values
    ranked = outcome.eligible & ~np.isnan(score) & (True if among is None else among)
    quality, (thrift, has_cost) = _quality(outcome), _thrift(outcome)
    asks_quality, asks_cost = _asked(outcome)

    first = _highest(evaluations, ranked, score, merit)
    best = np.where(asks_quality, _highest(evaluations, ranked, merit, score), -1)
    near = ranked & _near(evaluations, quality, best, tolerance)
    cheapest = np.where(has_cost, _highest(evaluations, near, thrift, quality), -1)
    # With nothing to trade there is no best value, unless no other pick is the first.
    trades = (asks_quality & asks_cost) | ((first != best) & (first != cheapest))
    chosen = np.stack([best, np.where(trades, first, -1), cheapest], axis=1)
    comparison, kinds = np.nonzero(chosen >= 0)
    own, rival = chosen[comparison, kinds], best[comparison]

    def over_best(figure: Floats) -> Floats:
        with np.errstate(all="ignore"):
            equal = (own == rival) | (figure[own] == figure[rival])
            return np.where(rival < 0, np.nan, np.where(equal, 1, figure[own] / figure[rival]))

    kept = np.minimum(over_best(quality), 1)
    return Picks(outcome, kinds, own, kept, over_best(thrift), first[first >= 0])


def _asked(outcome: Outcome) -> tuple[Bools, Bools]:
    """The comparisons that report a quality, and a cost, that the weights name or take in."""
    evaluations, weights = outcome.evaluations, outcome.rules.weights
    quality, cost = np.zeros((2, len(evaluations.sizes)), dtype=bool)
    for column in evaluations.columns:
        if weights.get(column.name, weights.get(group_key(evaluations, column.group))):
            (quality if column.group == QUALITY else cost)[column.comparisons] = True
    return quality, cost


def _quality(outcome: Outcome) -> Floats:
    """The weighted mean of the qualities' ratios to the best, a missing one as 0."""
    quality = np.zeros(len(outcome.evaluations))
    for column, share in weighing.within_group(outcome.shares, QUALITY):
        add_product_at(quality, column.rows, column.ratio, column.per_cell(share))
    return quality


def _thrift(outcome: Outcome) -> tuple[Floats, Bools]:
    """The weighted geometric mean of the costs' ratios, and the comparisons where any has weight.

    A cost that is missing or has the ratio 0 counts as the dearest, so not reporting never pays.
    """
    evaluations = outcome.evaluations
    logs, unreported = np.zeros(len(evaluations)), np.zeros(len(evaluations.sizes))
    costs = weighing.normalised(outcome.shares.of(lambda column: column.group != QUALITY))
    for column, share in costs:
        ratio = column.ratio
        if not isinstance(column.rows, slice) or ratio.min() == 0:
            floor = smallest(np.where(ratio > 0, ratio, 1), column.slot, column.slots)
            ratio = np.maximum(ratio / floor[column.slot], 1)
            unreported[column.comparisons] += share * np.log(floor)
        add_product_at(logs, column.rows, np.log(ratio), column.per_cell(share))
    return np.exp(logs + unreported.take(evaluations.comparison)), costs.weighted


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
            values = spread_out(column.rows, column.cells.values, len(rival))
            merit = values if column.higher else -values
            known = ~np.isnan(merit[rival]) & (rival >= 0)
            within &= ~known | (merit[rival] - merit <= amount + SLACK * np.abs(merit[rival]))
            judged |= known
    return np.where(judged, within, near)
