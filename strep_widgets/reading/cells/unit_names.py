"""The unit that a word, or a cell's suffix, names."""

from collections.abc import Mapping
from functools import cache

from ...core.unit_table import SPELLINGS, UNITS, Unit
from ..data import key_of_name

OUT_OF = "of "
"""How the unit of a cell such as "5/11" starts."""
_FACTOR = Unit("×", "factor", 1)
_LETTERS = {"s": "time", "h": "time", "d": "time", "J": "energy", "W": "power"}


@cache
def units_by_key() -> Mapping[str, Mapping[str, Unit]]:
    """By the key of each spelling, then by family."""
    units: dict[str, dict[str, Unit]] = {}
    for symbol, names in SPELLINGS.items():
        for name in names:
            units.setdefault(key_of_name(name), {})[UNITS[symbol].family] = UNITS[symbol]
    return units


def unit_named(text: str, family: str = "") -> Unit | None:
    """The unit that `text` names. One letter alone names only a unit of the given family."""
    if len(text) > 1 and text in UNITS and text != "fraction":
        return UNITS[text]
    known, key = units_by_key(), key_of_name(text)
    options = known.get(key) or (len(key) > 3 and known.get(key.removesuffix("s")))
    if not options:
        return None
    if family in options:
        return options[family]
    return None if len(key) == 1 and key.isalpha() else next(iter(options.values()))


def unit_of(text: str, family: str) -> Unit | None:
    """The unit that a cell's suffix names in a column of the given family."""
    if text in ("x", "X", "×"):
        return _FACTOR
    if text.startswith(OUT_OF):
        return Unit(text, text, 1)
    if "/" in text:
        return _ratio(text, family)
    if family in ("flop", "mac") and len(text) == 1:
        family = "count"
    if unit := unit_named(text, family):
        return unit
    return unit_named(text, _LETTERS.get(text, "count")) if len(text) == 1 else None


def _ratio(text: str, family: str) -> Unit | None:
    """ "it/s" is a rate, "ms/it" a time, and "allocs/op" a count of its own."""
    above, _, below = (part.strip() for part in text.partition("/"))
    per = unit_named(below, "time")
    if per and per.family == "time":
        return Unit(f"{above}/{per.name}", "rate", 1)
    return unit_of(above, family) or (Unit(text, text, 1) if below == "op" else None)
