"""Costs that say one thing twice: one that is another times a constant, and percentiles."""

import re
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Ints, largest, smallest
from .schema import QUALITY, Property
from .table import Measured, Table

Restated = Mapping[tuple[Hashable, Hashable], Bools]
"""For a cost and the one that it restates, the comparisons in which it does."""

_MOST_COSTS = 16
_MOST_DECIMALS = 9
_COARSE = 0.15
"""Values whose rounding is a larger part of them than this are no evidence."""
_JITTER = 0.005
"""How far a value may stray beyond its rounding, relatively: two clocks never quite agree."""
_FEWEST_STEPS = 3
_EXACT = 1e-9
_DERIVED = ("time", "parameters", "compute", "speed", "memory", "size", "power", "energy", "carbon")
"""By icon. Of two costs, the later here is the one that is usually worked out from the other."""

_PERCENTILE = r"""(?x) (?<![a-z\d]) (?:
    (?: p\d{1,2} | p9{3,4} | q\d\d ) (?: [._]9+ (?!\d) )?          # not a P100, nor q4
  | (?: percentile | pctl? | quantile ) [ _]? [\d.]+
  | [\d.]+ (?: (?:st|th)? [ _]? (?: percentile | pctl? ) | th | [ ]?%(?:ile)? )
) (?![a-z\d])"""
_STATISTICS = {"mean", "avg", "average", "median", "min", "max"}
_TIME_UNITS = {"ns", "us", "ms", "s", "sec"}


def percentile_families(properties: Mapping[Hashable, Property]) -> dict[Hashable, str]:
    """The same text for the percentiles of one measurement, and for its mean or median."""
    stems: dict[tuple[object, ...], list[Hashable]] = {}
    with_percentile = set()
    for name, described in properties.items():
        text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()
        rest = re.sub(_PERCENTILE, " ", text)
        words = frozenset(re.findall(r"[^\W_]+", rest)) - _STATISTICS - _TIME_UNITS
        stem = described.group, described.better, words - {(described.unit or "").lower()}
        stems.setdefault(stem, []).append(name)
        # Among qualities, "P10" is a precision and "accuracy 10%" names a share of the data.
        if rest != text and (described.group != QUALITY or (words and "%" not in text)):
            with_percentile.add(stem)
    found = (names for stem, names in stems.items() if stem in with_percentile and len(names) > 1)
    return {name: repr(names[0]) for names in found for name in names}


class _Costs(NamedTuple):
    values: Sequence[Floats]
    """Each cost in every row, or NaN."""
    signs: Floats
    rounding: Floats

    def logs(self, rows: Ints, which: Sequence[int]) -> tuple[Floats, Floats]:
        """Logarithms that rise with the cost, and how far each may be from what was measured."""
        values = np.array([self.values[j].take(rows) for j in which])
        values[~(values > 0)] = np.nan
        each = (list(which), *[None] * rows.ndim)
        return self.signs[each] * np.log(values), self.rounding[each] / values + _JITTER


@np.errstate(all="ignore")
def restated_costs(table: Table, measured: Measured, comparison: Ints, few: Ints) -> Restated:
    """Where two costs keep a constant ratio, or product, while they vary.

    `few` has some rows of each comparison, which rule out nearly every pair cheaply.
    """
    properties = table.schema.properties

    def precedence(name: Hashable) -> tuple[int, int]:
        icon = properties[name].icon
        return -len(measured[name].values), _DERIVED.index(icon) if icon in _DERIVED else 99

    names = [n for n, p in properties.items() if p.group != QUALITY and len(measured[n].values) > 2]
    names = sorted(names, key=precedence)[:_MOST_COSTS]
    if len(names) < 2:
        return {}
    costs = _Costs(
        [measured[name].by_row(len(comparison)) for name in names],
        np.array([1.0 if properties[name].better == "lower" else -1.0 for name in names]),
        np.array([_rounding(table.cells[name].values) for name in names]),
    )
    pairs = np.array([*combinations(range(len(names)), 2)])
    logs, slack = costs.logs(few, range(len(names)))
    gaps, slack = logs[pairs[:, 0]] - logs[pairs[:, 1]], slack[pairs[:, 0]] + slack[pairs[:, 1]]
    differs = np.fmax.reduce(gaps - slack, axis=1) > np.fmin.reduce(gaps + slack, axis=1)
    found, taken = {}, np.zeros((len(names), few.shape[1]), dtype=bool)
    for place in np.flatnonzero(~differs.all(axis=1)):
        kept, other = pairs[place].tolist()
        where = _in_step(costs, kept, other, comparison, differs[place])
        where &= ~taken[kept] & ~taken[other]
        if where.any():
            taken[other] |= where
            found[names[other], names[kept]] = where
    return found


def _rounding(values: Floats) -> float:
    """Half of the last digit that most values have."""
    scaled = np.abs(values[:: max(1, len(values) // 30), None]) * 10.0 ** np.arange(_MOST_DECIMALS)
    whole = np.abs(scaled - scaled.round()) <= 1e-7 * np.minimum(scaled, 100)
    too_few_decimals = np.count_nonzero(2 * whole.sum(axis=0) <= len(whole))
    return 0 if too_few_decimals == _MOST_DECIMALS else 0.5 * 10.0**-too_few_decimals


def _in_step(costs: _Costs, kept: int, other: int, comparison: Ints, differs: Bools) -> Bools:
    """For each comparison, whether the two are in step. `differs` marks some where they are not."""
    both = (costs.values[kept] > 0) & (costs.values[other] > 0)
    rows = np.flatnonzero(both & ~differs.take(comparison))
    count, groups = len(differs), comparison[rows]
    if len(rows) < 3:
        return np.zeros(count, dtype=bool)
    logs, slacks = costs.logs(rows, [kept, other])
    gaps, slack = logs[0] - logs[1], slacks.sum(axis=0)
    reported = np.bincount(groups, minlength=count) > 0
    constant = reported & (
        largest(gaps - slack, groups, count) <= smallest(gaps + slack, groups, count)
    )
    # Round values are no evidence, unless they agree exactly.
    exact = largest(gaps, groups, count) - smallest(gaps, groups, count) < _EXACT
    margin = np.where(exact[groups], _EXACT, np.where(slack < _COARSE, slack, np.nan))
    steps = _steps(logs[0], margin, groups, count) * constant
    if constant.sum() > 0.9 * (reported | differs).sum() and steps.sum() >= _FEWEST_STEPS:
        return np.asarray(constant)
    # Where other comparisons disagree, one has to make the case alone, and more clearly.
    return np.asarray(steps >= np.where(exact, _FEWEST_STEPS - 1, _FEWEST_STEPS + 1))


def _steps(logs: Floats, margin: Floats, groups: Ints, count: int) -> Ints:
    """In each comparison, how often the values rise by clearly more than their margin."""
    steps, last = np.full(count, -1), np.full(count, -np.inf)
    for _ in range(_FEWEST_STEPS + 2):
        last = smallest(np.where(logs - 2 * margin > last[groups], logs, np.inf), groups, count)
        steps += last < np.inf
    return steps.clip(min=0)
