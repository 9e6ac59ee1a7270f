"""The shortlist: best quality, best value, and the cheapest near the best.

It ignores the table's scale and aggregate, and works on every comparison at once.
`js/src/analysis/shortlist.ts` is the same rule for the browser.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from . import indices
from .arrays import Bools, Floats, Ints, add_at, largest, smallest, sorted_in_groups, spread_out
from .errors import StrepError, shorten, unknown
from .evaluations import Column, Evaluations
from .frozen import FrozenDict
from .outcome import Outcome
from .ranges import SLACK
from .schema import QUALITY, is_number
from .weighing import Shares, per_cell, rounded, share_out

PICKS = ("best_quality", "best_value", "cheapest")
TOLERANCE = 0.01
_LEAST_QUALITY = 0.8
_LEAST_SAVING = 1.25

Tolerance: TypeAlias = float | Mapping[Any, float]


@dataclass(frozen=True)
class Picks:
    """An entry per comparison and pick, in the order of the comparisons and then of `PICKS`."""

    kinds: Ints
    """Positions in `PICKS`."""
    rows: Ints
    """Positions among `outcome.evaluations`."""
    quality_kept: Floats
    times_cheaper: Floats

    def rows_of(self, pick: str) -> Ints:
        return np.asarray(self.rows[self.kinds == PICKS.index(pick)])


@dataclass(frozen=True)
class _Figures:
    """For each row. Quality or thrift is NaN in a comparison that gives it no weight."""

    quality: Floats
    thrift: Floats
    value: Floats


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
    ranked = outcome.rank > 0 if among is None else (outcome.rank > 0) & among
    rows = np.flatnonzero(ranked)
    if not len(rows):
        return Picks(rows, rows, np.empty(0), np.empty(0))
    evaluations = outcome.evaluations if ranked.all() else outcome.evaluations.among(ranked)
    figures = _figures(evaluations, share_out(evaluations, outcome.rules.weights))
    chosen = np.stack(_choose(evaluations, figures, tolerance), axis=1)
    chosen = chosen[np.argsort(outcome.evaluations.comparison[rows[chosen.max(axis=1)]])]
    comparison, kinds = np.nonzero(chosen >= 0)
    own, best = chosen[comparison, kinds], chosen[comparison, 0]

    def over_best(figure: Floats) -> Floats:
        with np.errstate(all="ignore"):
            equal = (own == best) | (figure[own] == figure[best])
            return np.where(best < 0, np.nan, np.where(equal, 1, figure[own] / figure[best]))

    return Picks(kinds, rows[own], over_best(figures.quality), over_best(figures.thrift))


@np.errstate(all="ignore")
def _figures(evaluations: Evaluations, shares: Shares) -> _Figures:
    size, comparison = len(evaluations), evaluations.comparison
    quality, logs, value = np.zeros((3, size))
    on_quality, on_costs, unreported = np.zeros((3, len(evaluations.sizes)))
    for column, share in _weighted(shares):
        each = per_cell(column, share)
        arguments = column.cells.values, column.slot, column.slots
        add_at(value, column.rows, each * indices.percentiles(*arguments, column.higher))
        ratio = indices.ratios(*arguments, column.higher)
        if column.group == QUALITY:
            add_at(quality, column.rows, each * ratio)
            on_quality[column.comparisons] += share
        else:
            # Every row starts from the lowest positive index; reporting a better one adds to it.
            floor = smallest(np.where(ratio > 0, ratio, 1), column.slot, column.slots)
            gain = np.maximum(np.log(ratio) - per_cell(column, np.log(floor)), 0)
            add_at(logs, column.rows, each * gain)
            unreported[column.comparisons] += share * np.log(floor)
            on_costs[column.comparisons] += share
    thrift = np.exp((logs + unreported[comparison]) / on_costs[comparison])
    return _Figures(quality / on_quality[comparison], thrift, value)


def _weighted(shares: Shares) -> Iterator[tuple[Column, Floats]]:
    return ((c, s) for c, s in zip(shares.columns, shares.shares, strict=True) if s.any())


def _choose(
    evaluations: Evaluations, figures: _Figures, tolerance: Tolerance
) -> tuple[Ints, Ints, Ints]:
    """For each pick, its row in each comparison, or -1."""
    comparison = evaluations.comparison
    has_quality, has_cost = ~np.isnan(figures.quality), ~np.isnan(figures.thrift)
    quality, thrift = (rounded(np.nan_to_num(one)) for one in (figures.quality, figures.thrift))
    best = _highest(evaluations, has_quality, quality, thrift)
    rival = best[comparison]

    good = quality >= np.maximum(
        rounded(_medians(evaluations, quality))[comparison],
        rounded(_LEAST_QUALITY * figures.quality[rival]),
    )
    saves = thrift >= rounded(_LEAST_SAVING * figures.thrift[rival])
    worth_it = good & (saves | (rival == np.arange(len(rival)))) & has_quality & has_cost
    value = _highest(evaluations, worth_it, rounded(figures.value), quality, thrift)

    if isinstance(tolerance, Mapping):
        near = _within_amounts(evaluations, rival, tolerance, quality == quality[rival])
    else:
        near = quality >= rounded((1 - tolerance) * figures.quality[rival])
    return best, value, _highest(evaluations, has_cost & (near | ~has_quality), thrift, quality)


def _highest(evaluations: Evaluations, admitted: Bools, *figures: Floats) -> Ints:
    """Each comparison's admitted row with the highest first figure, then second, then the first."""
    rows, count = np.flatnonzero(admitted), len(evaluations.sizes)
    for figure in figures:
        own, values = evaluations.comparison[rows], figure[rows]
        rows = rows[values == largest(values, own, count)[own]]
    found = np.full(count, -1)
    found[evaluations.comparison[rows[::-1]]] = rows[::-1]
    return found


def _medians(evaluations: Evaluations, values: Floats) -> Floats:
    sizes = evaluations.sizes
    if len(sizes) == 1:
        return np.array([np.median(values)])
    ordered = sorted_in_groups(values, evaluations.comparison, len(sizes))[1]
    starts = np.cumsum(sizes) - sizes
    return np.asarray((ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2)


def _within_amounts(
    evaluations: Evaluations, rival: Ints, amounts: Mapping[Any, float], as_good: Bools
) -> Bools:
    """Where the best reports none of the named properties, only rows `as_good` are near it."""
    near, judged = np.ones(len(rival), dtype=bool), np.zeros(len(rival), dtype=bool)
    for name, amount in amounts.items():
        if column := evaluations.by_name.get(name):
            values = spread_out(column.rows, column.cells.values, len(rival))
            merit = values if column.higher else -values
            known = ~np.isnan(merit[rival])
            near &= ~known | (merit[rival] - merit <= amount + SLACK * np.abs(merit[rival]))
            judged |= known
    return np.where(judged, near, as_good)
