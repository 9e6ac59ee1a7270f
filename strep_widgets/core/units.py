"""Converting between units, and showing a property in one of them with three digits.

`js/src/core/format.ts` writes numbers the same way for the browser.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext

import numpy as np

from .arrays import Floats
from .figure_names import name_and_unit
from .unit_table import LADDERS, SPELLINGS, UNCONVERTIBLE, UNITS

_SINGULAR = {name: name[:-1] for name in LADDERS[""] if name}
_COUNTED = {"tok": "token", "img": "image", "im": "image", "req": "request", "queries": "query"}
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
        name, unit = name_and_unit(label, self.unit)
        return f"{name} ({unit})" if unit else name


def conversion(old: str | None, new: str | None) -> Decimal:
    """What turns a number in one unit into the other; 1 where they are not `convertible`."""
    if not old or not new or not convertible(old, new):
        return Decimal(1)
    return _measure(old)[1] / _measure(new)[1]


def convertible(old: str | None, new: str | None) -> bool:
    """Whether two units measure the same thing. A number with no unit may be in any."""
    return _measure(old)[0] == _measure(new)[0] if old and new else not old and not new


def _measure(text: str) -> tuple[str, Decimal]:
    """What a unit measures, and its size. "GB/min" measures bytes per time."""
    above, per, below = (part.strip() for part in text.partition("/"))
    if per:
        (top, size), (bottom, divisor) = _measure(above), _measure(below.replace("/", " "))
        return f"{top}/{bottom}", size / divisor
    spelled = (name for name, others in SPELLINGS.items() if _is_among(text.lower(), others))
    unit = UNITS.get(text if text in UNITS else next(spelled, text))
    if unit is None:
        return _COUNTED.get(text.lower(), text.lower()).removesuffix("s"), Decimal(1)
    if "/" in unit.name:
        return _measure(unit.name)
    return unit.name if unit.family in UNCONVERTIBLE else unit.family, Decimal(str(unit.size))


def _is_among(word: str, spellings: tuple[str, ...]) -> bool:
    # Of the single letters, only these have one meaning.
    if len(word) == 1 and word not in "dhjsw$€£":
        return False
    return word in spellings or (len(word) > 3 and word.removesuffix("s") in spellings)


def display_of(unit: str | None, values: Floats) -> Display:
    """Keep the user's unit, unless the values are awkward in it and a relative suits them."""
    unit = unit or ""
    if unit == "fraction":
        return Display(100, "%")
    family = {name: UNITS[name].size for name in LADDERS.get(unit, ())}
    sizes = np.sort(np.abs(values[np.isfinite(values) & (values != 0)]))
    if len(family) < 2 or not len(sizes):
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


def decimals(value: float, places: int = 3, commas: bool = False) -> str:
    """An exact half goes up, as in `significant` and in the browser."""
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{Decimal(value):z{',' * commas}.{places}f}".replace("-", "−")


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
