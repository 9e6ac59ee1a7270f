"""What measurement noise and missing values leave open."""

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where
from ..core.indices import scale
from ..core.scores import Scores
from ._rows import Columns, per_row
from ._sampling import SAMPLES, TAIL, Interval, Tally, check_sampling, chunks, normal


def noise(
    scores: Scores, *, samples: int = SAMPLES, seed: int = 0, where: Where | None = None
) -> pd.DataFrame:
    """For each row, 95 % intervals of score and rank when measurements vary by their errors.

    The errors come from repeats or ± values; a measurement with none stays fixed. `tied` marks
    the leader and the rows that it fails to beat in more than 2.5 % of the samples, if any.
    """
    check_sampling(samples, seed)

    def compute(block: Block) -> Columns:
        tally, interval = Tally(samples, block.ranked), Interval(samples)
        rank = block.outcome.rank[block.rows]
        leader, level = int(np.argmax(rank == 1)), np.zeros(len(rank))
        for numbers in chunks(samples, block.cells.size):
            drawn = block.aggregate(_jittered(block, numbers, seed), block.shares)
            if block.ranked.any():
                tally.add(drawn[:, block.ranked])
            interval.add(drawn)
            level += (drawn >= drawn[:, [leader]]).sum(axis=0)
        tied = (level > TAIL * samples) & block.ranked
        low, high = interval.ends()
        ends = {"score_low": low, "score_high": high}
        return {**ends, **tally.columns(), "tied": tied & (tied.sum() > 1)}

    return per_row(scores, where, compute)


def _jittered(block: Block, numbers: Ints, seed: int) -> Floats:
    """Indices for each sample, row and property, scaled afresh from redrawn measurements."""
    size, count = block.cells.shape
    indices = np.repeat(block.indices[None], len(numbers), axis=0)
    for place, column in enumerate(block.columns):
        if not (block.errors[:, place] > 0).any():
            continue
        rows = np.flatnonzero(block.cells[:, place] >= 0)
        values, errors = block.values[rows, place], np.nan_to_num(block.errors[rows, place])
        drawn = _redrawn(
            values, errors, normal(seed, (numbers[:, None] * count + place) * size + rows)
        )
        sample = np.repeat(np.arange(len(numbers)), len(rows))
        scaled = scale(drawn.ravel(), sample, len(numbers), column.described)[0]
        indices[:, rows, place] = scaled.reshape(drawn.shape)
    return indices


def _redrawn(values: Floats, errors: Floats, draws: Floats) -> Floats:
    """Normal noise; log-normal where all values share a sign, so that no time turns negative."""
    if values.min() < 0 < values.max():
        return values + errors * draws
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        width = np.sqrt(np.log1p(np.minimum(np.nan_to_num(errors / values) ** 2, 1e6)))
    return np.asarray(values * np.exp(width * draws))


def score_range(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """For each row, its score if all of its missing indices were 0 (`lowest`) or 1 (`highest`)."""

    def compute(block: Block) -> Columns:
        return {
            name: block.aggregate(np.nan_to_num(block.indices, nan=fill), block.shares)
            for name, fill in (("lowest", 0), ("highest", 1))
        }

    return per_row(scores, where, compute)
