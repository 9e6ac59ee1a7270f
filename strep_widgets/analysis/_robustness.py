"""How the ranking holds up under other weights: stochastic multicriteria acceptability analysis."""

from contextlib import nullcontext
from functools import lru_cache

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where
from ..core.scores import Scores
from ._rescoring import rescorer
from ._rows import Columns, per_row
from ._sampling import SAMPLES, Tally, check_sampling, uniform

_WORTH_A_LIMIT = 10_000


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
