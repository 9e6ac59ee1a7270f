"""The Pareto front: the methods that no other beats on everything."""

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints, combine, first_rows
from ..core.blocks import comparisons
from ..core.scores import Scores, outcome_of

_BATCH = 1024
_FEW = 64


def pareto(scores: Scores) -> pd.Series:
    """True where no other row of the comparison is as good on every weighted property and better
    on one. It compares measurements, and a missing one is worse than any reported one."""
    outcome = outcome_of(scores)
    on_front = np.zeros(len(outcome.evaluations), dtype=bool)
    for block in comparisons(outcome):
        weighted, sound = block.shares > 0, ~outcome.evaluations.failed[block.rows]
        if weighted.any() and sound.any():
            merit = block.values * [1 if column.higher else -1 for column in block.columns]
            merit = np.nan_to_num(merit[:, weighted], nan=-np.inf)
            on_front[block.rows[sound]] = front(merit if sound.all() else merit[sound])
    return pd.Series(on_front, index=outcome.evaluations.labels, name="pareto")


def front(merit: Floats) -> Bools:
    """Which rows are undominated, where more is better in every column."""
    if len(merit) <= _FEW:
        as_good = (merit[:, None] >= merit).all(axis=2)
        return np.asarray(~(as_good & ~as_good.T).any(axis=0))
    levels = np.array([np.unique(column, return_inverse=True)[1] for column in merit.T])
    alike = combine(*levels)
    levels = levels[:, first_rows(alike)]
    # A row can only be dominated by one with a greater sum, so the strongest strike first.
    waiting = np.argsort(-levels.sum(axis=0), kind="stable")
    undominated = np.zeros(len(waiting), dtype=bool)
    while len(waiting):
        beaten = _beaten_by_first(levels.take(waiting, axis=1), min(_BATCH, len(waiting)))
        undominated[waiting[:_BATCH]] = ~beaten[:_BATCH]
        waiting = waiting[_BATCH:][~beaten[_BATCH:]]
    return undominated[alike]


def _beaten_by_first(levels: Ints, count: int) -> Bools:
    """Whether one of the first `count` rows dominates each row; all rows are distinct.

    Each row holds a bit per rival, cleared when that rival is worse in some column.
    """
    own = np.packbits(np.eye(count, -(-count // 64) * 64, dtype=bool), axis=1).view(np.uint64)
    rivals = np.full((levels.shape[1], own.shape[1]), np.iinfo(np.uint64).max, dtype=np.uint64)
    rivals[:count] = ~own
    for column in levels:
        order = np.argsort(-column[:count])
        as_good = np.vstack([np.zeros_like(own[0]), np.bitwise_or.accumulate(own[order])])
        at_least = np.cumsum(np.bincount(column[:count], minlength=column.max() + 1)[::-1])[::-1]
        rivals &= as_good.take(at_least[column], axis=0)
    return np.asarray(rivals.any(axis=1))
