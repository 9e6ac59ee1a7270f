"""What noise and missing values leave open. `js/src/analysis/noise.ts` draws the same numbers."""

from collections.abc import Callable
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
from ._sampling import (
    SAMPLES,
    TAIL,
    Columns,
    Interval,
    Tally,
    check_sampling,
    chunks,
    normal,
    per_row,
)

_LEAST_SHARE = 0.01
"""A measurement that must keep its sign is redrawn to no less than this share of itself."""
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
    measurement stays fixed. `tied` marks the leader and the rows that it fails to beat in more
    than 2.5 % of the samples, if any.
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
    kinds, (size, count) = np.tile(block.indices, (3, len(numbers), 1, 1)), block.cells.shape
    shifts = runs and _shifts(block, runs, numbers, seed)
    for j in np.flatnonzero((block.shares > 0) & (block.errors > 0).any(axis=0)).tolist():
        rows, column = np.flatnonzero(block.cells[:, j] >= 0), block.columns[j]
        values, errors = block.values[rows, j], np.nan_to_num(block.errors[rows, j])
        drawn, bare = np.tile(values, (len(numbers), 1)), errors > 0
        one_sign = not values.min() < 0 < values.max()
        if runs and shifts:
            bare &= runs.counts[rows, j] < 2
            drawn += shifts(j)[:, rows]
            drawn = _sign_kept(drawn, values) if one_sign else drawn
        draws = normal(seed, (numbers[:, None] * count + j) * size + rows[bare])
        own = values[bare] + errors[bare] * draws
        if column.described.samples:
            own = np.minimum(_sign_kept(own, values[bare]), block.whole(j))
        elif one_sign:
            own = _log_normal(values[bare], errors[bare], draws)
        drawn[:, bare] = own
        kinds[:, :, rows, j] = _on_scale(values, drawn, column, block.slots[j])
    return kinds


def _shifts(block: Block, runs: Runs, numbers: Ints, seed: int) -> Callable[[int], Floats]:
    """Each run's residuals times a normal multiplier that its fold or seed shares, over √(n χ²).

    For one measurement that is Student's t. Between measurements it keeps whatever moves together.
    """
    draws, most = int(runs.draw.max()) + 1, int(np.bincount(runs.row).max())
    # Negative counters, so as not to meet those of the bare ± figures.
    random = normal(seed, -1 - (numbers[:, None] * (draws + most) + np.arange(draws + most)))
    residuals = np.nan_to_num(runs.values - block.values[runs.row], posinf=0, neginf=0)
    multipliers, chi_squared = random[:, runs.draw], np.cumsum(random[:, draws:] ** 2, axis=1)

    def of_property(place: int) -> Floats:
        count = np.maximum(runs.counts[:, place], 2)
        total = np.add.reduceat(multipliers * residuals[:, place], runs.starts, axis=1)
        return np.asarray(total / np.sqrt(count * chi_squared[:, count - 2]))

    return of_property


def _sign_kept(drawn: Floats, values: Floats) -> Floats:
    least = _LEAST_SHARE * values
    return np.where(values < 0, np.minimum(drawn, least), np.maximum(drawn, least))


@np.errstate(all="ignore")
def _log_normal(values: Floats, errors: Floats, draws: Floats) -> Floats:
    """For values that share a sign, so that no time turns negative."""
    width = np.sqrt(np.log1p(np.minimum(np.nan_to_num(errors / values) ** 2, 1e6)))
    return np.asarray(values * np.exp(width * draws))


def _on_scale(values: Floats, drawn: Floats, column: Column, slot: int) -> list[Floats]:
    """On the balanced scale, the curve stays that of the data."""
    described, curve, is_quality = column.described, column.curve, column.group == QUALITY
    if column.scale == "percentile":
        described = replace(described, scale="percentile")
    if curve is None:
        return _scaled(values, drawn, described)
    if curve.whole is not None and not np.isnan(whole := curve.whole[slot]):
        values, drawn = whole - values, whole - drawn
        described = replace(described, better="higher")
    kinds = _scaled(values, drawn, described)
    return [curved(own.clip(max=_MOST_RATIO), curve.bend[slot], is_quality) for own in kinds]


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
    drawn[:, best] = np.maximum(drawn[:, best], _LEAST_SHARE * values[best])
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
