"""What a header's words say of a measurement."""

from dataclasses import dataclass

from ...core.unit_table import UNITS, Unit
from .vocabulary import Direction, Measure, vocabulary
from .words import Word

_SECTION_OF_FAMILY = {
    "time": "time",
    "bytes": "memory",
    "energy": "energy",
    "power": "power",
    "mass": "burden",
    "money": "money",
    "rate": "speed",
}


@dataclass(frozen=True)
class Meaning:
    measure: Measure | None = None
    at: int = 0
    """The position of the word that names it."""
    better: Direction | None = None
    doubtful: bool = False
    stated: bool = False
    """An arrow, or words such as "lower is better", give the direction."""
    negated: bool = False
    altered: bool = False
    """A change or a ratio of the measurement, which may be zero or negative."""
    unit: str = ""
    unit_words: tuple[Word, ...] = ()
    tail: tuple[str, ...] = ()
    """Unknown words after the name. They may say where it was measured, or change its sense."""
    hint: Direction | None = None
    """Where no name is known, the direction that the spelling suggests."""

    @property
    def family(self) -> str:
        """The family of the units that its cells may name."""
        if self.unit and self.unit in UNITS:
            return UNITS[self.unit].family
        if self.measure is None or self.measure.section == "size":
            return ""  # a "size" of 7B counts parameters
        return self.measure.family

    @property
    def is_share(self) -> bool:
        return self.measure is not None and self.measure.share

    @property
    def is_error(self) -> bool:
        return self.measure is not None and self.measure.section in ("error", "loss")


def turned(direction: Direction | None) -> Direction:
    return "higher" if direction == "lower" else "lower"


def measured_in(unit: Unit | None) -> Measure | None:
    """The resource that a unit implies: whatever is in milliseconds is a time."""
    section = _SECTION_OF_FAMILY.get(unit.family) if unit else None
    return vocabulary().sections[section] if section else None
