"""Tipping points: the shares of the weight at which the winner changes."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats
from ..core.blocks import Block, Where, comparisons, matching
from ..core.findings import SETTING
from ..core.scores import Scores, outcome_of
from ._robustness import is_linear, rescored

Change = tuple[float, int, int]
"""The share, and the rows that win just below and just above it."""

_TIE = 1e-12
_EDGE = 1e-9
_GRID = 100
_COLUMNS = [*SETTING, "kind", "name", "current_share", "share", "winner_below", "winner_above"]


def tipping_points(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """A row for each share of the weight at which a group or property changes the winner.

    The other weights keep their proportions. The shares are exact for the mean. Otherwise they
    are found in steps of 1 % and then refined, so a winner within one step can be missed.
    """
    outcome, found = outcome_of(scores), []
    for block in comparisons(outcome, matching(outcome.evaluations, where)):
        setting, names = [block.setting(role) for role in SETTING], block.names()
        for kind, name, members in _sliders(block):
            current = float(block.shares[members].sum())
            found += [
                (*setting, kind, name, current, share, names[below], names[above])
                for share, below, above in _changes(block, members)
            ]
    return pd.DataFrame(found, columns=_COLUMNS).astype({"current_share": float, "share": float})


def _sliders(block: Block) -> Iterator[tuple[str, Hashable, Bools]]:
    for group in block.outcome.evaluations.groups:
        members = np.array([column.group == group for column in block.columns])
        if members.any():
            yield "group", group, members
    for place, column in enumerate(block.columns):
        yield "property", column.name, np.arange(len(block.columns)) == place


def _changes(block: Block, members: Bools) -> list[Change]:
    own, others = block.shares * members, block.shares * ~members
    if not others.any() or not block.eligible.any():
        return []
    own = own if own.any() else members.astype(float)
    own, others = own / own.sum(), others / others.sum()
    if not is_linear(block):
        return _searched(block, own, others)
    rows = np.flatnonzero(block.eligible)
    indices = np.nan_to_num(block.indices[rows])
    envelope = _upper_envelope(indices @ others, indices @ (own - others))
    return [(share, int(rows[below]), int(rows[above])) for share, below, above in envelope]


def _upper_envelope(start: Floats, slope: Floats) -> Iterator[Change]:
    """Where the highest of the lines start + slope * share changes, between 0 and 1."""

    def leader_after(share: float) -> int:
        height = start + slope * share
        level = height >= height.max() - _TIE
        return int(np.argmax(level & (slope >= slope[level].max() - _TIE)))

    leader = leader_after(0)
    while (steeper := slope > slope[leader] + _TIE).any():
        share = float(((start[leader] - start[steeper]) / (slope[steeper] - slope[leader])).min())
        if share >= 1 - _EDGE or (heir := leader_after(share)) == leader:
            return
        yield share, leader, heir
        leader = heir


def _searched(block: Block, own: Floats, others: Floats) -> list[Change]:
    def winner(share: float) -> int:
        score = rescored(block, (own * share + others * (1 - share))[None])[0]
        return int(np.argmax(np.where(block.eligible, np.nan_to_num(score, nan=-1), -2)))

    def between(low: float, below: int, high: float, above: int) -> list[Change]:
        if below == above:
            return []
        middle = (low + high) / 2
        if high - low < 1e-7:
            return [(middle, below, above)]
        there = winner(middle)
        return between(low, below, middle, there) + between(middle, there, high, above)

    grid = [(s, winner(s)) for s in np.clip(np.arange(_GRID + 1) / _GRID, 1e-6, 1 - 1e-6).tolist()]
    return [change for low, high in pairwise(grid) for change in between(*low, *high)]
