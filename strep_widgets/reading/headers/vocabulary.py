"""The measurements and kinds of column in `data/`, loaded on first use."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple

from ...core.unit_table import Unit
from ..cells.unit_names import units_by_key
from ..data import key_of_name, listed, load, names_in

Direction = Literal["higher", "lower"]
_NO_KEYS = ("unfinished", "missing", "datasets", "sources", "ills", "ill_stems", "scored_by_error")
"""Lists in `words.toml` whose words are not joined or cut apart in a header."""
_SECTION_OF_FAMILY = {name: name for name in ("time", "energy", "power", "money")}
_SECTION_OF_FAMILY |= {"bytes": "memory", "mass": "burden", "rate": "speed"}


class Strength(IntEnum):
    """Of several names in one header, the strongest says what is measured."""

    GENERIC = 0
    YIELDING = 1
    FIRM = 2


GENERIC, YIELDING, FIRM = Strength


class Measure(NamedTuple):
    """A measurement that has a known name. `data/measures.toml` explains the fields."""

    section: str
    group: str
    better: Direction
    icon: str
    description: str
    strength: Strength
    doubtful: bool = False
    homonym: bool = False
    family: str = ""
    share: bool = False
    passes_one: bool = False
    signed: bool = False
    zero_is_missing: bool = False
    ideal: float | None = None


class Vocabulary(NamedTuple):
    """Everything is filed under `key_of_name` of its name."""

    measures: Mapping[str, Measure]
    sections: Mapping[str, Measure]
    """The first measurement of each section."""
    kinds: Mapping[str, tuple[str, int]]
    """Each word's kind, and its place among the words of that kind."""
    spelled: Mapping[str, str]
    known: frozenset[str]


@cache
def vocabulary() -> Vocabulary:
    measures: dict[str, Measure] = {}
    sections: dict[str, Measure] = {}
    spelled = {}
    for name, measure in _measures():
        key = key_of_name(name)
        measures[key], spelled[key] = measure, name
        sections.setdefault(measure.section, measure)
    kinds = {
        key_of_name(name): (kind, place)
        for kind, names in load("kinds")["kinds"].items()
        for place, name in enumerate(names_in(names))
    }
    in_headers = listed(*(name for name in load("words")["lists"] if name not in _NO_KEYS))
    known = in_headers.union(measures, kinds, units_by_key())
    spelled |= load("words")["spelled"]
    return Vocabulary(measures, sections, kinds, spelled, known)


def _measures() -> Iterator[tuple[str, Measure]]:
    for section, entry in load("measures").items():
        traits = dict(entry)
        described = traits.pop("names")
        generic, yields = traits.pop("generic", False), traits.pop("yields", False)
        strength = GENERIC if generic else YIELDING if yields else FIRM
        for names, description in described.items():
            plain = Measure(section=section, description=description, strength=strength, **traits)
            by_marks = {"": plain}
            for marked in names_in(names):
                name = marked.lstrip("?~*")
                if (marks := marked[: -len(name)]) not in by_marks:
                    by_marks[marks] = _marked(plain, marks)
                yield name, by_marks[marks]


def _marked(measure: Measure, marks: str) -> Measure:
    strength = min(measure.strength, YIELDING) if "~" in marks else measure.strength
    return measure._replace(strength=strength, doubtful="?" in marks, homonym="*" in marks)


def kind_of_word(key: str) -> str:
    return vocabulary().kinds.get(key, ("",))[0]


def turned(direction: Direction | None) -> Direction:
    return "higher" if direction == "lower" else "lower"


def measured_in(unit: Unit | None) -> Measure | None:
    """The resource that a unit implies: whatever is in milliseconds is a time."""
    section = _SECTION_OF_FAMILY.get(unit.family) if unit else None
    return vocabulary().sections[section] if section else None
