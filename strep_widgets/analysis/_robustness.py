"""How the ranking holds up under other weights: stochastic multicriteria acceptability analysis."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ..core.arrays import Bools, Floats, Ints, rounded
from ..core.blocks import Block, Where
from ..core.rules import Rules
from ..core.scores import Scores
from ..core.weighing import aggregate, middle
from ._sampling import SAMPLES, Columns, Tally, check_sampling, per_row, uniform

_WORTH_A_LIMIT = 10_000

Rescore = Callable[[Floats], Floats]
"""From a row of shares per weighting to a row of rounded scores per weighting."""


def robustness(
    scores: Scores,
    *,
    samples: int = SAMPLES,
    seed: int = 0,
    near: bool = False,
    where: Where | None = None,
) -> pd.DataFrame:
    """For each row, `win_share` and the central 95 % of its ranks, `rank_low` to `rank_high`.

    Weights are drawn uniformly, first across the weighted groups and then across each one's
    weighted properties. With `near`, the current weights are instead multiplied, at both levels,
    by random factors between a half and two.
    """
    check_sampling(samples, seed)

    @lru_cache(maxsize=16)
    def weightings(groups: tuple[int, ...], count: int, start: tuple[float, ...]) -> Floats:
        return _draw(np.array(groups), count, np.array(start), samples, seed, near)

    def compute(block: Block) -> Columns:
        tally, weighted = Tally(samples, block.ranked), block.shares > 0
        if block.ranked.any():
            every = block.outcome.evaluations.groups
            groups = tuple(every.index(column.group) for column in block.columns)
            shares = weightings(groups, len(every), tuple(block.shares if near else weighted))
            indices = block.indices[block.ranked][:, weighted]
            rescore = rescorer(indices, block.outcome.rules)
            # Only the median holds every property of every sample at once.
            cells = indices.size if block.outcome.rules.aggregate == "median" else len(indices)
            # BLAS's idle threads spin, and would take the cores from those that rank.
            with threadpool_limits(1, "blas") if cells > _WORTH_A_LIMIT else nullcontext():
                tally.add(samples, lambda numbers: rescore(shares[numbers]), cells)
        return tally.columns()

    return per_row(scores, where, compute)


def _draw(groups: Ints, count: int, start: Floats, samples: int, seed: int, near: bool) -> Floats:
    """For each sample, the shares of the properties that have some weight at the `start`.

    `groups` is each property's place among the table's `count` groups.
    """
    draws = uniform(seed, np.arange(samples * (len(start) + count))).reshape(samples, -1)
    # Normalised exponentials are uniform on the simplex.
    factors = 2 ** (2 * draws - 1) if near else -np.log(draws)
    shares = np.zeros((samples, len(start)))
    for place in np.unique(groups[start > 0]):
        own = start * (groups == place)
        inner = own * factors[:, : len(start)]
        outer = factors[:, [len(start) + place]] * (own.sum() if near else 1)
        shares += inner / inner.sum(axis=1, keepdims=True) * outer
    return np.asarray(shares[:, start > 0] / shares.sum(axis=1, keepdims=True))


def rescorer(indices: Floats, rules: Rules) -> Rescore:
    """Scores under many weightings, each with shares above 0, with what they share done once."""
    if rules.aggregate in ("min", "max"):
        fixed = rounded(aggregate(indices, np.ones(indices.shape[1]), rules.aggregate, rules.skips))
        return lambda shares: np.tile(fixed, (len(shares), 1))
    counted, filled = ~(np.isnan(indices) & rules.skips), np.nan_to_num(indices)
    if rules.aggregate == "median":
        return _median_rescorer(filled, counted)
    geometric = rules.aggregate == "geometric"
    terms = np.log(np.where(filled > 0, filled, 1)) if geometric else filled
    nonzero = ~(counted & (filled == 0)).any(axis=1)
    reported = None if counted.all() else counted.astype(float)

    def rescore(shares: Floats) -> Floats:
        total = shares @ terms.T
        if reported is not None:
            with np.errstate(invalid="ignore"):
                total /= shares @ reported.T
        return rounded(np.exp(total) * nonzero if geometric else total, out=total)

    return rescore


def _median_rescorer(indices: Floats, counted: Bools) -> Rescore:
    order = np.argsort(indices, axis=1)
    ordered = np.take_along_axis(indices, order, 1).T.copy()[:, None]
    # A skipped value points at one more share, which is 0.
    order = np.where(np.take_along_axis(counted, order, 1), order, len(ordered)).T.copy()

    def rescore(shares: Floats) -> Floats:
        padded = np.hstack([shares, np.zeros((len(shares), 1))])
        return rounded(middle(ordered, padded.take(order, axis=1).swapaxes(0, 1)))

    return rescore
