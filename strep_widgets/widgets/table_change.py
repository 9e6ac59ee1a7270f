"""What became of each property when another table came, and which settings still fit it."""

import math
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np

from ..core.errors import StrepError, shorten
from ..core.evaluations import Evaluations
from ..core.filters import WITHOUT, method_key
from ..core.frozen import FrozenDict
from ..core.notices import Notice
from ..core.rules import Weights, group_key, score_key
from ..core.schema import Property, is_number
from ..core.units import conversion, convertible
from ..reading.credentials import without_credentials
from .settings import SETTINGS, Setting

SHARES = {"fraction", "%"}
"""The reader tells these apart by the size of the values, so one new value may turn the unit."""
LOST = "lost_"
"""With a setting's name after it, the kind of a notice on that setting."""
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
    """A number, or all those in a range, list or mapping. In decimal arithmetic, so that a value
    right on a limit stays within it."""
    if factor == 1:
        return value
    if isinstance(value, Mapping):
        return {key: _times(own, factor) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(_times(own, factor) for own in value)
    return float(Decimal(str(value)) * factor) if is_number(value) else value


@dataclass(frozen=True)
class Carried:
    """A setting's value, or one entry of it, with the table that gives its names and units."""

    name: str
    value: Any
    layout: Layout

    @property
    def key(self) -> Hashable:
        """The column, if it is an entry."""
        is_entry = isinstance(self.value, Mapping) and self.name != "weights"
        return next(iter(self.value)) if is_entry else None

    def notice(self) -> Notice:
        """For as long as it does not fit."""
        value = shorten(without_credentials(repr(self.value)), 200)
        finding = (
            f"The table as it is now does not fit {self.name}={value}. "
            "That waits, and applies again when it fits."
        )
        columns = (*SETTINGS[self.name].columns(self.value),)
        fix = f"To drop it, set {self.name} anew."
        return Notice(f"waiting_{self.name}", finding, columns, warns=True, fix=fix)


class Fitted:
    """Settings under a table's names and units. Later values are laid over earlier ones."""

    def __init__(
        self, given: Iterable[Carried], evaluations: Evaluations, methods: Mapping[str, str]
    ) -> None:
        self.values: dict[str, Any] = {}
        self.waiting: list[Carried] = []
        """What does not fit, as it was given."""
        self.doubts: list[Notice] = []
        changes: dict[int, TableChange] = {}
        for one in given:
            change = TableChange(one.layout, evaluations, methods)
            self._add(one, changes.setdefault(id(one.layout), change))

    def _add(self, one: Carried, change: TableChange) -> None:
        setting, value, after = SETTINGS[one.name], _translated(one, change), change.evaluations
        earlier = self.values.get(one.name)
        by_entry = one.name != "weights" and isinstance(value, Mapping) and bool(setting.names)
        joined = {**earlier, **value} if by_entry and isinstance(earlier, Mapping) else value
        if one.name == "weights" and change.before.properties:
            if kept := carried_weights(one.value, change):
                self.values["weights"] = kept
            known = {*change.after.properties, *change.after.groups.values()}
            self.waiting += [] if known.issuperset(value) else [one]
        elif _fits(setting, joined, after):
            self.values[one.name] = joined
            if setting.in_units and by_entry:
                self.doubts += _in_doubt(one.name, one.value, change)
        elif by_entry and len(value) > 1:
            for key, own in one.value.items():
                self._add(replace(one, value={key: own}), change)
        else:
            if not by_entry and (part := _part_that_fits(setting, value, after)):
                self.values[one.name] = part
            elif one.name != "weights":
                self.values[one.name] = earlier
            self.waiting.append(one)


def _translated(one: Carried, change: TableChange) -> Any:
    setting, value = SETTINGS[one.name], one.value
    if setting.in_units and isinstance(value, Mapping):
        value = {column: _times(own, change.factor(column)) for column, own in value.items()}
    if setting.of_methods:
        value = _by_new_names(value, change)
    return setting.renamed(value, change.renamed)


def _by_new_names(value: Any, change: TableChange) -> Any:
    """A method, several, or filters, with each method under the name that it has now."""
    if isinstance(value, str):
        return change.methods.get(value, value)
    if isinstance(value, list | tuple):
        return [change.methods.get(name, name) for name in value]
    if not isinstance(value, Mapping) or not isinstance(
        rule := value.get(change.before.method), list | Mapping
    ):
        return value
    table, key = change.evaluations.table, change.before.method
    listed = rule[WITHOUT] if isinstance(rule, Mapping) else rule
    # A filter on "forest" still means all of "forest (depth=3)" and its like.
    whole, plain = change.evaluations.keys["method"].names, table.keys["method"].names
    names = [n if n in plain and n not in whole else change.methods.get(n, n) for n in listed]
    if names != listed or key not in table.schema.method:
        key = change.after.method
    others = {column: own for column, own in value.items() if column != change.before.method}
    return others | {key: {WITHOUT: names} if isinstance(rule, Mapping) else names}


def _fits(setting: Setting, value: Any, evaluations: Evaluations) -> bool:
    try:
        setting.checked(evaluations, value)
    except StrepError:
        return False
    return True


def _part_that_fits(setting: Setting, value: Any, evaluations: Evaluations) -> Any:
    part: Any = None
    if isinstance(value, Mapping):
        part = {key: own for key, own in value.items() if _fits(setting, {key: own}, evaluations)}
    elif isinstance(value, list | tuple):
        part = [item for item in value if _fits(setting, [item], evaluations)]
    return part if part and _fits(setting, part, evaluations) else None


def _in_doubt(name: str, value: Mapping[Hashable, Any], change: TableChange) -> Iterator[Notice]:
    for column in filter(change.in_doubt, value):
        old, new = (repr(unit) if unit else "no stated unit" for unit in change.units(column))
        finding = (
            f"{column!r} was in {old} and is now in {new}. Its number in {name} was kept as it "
            "was, so check that it still means what it should."
        )
        yield Notice(LOST + name, finding, (change.renamed(column),), warns=True)


def carried_weights(old: Weights, change: TableChange) -> Weights | None:
    """None if no weight is left. What is new in the table gets a weight like its neighbours'."""
    before, after = change.before, change.after
    if (before.properties, before.groups) == (after.properties, after.groups):
        return old
    known = {change.renamed(name): name for name in before.properties}
    known |= {after.groups[g]: key for g, key in before.groups.items() if g in after.groups}
    order = [*after.groups.values(), *after.properties]
    kept = {key: old[known[key]] for key in order if key in known and known[key] in old}
    if not any(kept.values()):
        return None
    kept |= dict.fromkeys(list(_newcomers(after, kept, known)), sum(kept.values()) / len(kept))
    return FrozenDict({key: kept[key] for key in order if key in kept})


def _newcomers(layout: Layout, weighted: Weights, known: Container[Hashable]) -> Iterator[Hashable]:
    """New groups, and new properties of a group whose properties are weighted one by one."""
    for group, key in layout.groups.items():
        members = [name for name, p in layout.properties.items() if p.group == group]
        named = any(name in weighted for name in members)
        if named and key not in weighted:
            yield from (name for name in members if name not in known)
        elif not named and key not in known:
            yield key
