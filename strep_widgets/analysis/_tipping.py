"""Tipping points: the shares of the weight at which the winner changes."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError
from ..core.findings import SETTING
from ..core.rules import Rules
from ..core.scores import Scores, outcome_of
from ._robustness import Rescore, rescorer
from ._sampling import chunks

Change = tuple[int, float, int, int]
"""The slider, its share, and the rows that win just below and just above it."""

_TIE = 1e-12
_EDGE = 1e-9
_GRID = np.clip(np.arange(101) / 100, 1e-6, 1 - 1e-6)
_PRECISION = 1e-7
_MOST_SEARCHED = 1000
"""A search scores every property for every slider, which grows with their square."""


class _Slider(NamedTuple):
    kind: str
    name: Hashable
    members: Ints
    within: Floats
    """The members' shares among themselves."""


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
        sliders, indices, rules = _sliders(block), block.indices[block.eligible], outcome.rules
        if rules.aggregate == "mean" and not (rules.skips and np.isnan(indices).any()):
            changes = _exact(*_lines(np.nan_to_num(indices), block.shares, sliders))
        else:
            changes = _searched(indices, rules, block.shares, sliders)
        for place, share, below, above in sorted(changes, key=lambda change: change[0]):
            kind, name, members, _ = sliders[place]
            found.append((kind, name, block.shares[members].sum(), share, rows[below], rows[above]))
    types = {"current_share": float, "share": float, "winner_below": int, "winner_above": int}
    frame = pd.DataFrame(found, columns=["kind", "name", *types]).astype(types)
    for place, role in enumerate(SETTING):
        frame.insert(place, role, keys[role].at(frame["winner_below"].to_numpy()))
    for side in ("winner_below", "winner_above"):
        frame[side] = keys["method"].at(frame[side].to_numpy())
    return frame


def _sliders(block: Block) -> list[_Slider]:
    """The groups and then the properties that leave some weight to others."""
    groups = np.array([column.group for column in block.columns])
    members = {group: np.flatnonzero(groups == group) for group in block.outcome.evaluations.groups}
    every = [_Slider("group", g, own, block.shares_within(g)[own]) for g, own in members.items()]
    every += (
        _Slider("property", c.name, np.array([j]), np.ones(1)) for j, c in enumerate(block.columns)
    )
    weighted = np.count_nonzero(block.shares)
    present = (slider for slider in every if len(slider.members))
    return [own for own in present if np.count_nonzero(block.shares[own.members]) < weighted]


def _ends(shares: Floats, slider: _Slider) -> Floats:
    """The weightings with the slider at 0, and at 1."""
    ends = np.stack([shares, np.zeros_like(shares)])
    ends[0, slider.members] = 0
    ends[1, slider.members] = slider.within
    return np.asarray(ends / ends.sum(axis=1, keepdims=True))


def _lines(indices: Floats, shares: Floats, sliders: list[_Slider]) -> tuple[Floats, Floats]:
    """Each row's mean with each slider at 0, and at 1. Running sums keep the cost linear."""
    at_ends = [_ends(shares, one) @ indices.T for one in sliders if one.kind == "group"]
    alone = np.array([one.members[0] for one in sliders if one.kind == "property"], dtype=np.intp)
    others = _sums_of_others(indices.T * shares[:, None])[alone]
    others /= _sums_of_others(shares)[alone, None]
    start = np.vstack([*(ends[0] for ends in at_ends), others])
    return start, np.vstack([*(ends[1] for ends in at_ends), indices.T[alone]])


def _sums_of_others(terms: Floats) -> Floats:
    sums = np.zeros_like(terms)
    sums[1:] = np.cumsum(terms[:-1], axis=0)
    sums[:-1] += np.cumsum(terms[:0:-1], axis=0)[::-1]
    return sums


def _contenders(first: Floats, last: Floats) -> Ints:
    """The rows that may win in some stretch of a slider, from their scores at its two ends.

    Under every aggregate a score moves one way only, so it stays between those two.
    """
    assured = np.minimum(first, last).max(axis=1, keepdims=True)
    return np.flatnonzero((np.maximum(first, last) >= assured - _EDGE).any(axis=0))


def _exact(start: Floats, end: Floats) -> Iterator[Change]:
    """Each score is a line, start + slope * share. Follow the highest, on all sliders at once."""
    rows = _contenders(start, end)
    start, slope, sliders = start[:, rows], (end - start)[:, rows], np.arange(len(start))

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


def _searched(
    indices: Floats, rules: Rules, shares: Floats, sliders: list[_Slider]
) -> Iterator[Change]:
    if len(shares) > _MOST_SEARCHED:
        raise StrepError(
            f"Tipping points of {len(shares):,} properties are found only for aggregate='mean' "
            f"and missing='zero'; the limit is otherwise {_MOST_SEARCHED:,}. Use those, or score "
            "fewer properties."
        )

    # Only a slider at 0 brings in other columns, so most sliders share one rescorer.
    @lru_cache(maxsize=1)
    def among(weighted: tuple[int, ...]) -> tuple[Floats, Rescore]:
        return indices[:, weighted], rescorer(indices[:, weighted], rules)

    for slider, ends in enumerate(_ends(shares, one) for one in sliders):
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
