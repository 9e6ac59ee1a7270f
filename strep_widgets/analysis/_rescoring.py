"""The same indices under many weightings, with the work that they share done once."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Bools, Floats, rounded
from ..core.rules import Rules
from ..core.weighing import aggregate, middle

Rescore = Callable[[Floats], Floats]
"""From a row of shares per weighting to a row of rounded scores per weighting."""


def is_linear(indices: Floats, rules: Rules) -> bool:
    """Whether the scores are a linear function of the weights."""
    return rules.aggregate == "mean" and (rules.missing == "zero" or not np.isnan(indices).any())


def rescorer(indices: Floats, rules: Rules) -> Rescore:
    """For weightings that give every column of `indices` a share above 0, and add up to 1."""
    skip = rules.missing == "skip"
    if rules.aggregate in ("min", "max"):
        fixed = rounded(aggregate(indices, np.ones(indices.shape[1]), rules.aggregate, skip))
        return lambda shares: np.tile(fixed, (len(shares), 1))
    counted = ~(np.isnan(indices) & skip)
    filled = np.nan_to_num(indices)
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
