"""Fractions among percentages in one column."""

import numpy as np

from ...core.arrays import Bools, Floats, Ints, any_in_group
from .columns import Column
from .described import Described

_GAP = 5
"""How many times larger than every fraction the least percentage must be."""


def is_suspect(column: Column, one: Described) -> bool:
    """Whether a share, an AUC or the like has bare numbers on both sides of 1."""
    meaning, reading = column.header.meaning, column.reading
    if meaning.measure is None or meaning.altered or reading.unit is not None:
        return False
    bounded = one.described.unit == "%" or meaning.measure.section == "merit"
    return bounded and 0 <= reading.low <= 1 and _GAP < reading.high <= 100


def stray_fractions(values: Floats, comparisons: Ints, higher_is_better: bool) -> Bools:
    """The values that look like fractions in a comparison of percentages.

    A weak method may really score 0.9 %, so this rests on a gap: nothing lies just above them.
    """
    small, large = (values > 0) & (values <= 1), values > 1
    if higher_is_better:
        plausible = values > 0.25
        bridging = large & (values < _GAP)
    else:  # an error of 0.5 % beside one of 12 % is common
        plausible = (values * 100 <= 2 * values.max()) & (values * 200 >= values[large].min())
        bridging = large & (values < 20 * values[small].max(initial=0))
    if np.count_nonzero(bridging) > 0.02 * len(values):
        return np.zeros(len(values), dtype=bool)
    return (
        small & plausible & any_in_group(large, comparisons) & ~any_in_group(bridging, comparisons)
    )
