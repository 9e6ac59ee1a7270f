"""A quantity laid along one of the scatter's axes. `js/src/scatter/axes.ts` is the twin."""

from dataclasses import dataclass, field

import numpy as np

from ..core.arrays import Bools, Floats
from ..core.blocks import Block
from ._quantities import Quantity

_MARGIN = 0.06
_STRIDES = {"x": 0.6180339887, "y": 0.7548776662}
"""Multiples of these fill an interval evenly, so they spread a category's points with no chance."""
_SPREAD = 0.5


def _nothing() -> Floats:
    return np.empty(0)


@dataclass(frozen=True)
class Axis:
    quantity: Quantity = field(default_factory=lambda: Quantity("", _nothing(), higher=True))
    at: Floats = field(default_factory=_nothing)
    """Where each row is drawn: at its value, or somewhere about its category."""
    cuts: Floats = field(default_factory=_nothing)
    """The worst values that earn A, B, C and D; empty where nothing is rated."""
    domain: tuple[float, float] = (0, 1)

    def fraction(self, values: Floats) -> Floats:
        """How far along the axis the values lie, from 0 to 1."""
        turn = np.log if self.quantity.log else np.asarray
        low, high = turn(np.array(self.domain))
        return np.asarray((turn(values) - low) / (high - low))


def axis_of(block: Block, lead: Block, quantity: Quantity, name: str) -> Axis:
    """`lead` is the comparison whose boundaries draw the rating cells; `name` is "x" or "y"."""
    if quantity.categories:
        aside = (block.outcome.kept[block.rows] * _STRIDES[name] % 1 - 0.5) * _SPREAD
        domain = (-0.5, len(quantity.categories) - 0.5)
        return Axis(quantity, quantity.values + aside, domain=domain)
    cuts = _cuts(quantity, np.isin(block.rows, lead.rows))
    return Axis(quantity, quantity.values, cuts, _padded(*quantity.extent, quantity.log))


def _cuts(quantity: Quantity, in_lead: Bools) -> Floats:
    if quantity.grades is None:
        return _nothing()
    sign = 1 if quantity.higher else -1
    rated = in_lead & (quantity.grades >= 0) & ~np.isnan(quantity.values)
    merit, grades = sign * quantity.values[rated], quantity.grades[rated]
    cuts = [merit[grades <= grade].min(initial=np.inf) for grade in range(4)]
    return np.asarray(sign * np.array(cuts if rated.any() else []))


def _padded(low: float, high: float, log: bool) -> tuple[float, float]:
    if log:
        margin = (high / low) ** _MARGIN
        return low / margin, high * margin
    margin = (high - low) * _MARGIN or abs(high) * 0.1 or 1
    return low - margin, high + margin
