"""What a scatter's axes can show: a property, a group's score or the score."""

from collections.abc import Hashable

import numpy as np

from .blocks import Block
from .rules import score_key
from .schema import QUALITY, RESOURCES

SHOW = ("measurements", "indices")
_SPENT = ("energy", "time")
"""Among equal weights these come first, since they differ between environments and sizes do not."""
_MANY_QUALITIES = 5
"""Among more than these no single one stands for quality, so their score goes up."""


def available(block: Block) -> list[Hashable]:
    """The axes that have values in this block."""
    groups = (None, *dict.fromkeys(column.group for column in block.columns))
    evaluations = block.outcome.evaluations
    return [*(c.name for c in block.columns), *(score_key(evaluations, g) for g in groups)]


def default_axes(comparison: Block) -> tuple[Hashable, Hashable]:
    """The weightiest resource across and the weightiest quality up, or the nearest there is."""
    mostly_missing = np.isnan(comparison.indices).mean(axis=0) > 0.5
    fixed = [column.described.icon not in _SPENT for column in comparison.columns]
    order = np.lexsort(np.vstack([fixed, mostly_missing, -comparison.shares.round(12)]))
    columns = [comparison.columns[j] for j in order]
    up = next((c for c in columns if c.group == QUALITY), None)
    rest = sorted(
        (column for column in columns if column is not up),
        key=lambda column: (column.group != RESOURCES, column.group == QUALITY),
    )
    names = [column.name for column in ([*rest[:1], up] if up else rest[:2])]
    qualities = np.array([column.group == QUALITY for column in comparison.columns])
    if np.count_nonzero(comparison.shares[qualities].round(12)) > _MANY_QUALITIES:
        names[1] = score_key(comparison.outcome.evaluations, QUALITY)
    x, y, *_ = (*names, score_key(comparison.outcome.evaluations))
    return x, y
