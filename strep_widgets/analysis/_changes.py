"""What differs between two tables of results, measurement by measurement."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import chain, product

import numpy as np
import pandas as pd

from ..core.arrays import Ints, positions
from ..core.evaluations import Column, Evaluations
from ..core.outcome import Outcome
from ..core.ranges import SLACK
from ..core.schema import ROLES
from ..core.scores import Scores, outcome_of
from ..core.units import conversion, convertible
from ._change_noise import Folds, Side, independent_margin, shared_margin
from ._same_rows import as_named_in


@dataclass(frozen=True)
class Matched:
    """The evaluations of two outcomes, numbered alike. Those that both filter out are -1."""

    keys: pd.DataFrame
    before: Ints
    after: Ints
    """For each evaluation before the filters, its row of `keys`."""


def changes(before: Scores, after: Scores) -> pd.DataFrame:
    """A row per evaluation and property that got better or worse, or that came or went.

    Only measurements are compared, so a rival that moves the scale changes nothing. A property
    is matched by its name, or else by what it measures (`latency_ms` and `latency_s`).

    Returns:
        `method`, `dataset`, `task`, `environment`, `property`, `before`, `after` and `change`
        ("better", "worse", "added" or "removed"). Both values are in `unit`, that of `after`.
        `relative` is their difference as a share of `before`. `within_noise` says whether repeats
        or ± figures explain it at 95 %, and is missing without them. The test is Nadeau and
        Bengio's on the same folds, and otherwise Welch's.
    """
    old, new = outcome_of(before), outcome_of(after)
    rows = matched(old, new)
    folds = Folds(old.whole, rows.before), Folds(new.whole, rows.after)
    found = pd.concat([_of_property(rows, folds, *pair) for pair in paired(old.whole, new.whole)])
    found = found.sort_index(kind="stable")
    frame = pd.concat([rows.keys.loc[found.index], found], axis=1)
    return frame.reset_index(drop=True)


def matched(before: Outcome, after: Outcome) -> Matched:
    """A row that only crosses a filter has changed, and has neither come nor gone."""
    sides = [
        pd.DataFrame({role: one.whole.keys[role].spelled for role in ROLES})
        for one in (after, before)
    ]
    sides[1]["method"] = as_named_in(after.whole, before.whole)
    both = pd.concat(sides, ignore_index=True)
    numbers = both.groupby(list(ROLES), sort=False).ngroup().to_numpy()
    new, old = np.split(numbers, [len(after.whole)])
    wanted = np.zeros(len(both), dtype=bool)
    wanted[old[before.kept]] = wanted[new[after.kept]] = True
    keys = both.drop_duplicates(ignore_index=True)
    return Matched(keys, np.where(wanted[old], old, -1), np.where(wanted[new], new, -1))


def paired(
    before: Evaluations, after: Evaluations
) -> Iterator[tuple[Column | None, Column | None]]:
    """Each property in both tables, or in the one that has it."""
    left, earlier = dict(before.by_name), _earlier_names(before, after)
    for column in after.columns:
        old = left.get(earlier.get(column.name, column.name))
        if old and _is_comparable(old.described.unit, column.described.unit):
            yield left.pop(old.name), column
        else:
            yield None, column
    yield from ((column, None) for column in left.values())


def _earlier_names(before: Evaluations, after: Evaluations) -> dict[Hashable, Hashable]:
    """For each renamed property that can be only one of those that have gone, that one's name."""
    gone = [column for column in before.columns if column.name not in after.by_name]
    come = [column for column in after.columns if column.name not in before.by_name]
    pairs = [(old.name, new.name) for old, new in product(gone, come) if _is_renamed(old, new)]
    uses = Counter(chain(*pairs))
    return {new: old for old, new in pairs if uses[old] == uses[new] == 1}


def _is_comparable(old: str | None, new: str | None) -> bool:
    return not old or not new or convertible(old, new)


def _is_renamed(old: Column, new: Column) -> bool:
    same = (old.label.casefold(), old.higher) == (new.label.casefold(), new.higher)
    return same and convertible(old.described.unit, new.described.unit)


def _factor(old: Column, new: Column) -> float:
    """Fractions are told from percentages by size, so an error that passes 1 may seem to turn."""
    units = old.described.unit, new.described.unit
    factor = float(conversion(*units))
    was, now = (float(np.median(np.abs(column.cells.values))) for column in (old, new))
    if {*units} != {"fraction", "%"} or not was or not now:
        return factor
    return min(factor, 1, key=lambda by: abs(math.log(was * by / now)))


def _rows(column: Column | None, numbers: Ints) -> Ints:
    return numbers[positions(column.rows, len(numbers))] if column else np.empty(0, np.intp)


def _side(column: Column | None, numbers: Ints, rows: Ints, factor: float) -> Side:
    found = np.full((3, len(rows)), np.nan)
    if column:
        own, cells = _rows(column, numbers), column.cells
        places = np.searchsorted(rows, own[own >= 0])
        for line, figures in zip(found, (cells.values, cells.spread, cells.count), strict=True):
            line[places] = np.nan if figures is None else figures[own >= 0]
    return Side(found[0] * factor, found[1] * factor, found[2])


def _of_property(
    numbers: Matched, folds: tuple[Folds, Folds], old: Column | None, new: Column | None
) -> pd.DataFrame:
    column = new or old
    assert column is not None
    rows = np.union1d(_rows(old, numbers.before), _rows(new, numbers.after))
    rows = rows[rows >= 0]
    factor = _factor(old, column) if old else 1
    was, now = _side(old, numbers.before, rows, factor), _side(new, numbers.after, rows, 1)
    difference = now.values - was.values
    margin = independent_margin(was, now)
    first, second = folds[0].of(old and old.name), folds[1].of(new and new.name)
    if first is not None and second is not None:
        shared = shared_margin(first * factor, second, rows)
        margin = np.where(np.isnan(shared), margin, shared)
    kinds = [np.isnan(was.values), np.isnan(now.values), (difference > 0) == column.higher]
    with np.errstate(all="ignore"):
        relative = difference / np.abs(was.values)
    frame = pd.DataFrame(
        {
            "property": pd.Series([column.name] * len(rows), rows, dtype=object),
            "before": was.values,
            "after": now.values,
            "change": np.select(kinds, ["added", "removed", "better"], "worse"),
            "unit": column.described.unit or "",
            "relative": relative,
            "within_noise": pd.arrays.BooleanArray(
                abs(difference) <= margin, np.isnan(difference + margin)
            ),
        },
        index=rows,
    )
    return frame[~np.isclose(was.values, now.values, rtol=SLACK, atol=0)]
