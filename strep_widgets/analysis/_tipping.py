"""Tipping points: the shares of the weight at which the winner changes."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.findings import SETTING
from ..core.rules import Rules
from ..core.scores import Scores, outcome_of
from ._rescoring import Rescore, is_linear, rescorer
from ._sampling import chunks

Change = tuple[int, float, int, int]
"""The slider, its share, and the rows that win just below and just above it."""

_TIE = 1e-12
_EDGE = 1e-9
_GRID = np.clip(np.arange(101) / 100, 1e-6, 1 - 1e-6)
_PRECISION = 1e-7


def tipping_points(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """A row for each share of the weight at which a group or property changes the winner.

    The other weights keep their proportions. The shares are exact for the mean. Otherwise they
    are found in steps of 1 % and then refined, so a winner within one step can be missed.
    """
    outcome = outcome_of(scores)
    keys = outcome.evaluations.keys
    found: list[tuple[str, Hashable, float, float, int, int]] = []
    for block in comparisons(outcome, matching(outcome.evaluations, where)):
        rows = block.rows[block.eligible]
        if len(rows) < 2 or len(block.columns) < 2 or not block.shares.any():
            continue
        sliders, members = _sliders(block)
        own, others = block.shares * members, block.shares * ~members
        current = own.sum(axis=1)
        own = np.where(current[:, None] > 0, own, members)
        own, others = (part / part.sum(axis=1, keepdims=True) for part in (own, others))
        indices = block.indices[block.eligible]
        changes = (
            _exact(np.nan_to_num(indices), own, others)
            if is_linear(indices, outcome.rules)
            else _searched(indices, outcome.rules, own, others)
        )
        for slider, share, below, above in sorted(changes, key=lambda change: change[0]):
            found.append((*sliders[slider], current[slider], share, rows[below], rows[above]))
    types = {"current_share": float, "share": float, "winner_below": int, "winner_above": int}
    frame = pd.DataFrame(found, columns=["kind", "name", *types]).astype(types)
    for place, role in enumerate(SETTING):
        frame.insert(place, role, keys[role].at(frame["winner_below"].to_numpy()))
    for side in ("winner_below", "winner_above"):
        frame[side] = keys["method"].at(frame[side].to_numpy())
    return frame


def _sliders(block: Block) -> tuple[list[tuple[str, Hashable]], Bools]:
    """The groups and properties that leave some weight to others, and the columns of each."""
    groups = block.outcome.evaluations.groups
    names = [("group", g) for g in groups] + [("property", c.name) for c in block.columns]
    in_group = [[column.group == group for column in block.columns] for group in groups]
    members = np.vstack([in_group, np.eye(len(block.columns), dtype=bool)])
    movable = members.any(axis=1) & (~members @ block.shares > 0)
    return [names[slider] for slider in np.flatnonzero(movable)], members[movable]


def _contenders(first: Floats, last: Floats) -> Ints:
    """The rows that may win in some stretch of a slider, from their scores at its two ends.

    Under every aggregate a score moves one way only, so it stays between those two.
    """
    assured = np.minimum(first, last).max(axis=1, keepdims=True)
    return np.flatnonzero((np.maximum(first, last) >= assured - _EDGE).any(axis=0))


def _exact(indices: Floats, own: Floats, others: Floats) -> Iterator[Change]:
    """Each score is a line, start + slope * share. Follow the highest, on all sliders at once."""
    start, slope = others @ indices.T, (own - others) @ indices.T
    rows = _contenders(start, start + slope)
    start, slope, sliders = start[:, rows], slope[:, rows], np.arange(len(own))

    def leaders_after(share: Floats) -> Ints:
        height = start + slope * share[:, None]
        steepness = np.where(height >= height.max(axis=1, keepdims=True) - _TIE, slope, -np.inf)
        return np.asarray((steepness >= steepness.max(axis=1, keepdims=True) - _TIE).argmax(axis=1))

    leader = leaders_after(np.zeros(len(sliders)))
    while len(sliders):
        leading = np.arange(len(sliders)), leader, None
        gain, lead = slope - slope[leading], start[leading] - start
        share = np.divide(lead, gain, out=np.ones_like(gain), where=gain > _TIE).min(axis=1)
        heir = leaders_after(share)
        on = (share < 1 - _EDGE) & (heir != leader)
        sliders, start, slope = sliders[on], start[on], slope[on]
        yield from zip(sliders, share[on], rows[leader[on]], rows[heir[on]], strict=True)
        leader = heir[on]


def _searched(indices: Floats, rules: Rules, own: Floats, others: Floats) -> Iterator[Change]:
    # Only a slider at 0 brings in other columns, so most sliders share one rescorer.
    @lru_cache(maxsize=1)
    def among(weighted: tuple[int, ...]) -> tuple[Floats, Rescore]:
        return indices[:, weighted], rescorer(indices[:, weighted], rules)

    for slider, ends in enumerate(np.stack([others, own], axis=1)):
        weighted = np.flatnonzero(ends.any(axis=0))
        columns, rescore = among(tuple(weighted))
        coarse = np.nan_to_num(rescore(_mixed(ends[:, weighted], _GRID[::10])), nan=-1)
        rows = _contenders(coarse[:-1], coarse[1:])
        rows = rows[coarse[0, rows] >= 0]
        if len(rows) > 1 and (coarse[0, rows] != coarse[-1, rows]).any():
            for share, below, above in _narrowed(columns[rows], rules, ends[:, weighted]):
                yield slider, share, rows[below], rows[above]


def _mixed(ends: Floats, shares: Floats) -> Floats:
    """The weightings along a slider, from those at its two ends."""
    return np.asarray(np.outer(1 - shares, ends[0]) + np.outer(shares, ends[1]))


def _narrowed(indices: Floats, rules: Rules, ends: Floats) -> Iterator[tuple[float, int, int]]:
    """The changes between neighbours on a grid, all narrowed down together by halving."""
    rescore = rescorer(indices, rules)

    def winners(shares: Floats) -> Ints:
        parts = (_mixed(ends, shares[part]) for part in chunks(len(shares), indices.size))
        return np.concatenate([rescore(part).argmax(axis=1) for part in parts])

    shares, winner = _GRID, winners(_GRID)
    while len(wide := np.flatnonzero((np.diff(winner) != 0) & (np.diff(shares) > _PRECISION))):
        halfway = (shares[wide] + shares[wide + 1]) / 2
        shares = np.insert(shares, wide + 1, halfway)
        winner = np.insert(winner, wide + 1, winners(halfway))
    for at in np.flatnonzero(np.diff(winner)):
        yield float(shares[at : at + 2].mean()), winner[at], winner[at + 1]
