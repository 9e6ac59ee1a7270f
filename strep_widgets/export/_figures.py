"""Means and their standard deviations as text, with matching digits."""

import math
from decimal import Decimal

import numpy as np

from ..core.arrays import Floats
from ..core.units import decimals, significant

_DIGITS, _MOST_DIGITS = 3, 5
_PLAIN_POWERS = range(-4, 9)


def with_spreads(values: Floats, spreads: Floats) -> list[str]:
    """Such as "97.8 ± 1.6": three digits of the mean, or up to five where the spread needs them.

    Values of about one size all get the same decimals, so that they line up.
    """
    pairs = list(zip(values.tolist(), spreads.tolist(), strict=True))
    places = [_places(*pair) for pair in pairs]
    sizes = abs(values[~np.isnan(values) & (values != 0)])
    if len(sizes) and sizes.max() / 10 <= sizes.min():
        usual = sorted(own for own, (value, _) in zip(places, pairs, strict=True) if abs(value) > 0)
        places = [usual[len(usual) // 2]] * len(pairs)
    return [_text(*pair, own) for pair, own in zip(pairs, places, strict=True)]


def _power(value: float) -> int:
    """Of ten, once rounded to three digits."""
    return int(f"{value:.{_DIGITS - 1}e}".partition("e")[2]) if math.isfinite(value) else 0


def _places(value: float, spread: float) -> int:
    power = _power(value or spread)
    for_spread = -_power(spread) if spread > 0 else -math.inf
    return int(min(max(_DIGITS - 1 - power, for_spread), _MOST_DIGITS - 1 - power))


def _text(value: float, spread: float, places: int) -> str:
    power = _power(value)
    if math.isnan(value) or (power not in _PLAIN_POWERS and math.isnan(spread)):
        return significant(value)
    if power not in _PLAIN_POWERS:
        value, spread = (float(Decimal(number).scaleb(-power)) for number in (value, spread))
        return f"({_text(value, spread, _places(value, spread))})e{power}".replace("-", "−")
    numbers = (value,) if math.isnan(spread) else (value, spread)
    return " ± ".join(decimals(number, max(places, 0), commas=True) for number in numbers)
