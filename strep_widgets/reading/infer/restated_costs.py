"""Costs that only restate another, as energy does where it is time multiplied by a constant."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import combinations, compress

import numpy as np

from ...core.arrays import Floats, Ints, combine, largest, narrow, smallest
from ...core.errors import shorten
from ...core.keys import Key
from ...core.notices import Notice
from ...core.schema import QUALITY, ROLES
from .described import Described
from .samples import rounding, some_rows, values_at

_MOST_COSTS = 16
_MOST_ROWS = 300
_COARSE = 0.15
"""Values whose rounding is a larger part of them than this are no evidence."""
_JITTER = 0.005
"""How far a value may stray beyond its rounding, relatively: two clocks never quite agree."""
_FEWEST_VALUES = 4
_EXACT = 1e-9
_DERIVED = ("time", "parameters", "compute", "speed", "memory", "size", "power", "energy", "carbon")
"""By icon. Of two costs, the later here is the one that is usually worked out from the other."""


class _Extent(Enum):
    EVERYWHERE = ""
    IN_PLACES = " in some comparisons"


@dataclass(frozen=True)
class _Cost:
    name: Hashable
    sign: int
    values: Floats
    """Of the sampled rows; NaN where the value is not positive."""
    logs: Floats
    """Times `sign`, so that they rise with the cost."""

    @cached_property
    def slack(self) -> Floats:
        real, slack = ~np.isnan(self.values), np.zeros(len(self.values))
        slack[real] = rounding(self.values[real]) / self.values[real] + _JITTER
        return slack


def restated_costs(
    found: Mapping[Hashable, Described], keys: Mapping[str, Key]
) -> Iterator[Notice]:
    """One notice, whose columns are pairs: a cost to drop, then the one that it restates."""
    names = [name for name, one in found.items() if one.described.group != QUALITY]
    names = sorted(names, key=lambda name: -len(found[name].cells.values))[:_MOST_COSTS]
    if len(names) < 2:
        return
    rows = _sample(found[names[1]], keys)
    if len(rows) < _FEWEST_VALUES:
        return
    groups = combine(*(keys[role].codes[rows] for role in ROLES[1:]))
    names.sort(key=lambda name: _derivedness(found[name]))
    pairs: dict[Hashable, tuple[Hashable, str]] = {}
    for kept, other in _near_pairs([_cost(name, found[name], rows) for name in names], groups):
        if kept.name in pairs or other.name in pairs:
            continue
        if extent := _in_step(kept, other, groups):
            pairs[other.name] = kept.name, _sentence(kept, other, extent)
    if pairs:
        message = " ".join(sentence for _, sentence in pairs.values())
        columns = tuple(column for name, (kept, _) in pairs.items() for column in (name, kept))
        mend = f"To count {'it' if len(pairs) == 1 else 'each'} once, pass ignore={list(pairs)!r}."
        yield Notice("restated_cost", f"{message} {mend}", columns, warns=True)


def _derivedness(one: Described) -> int:
    icon = one.described.icon
    return _DERIVED.index(icon) if icon in _DERIVED else len(_DERIVED)


def _sample(one: Described, keys: Mapping[str, Key]) -> Ints:
    """Rows of a few comparisons, since one row from each of many would show nothing."""
    widest = max((keys[role] for role in ROLES[1:]), key=lambda key: len(key.names))
    step = len(widest.names) // 12
    if step < 2 or len(one.cells.values) <= _MOST_ROWS:
        return some_rows(one.cells, _MOST_ROWS)
    chosen = (np.arange(len(widest.names)) % step == 0)[widest.codes[one.cells.rows]]
    rows = narrow(one.cells.rows, chosen)
    return rows[:: max(1, len(rows) // _MOST_ROWS)]


def _cost(name: Hashable, one: Described, rows: Ints) -> _Cost:
    values = values_at(one.cells, rows)
    values = np.where(np.isfinite(values) & (values > 0), values, np.nan)
    sign = 1 if one.described.better == "lower" else -1
    return _Cost(name, sign, values, sign * np.log(values))


def _near_pairs(costs: Sequence[_Cost], groups: Ints) -> Iterator[tuple[_Cost, _Cost]]:
    """A quick first test: most ratios are roughly alike in many comparisons, or in a large one."""
    pairs, count = list(combinations(costs, 2)), int(groups.max()) + 1
    gaps = np.array([first.logs - second.logs for first, second in pairs])
    both = ~np.isnan(gaps)
    gaps, cell = gaps[both], (count * np.arange(len(pairs))[:, None] + groups)[both]
    sizes = np.bincount(cell, minlength=count * len(pairs))
    means = np.bincount(cell, gaps, len(sizes)) / sizes.clip(min=1)
    near = np.bincount(cell, np.abs(gaps - means[cell]) < _COARSE, len(sizes)).reshape(-1, count)
    sizes = sizes.reshape(-1, count)
    many = 3 * ((near >= sizes / 2) & (sizes > 1)).sum(axis=1) > (sizes > 1).sum(axis=1)
    one = ((near >= 0.7 * sizes) & (sizes > _FEWEST_VALUES)).any(axis=1)
    return compress(pairs, many | one)


def _in_step(first: _Cost, second: _Cost, groups: Ints) -> _Extent | None:
    """Where the two keep a constant ratio, or product, while they vary."""
    gaps = first.logs - second.logs
    both = ~np.isnan(gaps)
    if np.count_nonzero(both) < _FEWEST_VALUES:
        return None
    gaps, slack, groups = gaps[both], (first.slack + second.slack)[both], groups[both]
    if np.ptp(gaps) < _EXACT and len(np.unique(first.logs[both])) > _FEWEST_VALUES:
        return _Extent.EVERYWHERE  # round values are no evidence, unless they agree exactly
    count = int(groups.max()) + 1
    constant = largest(gaps - slack, groups, count) <= smallest(gaps + slack, groups, count)
    if constant.mean() <= 0.9 and not (np.bincount(groups)[constant] > _FEWEST_VALUES).any():
        return None
    steps = _steps(first.logs[both], slack, groups, count)
    if constant[steps > 0].all() and constant.mean() > 0.9:
        return _Extent.EVERYWHERE if steps.sum() >= _FEWEST_VALUES - 1 else None
    # Where other comparisons disagree, one has to make the case alone, and more clearly.
    return _Extent.IN_PLACES if (steps[constant] >= _FEWEST_VALUES).any() else None


def _steps(logs: Floats, slack: Floats, groups: Ints, count: int) -> Ints:
    """In each comparison, how many times the values rise by clearly more than their rounding."""
    steps = np.zeros(count, dtype=np.intp)
    last: dict[int, float] = {}
    rows = zip(groups.tolist(), logs.tolist(), slack.tolist(), strict=True)
    for group, value, within in sorted(row for row in rows if row[2] < _COARSE):
        if value - last.setdefault(group, value) > 2 * within:
            steps[group] += 1
            last[group] = value
    return steps


def _sentence(kept: _Cost, other: _Cost, extent: _Extent) -> str:
    name, original = shorten(repr(other.name)), shorten(repr(kept.name))
    how = (
        f"{original} times a constant" if kept.sign == other.sign else f"a constant over {original}"
    )
    return f"{name} is only {how}{extent.value}, so one cost counts twice."
