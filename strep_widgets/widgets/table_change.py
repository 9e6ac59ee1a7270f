"""What became of each property when another table came: its name, and its unit."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np

from ..core.evaluations import Evaluations
from ..core.filters import method_key
from ..core.rules import group_key, score_key
from ..core.schema import Property, is_number
from ..core.units import conversion, convertible

SHARES = {"fraction", "%"}
"""The reader tells these apart by the size of the values, so one new value may turn the unit."""
_SAMPLE = 2000
_ALIKE = 3
"""Typical values within this factor of each other are taken to be in one unit."""


@dataclass(frozen=True)
class Layout:
    """As much of a table as gives the settings their meaning."""

    properties: Mapping[Hashable, Property]
    groups: Mapping[str, str] = field(default_factory=dict)
    """Each group's key in the weights."""
    typical: Mapping[Hashable, float] = field(default_factory=dict, compare=False)
    """The size of each property's values."""
    method: Hashable = None
    """The key of a filter on methods."""


def layout_of(evaluations: Evaluations) -> Layout:
    return Layout(
        evaluations.table.schema.properties,
        {group: group_key(evaluations, group) for group in evaluations.groups},
        {column.name: typical(column.cells.values) for column in evaluations.columns},
        method_key(evaluations),
    )


def typical(values: np.ndarray) -> float:
    sizes = np.sort(np.abs(values[:: 1 + len(values) // _SAMPLE]))
    return float(sizes[len(sizes) // 2])


@dataclass(frozen=True)
class TableChange:
    before: Layout
    evaluations: Evaluations
    """Those of the new table."""
    methods: Mapping[str, str] = field(default_factory=dict)
    """Methods' former names, to their new ones."""

    @cached_property
    def after(self) -> Layout:
        return layout_of(self.evaluations)

    @cached_property
    def renames(self) -> dict[Hashable, Hashable]:
        """Properties that are gone, to the only new one that measures the same."""
        old, new = self.before.properties, self.after.properties
        columns = self.evaluations.table.frame.columns
        gone = _by_meaning({n: p for n, p in old.items() if n not in new and n not in columns})
        come = _by_meaning({n: p for n, p in new.items() if n not in old})
        return {
            names[0]: come[meaning][0]
            for meaning, names in gone.items()
            if len(names) == 1 == len(come.get(meaning, ()))
        }

    def renamed(self, name: Hashable) -> Hashable:
        if name == "score" and self.before.properties and name not in self.before.properties:
            return score_key(self.evaluations)
        return self.renames.get(name, name)

    def units(self, name: Hashable) -> tuple[str | None, str | None]:
        """A property's unit before and after; None for both if either table does not score it."""
        old, new = self.before.properties.get(name), self.after.properties.get(self.renamed(name))
        return (old.unit, new.unit) if old and new else (None, None)

    def _apart(self, name: Hashable, factor: Decimal) -> float | None:
        """How many times the new values differ from the old ones times `factor`, if known."""
        old, new = self.before.typical.get(name), self.after.typical.get(self.renamed(name))
        return math.exp(abs(math.log(old * float(factor) / new))) if old and new else None

    def factor(self, name: Hashable) -> Decimal:
        """What turns the old table's numbers into the new one's."""
        old, new = self.units(name)
        factor = conversion(old, new)
        if {old, new} == SHARES:
            as_it_is, converted = self._apart(name, Decimal(1)), self._apart(name, factor)
            if as_it_is and converted and as_it_is < converted:
                return Decimal(1)
        return factor

    def in_doubt(self, name: Hashable) -> bool:
        """Whether the unit has changed in a way that no factor is known for."""
        old, new = self.units(name)
        if convertible(old, new):
            return False
        return bool(old and new) or (self._apart(name, Decimal(1)) or math.inf) > _ALIKE

    def converted(self, name: Hashable, value: Any) -> Any:
        """A number, or all those in a range, list or mapping, in the property's new unit."""
        return _times(value, self.factor(name))

    def described(self, name: Hashable, given: Property) -> Property:
        """What the caller said of a property, for the new table."""
        (old, new), factor = self.units(name), self.factor(name)
        if given.unit == old == new and old in SHARES and self._is_the_other_share(name):
            (new,) = SHARES - {old}
            factor = conversion(old, new)
        if old == new or given.unit not in (None, old):
            return given
        best, worst = _times((given.best, given.worst), factor)
        return replace(given, unit=given.unit and new, best=best, worst=worst)

    def _is_the_other_share(self, name: Hashable) -> bool:
        """Whether fractions have come where percentages were stated, or the other way round."""
        column = self.evaluations.by_name.get(self.renamed(name))
        if column is None:
            return False
        old, new = self.before.typical.get(name), self.after.typical[column.name]
        if column.described.unit == "fraction":
            return old is not None and new > 2 and new > 10 * old
        small = bool(np.abs(column.cells.values).max() <= 1)
        return small and (column.higher if old is None else old > 2)


def _by_meaning(properties: Mapping[Hashable, Property]) -> dict[Hashable, list[Hashable]]:
    found: dict[Hashable, list[Hashable]] = {}
    for name, p in properties.items():
        found.setdefault(((p.label or str(name)).lower(), p.better), []).append(name)
    return found


def _times(value: Any, factor: Decimal) -> Any:
    """In decimal arithmetic, so that a value right on a limit stays within it."""
    if factor == 1:
        return value
    if isinstance(value, Mapping):
        return {key: _times(own, factor) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(_times(own, factor) for own in value)
    return float(Decimal(str(value)) * factor) if is_number(value) else value


def sizes_in(ranges: Mapping[Hashable, Any]) -> Iterator[tuple[Hashable, float]]:
    """Stand-ins for `Layout.typical` where only the settings are known: an end of each range."""
    for name, ends in ranges.items():
        if isinstance(ends, list | tuple):
            yield from ((name, abs(end)) for end in ends if is_number(end) and end)
