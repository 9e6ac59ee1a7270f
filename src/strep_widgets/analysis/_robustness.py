"""How the ranking holds up under other weights: stochastic multicriteria acceptability analysis."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where
from ..core.scores import Scores
from ..core.weighing import rounded
from ._rows import per_row
from ._sampling import SAMPLES, Tally, check_sampling, chunks, uniform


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

    def compute(block: Block) -> dict[str, object]:
        tally = Tally(samples, block.eligible)
        for numbers in chunks(samples, block):
            tally.add(rescored(block, _draw(block, numbers, seed, near)))
        return tally.columns()

    return per_row(scores, where, compute)


def is_linear(block: Block) -> bool:
    """Whether the scores are a linear function of the weights."""
    rules = block.outcome.rules
    return rules.aggregate == "mean" and (rules.missing == "zero" or bool(block.cells.min() >= 0))


def rescored(block: Block, shares: Floats) -> Floats:
    """The block's scores under each row of `shares`."""
    if is_linear(block) and shares.any():
        return rounded(shares @ np.nan_to_num(block.indices).T)
    return block.aggregate(block.indices, shares[:, None, :])


def _draw(block: Block, numbers: Ints, seed: int, near: bool) -> Floats:
    groups, count = block.outcome.evaluations.groups, len(block.columns)
    width = count + len(groups)
    draws = uniform(seed, numbers[:, None] * width + np.arange(width))
    # Normalised exponentials are uniform on the simplex.
    factors = 2 ** (2 * draws - 1) if near else -np.log(draws)
    start = block.shares if near else (block.shares > 0).astype(float)
    shares = np.zeros((len(numbers), count))
    for place, group in enumerate(groups):
        own = start * [column.group == group for column in block.columns]
        if own.any():
            inner = own * factors[:, :count]
            outer = factors[:, [count + place]] * (own.sum() if near else 1)
            shares += inner / inner.sum(axis=1, keepdims=True) * outer
    return shares / shares.sum(axis=1, keepdims=True) if shares.any() else shares
