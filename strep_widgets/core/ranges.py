"""Ranges with their ends included, as limits and filters give them."""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np

from .arrays import Bools, Floats
from .errors import StrepError
from .schema import is_number

Range: TypeAlias = tuple[float | None, float | None]

SLACK = 1e-9
"""A value this near to an end, relatively, meets it: a mean of repeats is rarely exact."""


def check_range(kind: str, name: Hashable, ends: object, also: str = "") -> Range:
    low, high = ends if isinstance(ends, list | tuple) and len(ends) == 2 else ("", "")
    low = None if low == -float("inf") else low
    high = None if high == float("inf") else high
    if not all(end is None or is_number(end) for end in (low, high)):
        raise StrepError(
            f"The {kind} on {name!r} is {ends!r}. A {kind} is a pair (lowest, highest) in the "
            f"column's own unit, with None for an open end: {kind}s={{{name!r}: (None, 20)}}.{also}"
        )
    if low is not None and high is not None and low > high:
        raise StrepError(f"The {kind} on {name!r} is {ends!r}. Put the lowest value first.")
    return None if low is None else float(low), None if high is None else float(high)


def within(values: Floats, ends: Range) -> Bools:
    """NaN lies within no range."""
    low, high = ends
    inside = ~np.isnan(values)
    if low is not None:
        inside &= values >= low - SLACK * abs(low)
    if high is not None:
        inside &= values <= high + SLACK * abs(high)
    return inside
