"""What it takes to win. `js/src/analysis/to-win.ts` is the twin."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.arrays import Floats, any_in_group
from ..core.blocks import Block, Where, block_of, matching, single
from ..core.errors import unknown
from ..core.keys import text_of
from ..core.outcome import Outcome
from ..core.schema import QUALITY, WHOLES
from ..core.scores import Scores, outcome_of

_PRECISION = 1e-10
_GRID_CELLS = 200_000
"""In a small table one row moves the scale, so the way to the best value is tried in steps."""
_MOST_STEPS = 24
_TOWARDS_AN_OPEN_END = 1 - np.array([1e-2, 1e-4, 1e-9])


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
        needed = np.array([_first_win(n, way, lead) for n, way in zip(names, ways, strict=True)])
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


def _first_win(name: Hashable, way: Floats, lead: Callable[[Hashable, float], float]) -> float:
    before = None
    for value in way.tolist():
        point = value, lead(name, value)
        if point[1] >= 0:
            return _narrowed(lambda v: lead(name, v), before, point) if before else float(value)
        before = point
    return np.nan


def _narrowed(
    lead: Callable[[float], float], losing: tuple[float, float], winning: tuple[float, float]
) -> float:
    """The Illinois method, which halves the interval instead where the lead jumps or is flat."""
    (lose, behind), (win, ahead) = losing, winning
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
    return win
