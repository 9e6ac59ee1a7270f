"""Choosing a method: the shortlist, why one beats another, what it takes to win, and its cost."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from ..core.arrays import Floats, any_in_group
from ..core.blocks import Block, Where, block_of, matching, one_comparison, single
from ..core.errors import unknown
from ..core.findings import SETTING
from ..core.keys import text_of
from ..core.outcome import Outcome
from ..core.picks import PICKS, TOLERANCE, Tolerance, check_tolerance, picks
from ..core.schema import QUALITY, WHOLES
from ..core.scores import Scores, outcome_of
from ..workload import Workload, year_of

_PRECISION = 1e-10
_GRID_CELLS = 200_000
"""In a small table one row moves the scale, so the way to the best value is tried in steps."""
_MOST_STEPS = 24
_TOWARDS_AN_OPEN_END = 1 - np.array([1e-2, 1e-4, 1e-9])


def shortlist(
    scores: Scores, *, tolerance: Tolerance = TOLERANCE, where: Where | None = None
) -> pd.DataFrame:
    """Each comparison's `best_quality`, its `best_value`, and the `cheapest` near the best.

    The best value is rank 1 on the balanced scale with the mean, whatever the scores' own scale and
    aggregate. The picks follow the weights, limits and filters.

    Args:
        tolerance: The share of the best quality that `cheapest` may give up, or amounts by quality
            property in its own unit, such as `{"top1": 0.5}`.
        where: Narrows it to some datasets, tasks or environments.

    Returns:
        A row per comparison and `pick`, with its `method`, its `row` in `scores.table`, and
        `quality_kept` and `times_cheaper` against the best quality.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    found = picks(outcome, check_tolerance(evaluations, tolerance), matching(evaluations, where))
    exists, rows = found.rows >= 0, found.rows[found.rows >= 0]
    columns = {role: evaluations.keys[role].at(rows) for role in SETTING} | {
        "pick": pd.Index(np.array(PICKS)[exists.nonzero()[1]], dtype=str),
        "method": evaluations.keys["method"].at(rows),
        "row": evaluations.labels[rows].to_flat_index(),
        "quality_kept": found.quality_kept[exists],
        "times_cheaper": found.times_cheaper[exists],
    }
    return pd.DataFrame(columns)


def gap(scores: Scores, first: str, second: str, *, where: Where | None = None) -> pd.DataFrame:
    """For each property: both measurements, its weight, and what it adds to the first's lead.

    The column `gap` adds up to the difference of the weighted means, which is the difference of
    the scores under the default aggregate.
    """
    block = one_comparison(outcome_of(scores), where, "The gap")
    names = block.names()
    for name in (first, second):
        if text_of(name) not in names:
            raise unknown("method", name, names)
    one, other = names.index(text_of(first)), names.index(text_of(second))

    def contributions(row: int) -> Floats:
        shares = block.shares
        if block.outcome.rules.skips:
            shares = shares / (shares[block.cells[row] >= 0].sum() or 1)
        return np.asarray(np.nan_to_num(block.indices[row]) * shares)

    columns = {
        "group": [column.group for column in block.columns],
        "first": block.values[one],
        "second": block.values[other],
        "weight": block.shares,
        "gap": contributions(one) - contributions(other),
    }
    index = pd.Index([c.name for c in block.columns], name="property", tupleize_cols=False)
    return pd.DataFrame(columns, index=index).sort_values("gap", ascending=False, kind="stable")


def yearly(scores: Scores, workload: Workload, *, where: Where | None = None) -> pd.DataFrame:
    """For each row, the busy `hours`, `kwh`, `kg_co2` and `money` of 365 days of the workload.

    `money` is the sum over the prices given. A figure is missing if any of its inputs is.
    """
    evaluations = outcome_of(scores).evaluations
    rows = np.flatnonzero(matching(evaluations, where))
    figures = {name: values[rows] for name, values in year_of(workload, evaluations).items()}
    methods = evaluations.keys["method"].at(rows)
    return pd.DataFrame({"method": methods, **figures}, index=evaluations.labels[rows])


def to_win(scores: Scores, name: str, *, where: Where | None = None) -> pd.DataFrame:
    """For each weighted property, the nearest better value with which a method would rank first.

    Only that one measurement changes, and the comparison is scored again.

    Returns:
        A row per `property`: its value `now`, the one `needed`, and `relative`, which is
        `needed / now - 1`. `needed` is missing where no possible value is enough, and equals `now`
        for the leader.
    """
    outcome = outcome_of(scores)
    evaluations, name = outcome.evaluations, text_of(name)
    rows, methods = matching(evaluations, where), evaluations.keys["method"]
    named = rows & methods.names.isin([name])[methods.codes]
    if not named.any():
        raise unknown("method", name, methods.take(np.flatnonzero(rows)).used())
    rows = single(evaluations, any_in_group(named, evaluations.comparison), what=repr(name))
    block, row = block_of(outcome, rows), int(named[rows].argmax())
    alone, rules = evaluations.among(rows), replace(outcome.rules, filters={})

    def lead(changed: Hashable, value: float) -> float:
        """By how much it is ahead of the best of its rivals, or behind."""
        rescored = Outcome(alone.with_value(changed, row, value), rules)
        score = np.where(rescored.eligible, np.fmax(rescored.score().values, -1), -1)
        return float(score[row] - np.delete(score, row).max(initial=0).clip(min=0))

    places = np.flatnonzero(block.shares > 0).tolist()
    names = [block.columns[j].name for j in places]
    now = needed = block.values[row, places]
    if outcome.rank[block.rows[row]] != 1:
        ways = (_way(block, row, j) for j in places)
        needed = np.array(
            [_first_win(way, partial(lead, n)) for n, way in zip(names, ways, strict=True)]
        )
    with np.errstate(divide="ignore", invalid="ignore"):
        relative = np.where(needed == now, 0, needed / now - 1)
    properties = pd.Index(names, tupleize_cols=False)
    return pd.DataFrame(
        {"property": properties, "now": now, "needed": needed, "relative": relative}
    )


def _way(block: Block, row: int, place: int) -> Floats:
    """Values from the row's own, or else the worst reported, to the best that is possible."""
    column, values = block.columns[place], block.values[:, place]
    low, high = np.nanmin(values), np.nanmax(values)
    start = np.nan_to_num(values[row], nan=low if column.higher else high)
    steps = min(max(_GRID_CELLS // block.values.size, 2), _MOST_STEPS)
    shares, is_quality = np.linspace(0, 1, steps + 1), column.group == QUALITY
    if not column.higher:
        end = 0 if low >= 0 else -np.inf
    elif high < 0:
        end = 0
    else:
        # With no unit, a quality within 1 or 100 is taken for a share, such as R² or MMLU.
        unit = column.described.unit or ("fraction" if high <= 1 else "%")
        end = WHOLES.get(unit, np.inf)
        end = end if is_quality and high <= end else np.inf
    if not is_quality or np.isinf(end):
        shares = np.append(shares[:-1], _TOWARDS_AN_OPEN_END)
    if np.isinf(end):
        return np.asarray(start + np.sign(end) * (max(-low, high) or 1) * shares / (1 - shares))
    return np.asarray(start * (1 - shares) + end * shares)


def _first_win(way: Floats, lead: Callable[[float], float]) -> float:
    """The first value on the way that wins. `js/src/analysis/to-win.ts` is the twin.

    It is narrowed down by the Illinois method, or by halving where the lead jumps or is flat.
    """
    lose = behind = np.nan
    for win in way.tolist():
        if (ahead := lead(win)) >= 0:
            break
        lose, behind = win, ahead
    else:
        return np.nan
    widths, won_last = [np.inf] * 3, None
    least = _PRECISION**2 * abs(win - lose)
    while (width := abs(win - lose)) > (enough := max(_PRECISION * abs(win), least)):
        margin = enough / width / 2
        share = 0.5 if width > widths[-3] / 2 else behind / (behind - ahead)
        value = lose + (win - lose) * min(max(share, margin), 1 - margin)
        widths.append(width)
        if won := (own := lead(value)) >= 0:
            win, ahead, behind = value, own, behind / (2 if won_last else 1)
        else:
            lose, behind, ahead = value, own, ahead / (2 if won_last is False else 1)
        won_last = won
    return float(win)
