"""A property as inference leaves it."""

from dataclasses import dataclass
from enum import Enum, auto

from ...core.schema import Property
from ...core.table import Cells
from .mirrors import Mirror


class Basis(Enum):
    """What a property's direction rests on, with the reason that the schema gives."""

    STATED = "its header states the direction"
    UNKNOWN = "numbers with no known name"
    OPEN = "its name leaves the direction open"
    NAME = "by its name"
    UNIT = "by its unit"


class Remark(Enum):
    """A decision about a property that the user should hear of."""

    TOO_LARGE_FOR_FRACTIONS = auto()
    TOO_SMALL_FOR_PERCENT = auto()
    FRACTIONS_PAST_ONE = auto()
    IMPOSSIBLE_FRACTIONS = auto()
    CONTRADICTS_NAME = auto()
    NEGATED = auto()
    BEST_AT_ZERO = auto()
    BEST_AT_ONE = auto()


@dataclass(frozen=True)
class Described:
    described: Property
    cells: Cells
    basis: Basis
    remarks: frozenset[Remark] = frozenset()
    mirrors: tuple[Mirror, ...] = ()
    """The unscored columns that hold the same measurement."""

    @property
    def reason(self) -> str:
        return self.basis.value
