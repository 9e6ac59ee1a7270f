"""What measurement noise and missing values leave open."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.blocks import Block, Where
from ..core.evaluations import Column
from ..core.indices import scale
from ..core.runs import RunFinder, Runs
from ..core.scales import curved
from ..core.schema import QUALITY, Property
from ..core.scores import Scores, outcome_of
from ._redraws import LEAST_SHARE, redrawn
from ._rows import Columns, per_row
from ._sampling import SAMPLES, TAIL, Interval, Tally, check_sampling, chunks

_MOST_LUCK = 2
"""A draw near 0 has a ratio without bound."""
_MOST_RATIO = 1e6
_LUCK_SHARE = 0.25
"""Chosen in simulation: with none, two noisy properties cover 89 %; with all, one covers 99 %."""


def noise(
    scores: Scores, *, samples: int = SAMPLES, seed: int = 0, where: Where | None = None
) -> pd.DataFrame:
    """For each row, 95 % intervals of score and rank when measurements vary as their repeats do.

    Properties that move together are redrawn together, and so are methods that share folds or
    seeds. A bare ±, or a proportion of known `samples`, is redrawn on its own, and any other
    measurement stays fixed. `tied` marks the leader
    and the rows that it fails to beat in more than 2.5 % of the samples, if any.
    """
    check_sampling(samples, seed)
    finder = RunFinder(outcome_of(scores))

    def compute(block: Block) -> Columns:
        tally, runs = Tally(samples, block.ranked), finder.of(block)
        lower, upper = Interval(samples, len(block.rows)), Interval(samples, len(block.rows))
        leader, level = block.winner, np.zeros(len(block.rows))
        for numbers in chunks(samples, (block.cells if runs is None else runs.values).size):
            uncut, cut, raised = _indices(block, runs, numbers, seed)
            # Ranking needs scores up to 1, and no aggregate's order minds a common factor.
            uncut /= np.fmax.reduce(uncut, axis=(1, 2), keepdims=True, initial=1)
            drawn = block.aggregate(uncut, block.shares)
            if block.ranked.any():
                tally.add(len(drawn), drawn[:, block.ranked].__getitem__, len(block.rows))
            level += (drawn >= drawn[:, [leader]]).sum(axis=0)
            lower.add(block.aggregate(cut, block.shares))
            upper.add(block.aggregate(raised, block.shares))
        tied = (level > TAIL * samples) & block.ranked
        ends = _unless_failed(block, score_low=lower.ends()[0], score_high=upper.ends()[1])
        return {**ends, **tally.columns(), "tied": tied & (tied.sum() > 1)}

    return per_row(scores, where, compute)


def _unless_failed(block: Block, **scores: Floats) -> Columns:
    failed = block.outcome.evaluations.failed[block.rows]
    return {name: np.where(failed, np.nan, values) for name, values in scores.items()}


def _indices(block: Block, runs: Runs | None, numbers: Ints, seed: int) -> Floats:
    """Indices by sample, row and property: for ranking, and for each end of the interval."""
    kinds = np.tile(block.indices, (3, len(numbers), 1, 1))
    places = np.flatnonzero(block.shares > 0)
    for place, (rows, drawn) in zip(
        places, redrawn(block, runs, places, numbers, seed), strict=True
    ):
        if drawn is not None:
            scaled = _on_scale(
                block.values[rows, place], drawn, block.columns[place], block.slots[place]
            )
            for kind, indices in zip(kinds, scaled, strict=True):
                kind[:, rows, place] = indices
    return kinds


def _on_scale(values: Floats, drawn: Floats, column: Column, slot: int) -> list[Floats]:
    """On the balanced scale, the curve stays that of the data."""
    described, curve = column.described, column.curve
    if column.scale == "percentile":
        described = replace(described, scale="percentile")
    if curve is None:
        return _scaled(values, drawn, described)
    if curve.whole is not None and not np.isnan(whole := curve.whole[slot]):
        values, drawn, described = (
            whole - values,
            whole - drawn,
            replace(described, better="higher"),
        )
    kinds = _scaled(values, drawn, described)
    return [
        curved(ratios.clip(max=_MOST_RATIO), curve.bend[slot], column.group == QUALITY)
        for ratios in kinds
    ]


def _scaled(values: Floats, drawn: Floats, described: Property) -> list[Floats]:
    higher = described.better == "higher"
    turned = values.max() < 0
    has_reference = turned or (values.max() if higher else values.min()) > 0
    if described.scale != "ratio" or described.best is not None or not has_reference:
        sample = np.repeat(np.arange(len(drawn)), len(values))
        afresh = scale(drawn.ravel(), sample, len(drawn), described)[0].reshape(drawn.shape)
        return [afresh] * 3
    sign = -1 if turned else 1
    kinds = _against_reference(sign * values, sign * drawn, higher != turned)
    if described.worst is None:
        return kinds
    within = drawn >= described.worst if higher else drawn <= described.worst
    return [indices * within for indices in kinds]


def _against_reference(values: Floats, drawn: Floats, higher: bool) -> list[Floats]:
    """Ratios to the row that is best in the data.

    Finding the best anew in each draw would pick the luckiest, and pull all other rows down. The
    reference's own ratio is always 1, so its interval comes from its ratio to the runner-up.

    In a close field the reference was itself lucky, which lowers all other ratios. So for the
    interval's upper end, they are raised by part of the luck that finding the best anew adds.
    """
    order = np.argsort(-values if higher else values, kind="stable")
    best, next_best = order[0], order[min(1, len(order) - 1)]
    drawn = np.maximum(drawn, 0)
    drawn[:, best] = np.maximum(drawn[:, best], LEAST_SHARE * values[best])
    with np.errstate(divide="ignore", over="ignore"):
        uncut = drawn / drawn[:, [best]] if higher else drawn[:, [best]] / drawn
        cut = np.minimum(uncut, 1)
        cut[:, best] = np.minimum(1 / uncut[:, next_best], 1)
        luck = np.minimum(uncut.max(axis=1, keepdims=True), _MOST_LUCK) ** _LUCK_SHARE
        raised = np.minimum(cut * luck, 1)
    return [uncut, cut, raised]


def score_range(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """For each row, its score if all of its missing indices were 0 (`lowest`) or 1 (`highest`)."""

    def compute(block: Block) -> Columns:
        low, high = (np.nan_to_num(block.indices, nan=fill) for fill in (0, 1))
        lowest, highest = block.aggregate(low, block.shares), block.aggregate(high, block.shares)
        return _unless_failed(block, lowest=lowest, highest=highest)

    return per_row(scores, where, compute)
