"""How measurements are shown: one unit per property, and three significant digits.

`js/src/core/format.ts` writes numbers the same way for the browser.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from .arrays import Floats

_FAMILIES: tuple[dict[str, float], ...] = (
    {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600},
    {"B": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
    {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    {"µJ": 1e-6, "mJ": 1e-3, "J": 1, "kJ": 1e3, "MJ": 1e6, "GJ": 1e9},
    {"µWh": 1e-6, "mWh": 1e-3, "Wh": 1, "kWh": 1e3, "MWh": 1e6},
    {"mW": 1e-3, "W": 1, "kW": 1e3},
    {"µg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "t": 1e6},
    {"FLOP": 1, "MFLOP": 1e6, "GFLOP": 1e9, "TFLOP": 1e12, "PFLOP": 1e15},
    {"MAC": 1, "MMAC": 1e6, "GMAC": 1e9, "TMAC": 1e12},
    {"": 1, "thousands": 1e3, "millions": 1e6, "billions": 1e9, "trillions": 1e12},
)
_SINGULAR = {name: name[:-1] for name in _FAMILIES[-1] if name}
_PLAIN_POWERS = range(-4, 9)
"""The powers of ten that are written without an exponent."""


@dataclass(frozen=True)
class Display:
    """A measurement times `factor` is in `unit`."""

    factor: float
    unit: str

    def text(self, value: float) -> str:
        return f"{significant(value * self.factor)} {self.unit}".rstrip()

    def title(self, label: str) -> str:
        return f"{label} ({self.unit})" if self.unit else label


def conversion(old: str | None, new: str | None) -> Decimal:
    """What turns a number in one unit into the other; 1 where they are not related."""
    for family in (*_FAMILIES, {"fraction": 1, "%": 0.01}):
        if old and new and old in family and new in family:
            return Decimal(str(family[old])) / Decimal(str(family[new]))
    return Decimal(1)


def display_of(unit: str | None, values: Floats) -> Display:
    """Keep the user's unit, unless the values are awkward in it and a relative suits them."""
    unit = unit or ""
    if unit == "fraction":
        return Display(100, "%")
    family = next((family for family in _FAMILIES if unit in family), None)
    sizes = np.sort(np.abs(values[np.isfinite(values) & (values != 0)]))
    if family is None or not len(sizes):
        return Display(1, _SINGULAR.get(unit, unit))
    usual = _suiting(float(sizes[len(sizes) // 2]), unit, family)

    def drawback(name: str) -> float:
        shift = math.log10(family[unit] / family[name])
        ends = sum(_awkwardness(math.log10(size) + shift) for size in (sizes[0], sizes[-1]))
        return ends + (name != usual)

    # The unit of the typical value gives way where another is much kinder to the extremes.
    chosen = min((name for name in family if name != "thousands" or name == usual), key=drawback)
    return Display(family[unit] / family[chosen], _SINGULAR.get(chosen, chosen))


def _suiting(typical: float, unit: str, family: dict[str, float]) -> str:
    if 0.1 <= typical < (1e4 if unit else 1e5):
        return unit
    size = typical * family[unit]
    fitting = [name for name in family if family[name] <= size * 2] or [next(iter(family))]
    # A tenth of a million reads better than hundreds of thousands.
    return "millions" if fitting[-1] == "thousands" and size >= 1e5 else fitting[-1]


def _awkwardness(power: float) -> float:
    """How badly 10 ** power reads: zeros in front are worse than behind, and an exponent worst."""
    return max(2 * (-1 - power), power - 4, 0) + 10 * (math.floor(power) not in _PLAIN_POWERS)


def significant(value: float, digits: int = 3) -> str:
    """63.2, 0.00412, 25,600 or 1.20e9, with a true minus sign."""
    if math.isnan(value):
        return "–"
    if value == 0 or math.isinf(value):
        return "0" if value == 0 else "∞" if value > 0 else "−∞"
    exact = Decimal(abs(value))
    size = exact.quantize(Decimal(1).scaleb(exact.adjusted() - digits + 1), ROUND_HALF_UP)
    power = size.adjusted()
    if power in _PLAIN_POWERS:
        text = f"{size:,.{max(0, digits - 1 - power)}f}"
    else:
        text = f"{size.scaleb(-power):.{digits - 1}f}e{power}"
    return (f"-{text}" if value < 0 else text).replace("-", "−")
