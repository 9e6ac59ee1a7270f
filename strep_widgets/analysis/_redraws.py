"""Measurements as they might have come out, had the runs been made again.

`js/src/analysis/redraws.ts` draws the same numbers.
"""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.blocks import Block
from ..core.runs import Runs
from ._sampling import normal

LEAST_SHARE = 0.01
"""A measurement that must keep its sign is redrawn to no less than this share of itself."""


def redrawn(
    block: Block, runs: Runs | None, places: Ints, numbers: Ints, seed: int
) -> Iterator[tuple[Ints, Floats | None]]:
    """For each property in `places`: the rows that report it, and their values in each draw.

    A property without noise has None for its values.
    """
    size, count = block.cells.shape
    shifts = None if runs is None else _Shifts(block, runs, numbers, seed)
    for place in places.tolist():
        rows = np.flatnonzero(block.cells[:, place] >= 0)
        values, errors = block.values[rows, place], np.nan_to_num(block.errors[rows, place])
        if not errors.any():
            yield rows, None
            continue
        drawn = np.tile(values, (len(numbers), 1))
        bare = errors > 0
        one_sign = not values.min() < 0 < values.max()
        if runs is not None and shifts is not None:
            bare &= runs.counts[rows, place] < 2
            drawn += shifts.of(place)[:, rows]
            if one_sign:
                drawn = np.where(
                    values < 0,
                    np.minimum(drawn, LEAST_SHARE * values),
                    np.maximum(drawn, LEAST_SHARE * values),
                )
        draws = normal(seed, (numbers[:, None] * count + place) * size + rows[bare])
        own = values[bare]
        if block.columns[place].described.samples:
            drawn[:, bare] = (own + errors[bare] * draws).clip(
                LEAST_SHARE * own, block.whole(place)
            )
        else:
            drawn[:, bare] = _on_its_own(own, errors[bare], draws, one_sign)
        yield rows, drawn


class _Shifts:
    """Each run's residuals times a normal multiplier that its fold or seed shares, over √(n χ²).

    For one measurement that is Student's t. Between measurements it keeps whatever moves together.
    """

    def __init__(self, block: Block, runs: Runs, numbers: Ints, seed: int) -> None:
        draws, most = int(runs.draw.max()) + 1, int(np.bincount(runs.row).max())
        # Negative counters, so as not to meet those of the bare ± figures.
        random = normal(seed, -1 - (numbers[:, None] * (draws + most) + np.arange(draws + most)))
        self._runs, self._residuals = runs, runs.residuals(block.values)
        self._multipliers = random[:, runs.draw]
        self._chi_squared = np.cumsum(random[:, draws:] ** 2, axis=1)

    def of(self, place: int) -> Floats:
        count = np.maximum(self._runs.counts[:, place], 2)
        terms = self._multipliers * self._residuals[:, place]
        total = np.add.reduceat(terms, self._runs.starts, axis=1)
        return np.asarray(total / np.sqrt(count * self._chi_squared[:, count - 2]))


def _on_its_own(values: Floats, errors: Floats, draws: Floats, one_sign: bool) -> Floats:
    """Normal noise; log-normal where all values share a sign, so that no time turns negative."""
    if not one_sign:
        return values + errors * draws
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        width = np.sqrt(np.log1p(np.minimum(np.nan_to_num(errors / values) ** 2, 1e6)))
    return np.asarray(values * np.exp(width * draws))
