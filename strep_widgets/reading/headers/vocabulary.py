"""The words, measurements, units and tools in `data/`, loaded on first use."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ...core.unit_table import SPELLINGS, UNITS, Unit

Direction = Literal["higher", "lower"]
GENERIC, YIELDING, FIRM = range(3)


@dataclass(frozen=True, kw_only=True)
class Measure:
    """A measurement that has a known name. `data/measures.toml` explains the fields."""

    section: str
    group: str
    better: Direction
    icon: str
    description: str
    strength: int
    doubtful: bool
    family: str = ""
    share: bool = False
    signed: bool = False
    zero_is_missing: bool = False


@dataclass(frozen=True)
class Vocabulary:
    """Everything is filed under `key_of_name` of its name."""

    measures: Mapping[str, Measure]
    sections: Mapping[str, Measure]
    """The first measurement of each section."""
    kinds: Mapping[str, tuple[str, int]]
    """Each word's kind, and its place among the words of that kind."""
    lists: Mapping[str, frozenset[str]]
    units: Mapping[str, Mapping[str, Unit]]
    """By name, then by family."""
    symbols: Mapping[str, Unit]
    """By exact spelling, which alone tells mJ from MJ."""
    spelled: Mapping[str, str]
    known: frozenset[str]


def key_of_name(name: str) -> str:
    return re.sub(r"[\s_\-./]", "", unicodedata.normalize("NFKC", name).casefold())


def load(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((Path(__file__).parents[1] / "data" / f"{name}.toml").read_text("utf-8"))


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


@cache
def vocabulary() -> Vocabulary:
    measures: dict[str, Measure] = {}
    sections: dict[str, Measure] = {}
    spelled = {}
    for section, traits in load("measures").items():
        described = traits.pop("names")
        generic, yields = traits.pop("generic", False), traits.pop("yields", False)
        for names, description in described.items():
            for marked in _names(names):
                name = marked.lstrip("?~")
                measures[key_of_name(name)] = measure = Measure(
                    section=section,
                    description=description,
                    strength=GENERIC if generic else YIELDING if yields or "~" in marked else FIRM,
                    doubtful="?" in marked,
                    **traits,
                )
                sections.setdefault(section, measure)
                spelled[key_of_name(name)] = name
    words = load("words")
    kinds = {
        key_of_name(name): (kind, place)
        for kind, names in load("kinds")["kinds"].items()
        for place, name in enumerate(_names(names))
    }
    lists = {k: frozenset(map(key_of_name, _names(names))) for k, names in words["lists"].items()}
    units: dict[str, dict[str, Unit]] = {}
    symbols = {name: unit for name, unit in UNITS.items() if name != "fraction"}
    for symbol, names in SPELLINGS.items():
        for name in names:
            units.setdefault(key_of_name(name), {})[UNITS[symbol].family] = UNITS[symbol]
    in_headers = (found for name, found in lists.items() if name not in _OF_CELLS)
    known = frozenset().union(measures, kinds, units, *in_headers)
    spelled |= words["spelled"]
    return Vocabulary(measures, sections, kinds, lists, units, symbols, spelled, known)


_OF_CELLS = ("unfinished", "missing", "datasets", "sources")


def listed(name: str) -> frozenset[str]:
    return vocabulary().lists[name]


def unit_named(text: str, family: str = "") -> Unit | None:
    """The unit that `text` names. One letter alone names only a unit of the given family."""
    known, key = vocabulary(), key_of_name(text)
    if len(text) > 1 and text in known.symbols:
        return known.symbols[text]
    options = known.units.get(key) or (len(key) > 3 and known.units.get(key.removesuffix("s")))
    if not options:
        return None
    if family in options:
        return options[family]
    return None if len(key) == 1 and key.isalpha() else next(iter(options.values()))
