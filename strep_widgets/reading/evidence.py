"""What the rules hand to the resolver, and what that hands on where it is in doubt."""

from collections.abc import Hashable, Mapping
from enum import IntEnum, auto
from typing import Any, Literal, NamedTuple

from .profile import Column

# A `Schema` and a settings file store these reasons as text, so the text never changes.
LEFT_OUT = "left out with ignore="
GIVEN_ATTRIBUTE = "given as an attribute"
NOT_GIVEN = "not among the given properties"
FACTOR = "a setting that every method was run at"

Claim = Literal[
    "kind",  # what the column is: a name from data/kinds.toml
    "role",  # one of ROLES, "property", "repeat", "attribute", "unused" or "left_out"
    "named_in_rule",  # a weight or a limit names it, so it is scored if it may be a measurement
    "needless",  # it says nothing, or nothing that the column in `value` does not
    "meaning",  # a `Meaning`: the measure that it holds
    "doubt",  # its name may have another sense here
    "better",
    "group",
    "property",  # a `Property`, for whatever else is stated of it
]
# What must hold of the roles given so far for a column to get one. The resolver checks it.
Need = Literal[
    "vacant",  # no other column has the role
    "whole",  # it is vacant, and no rule has found the whole numbers to be scores
    "no run name",  # it is vacant, and the column does not give each repeat a name of its own
    "tells apart",  # it is vacant, and the column tells apart the rows of each comparison
    "settings",  # it is vacant, and the column is among the fewest settings that do so
    "compared",  # it is vacant, and the column is new in every row or varies within datasets
    "divides",  # methods come up under several of its values
    "crossed",  # most methods come up under most of its values
    "balanced",  # nearly every method has each of its values, and each equally often
]


class Tier(IntEnum):
    """How much a piece of evidence weighs. The highest tier wins."""

    GUESS = auto()
    SHAPE = auto()
    NAME = auto()
    SOURCE = auto()
    """The file, its header, its cells or its tool state it."""
    SCHEMA = auto()
    """The user said so through the schema of an earlier reading."""
    USER = auto()


class Evidence(NamedTuple):
    """One rule's claim about a column. Within a tier, earlier evidence goes first."""

    column: Column | None
    """None says of a role that no further column has it."""
    claim: Claim
    value: Any
    tier: Tier
    rule: str
    reason: str = ""
    """As the schema gives it."""
    need: Need | None = None


class Alternative(NamedTuple):
    """A decision that could well have gone another way."""

    kind: str
    """That of its notice."""
    columns: tuple[Hashable, ...]
    options: Mapping[str, object]
    """The options of `score` that choose the other way."""
