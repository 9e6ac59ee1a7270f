"""What the caller says about the columns, before it is checked against the table."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pandas.api.types import is_hashable, is_list_like

from ..core.schema import ROLES, Property, Schema
from .evidence import LEFT_OUT

Names = Hashable | Iterable[Hashable]
"""A column, several columns, or None where the caller has said nothing."""
ROW_ROLES = (*ROLES, "repeat", "attributes")
"""The options, and fields of a schema, whose columns say which run a row is."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """The options of `score` that bear on reading."""

    method: Names = None
    dataset: Names = None
    task: Names = None
    environment: Names = None
    repeat: Names = None
    attributes: Names = None
    properties: Names | Mapping[Hashable, Property] = None
    better: Mapping[Hashable, str] | None = None
    groups: Mapping[Hashable, str] | None = None
    ignore: Names = None
    schema: Schema | None = None
    repeats: str | None = None
    named_in_rules: frozenset[Hashable] = frozenset()
    """Names in weights, limits and the like: such a column is scored if it may be a measurement."""

    @classmethod
    def of(cls, given: Mapping[str, Any], named_in_rules: Iterable[object] = ()) -> "Options":
        """Those of `given` that bear on reading."""
        own = {name: given.get(name) for name in (*COLUMN_OPTIONS, "repeats")}
        own = {name: [*v] if isinstance(v, Iterator) else v for name, v in own.items()}
        return cls(**own, named_in_rules=_named([*named_in_rules]) - {"score"})

    def adding(self, more: Mapping[str, Any]) -> "Options":
        """These options, with more columns in their lists and mappings."""
        merged = {}
        for name, value in more.items():
            old = getattr(self, name)
            if isinstance(value, Mapping):
                value = {**(old or {}), **value}
            elif isinstance(value, list) and old is not None:
                value = [*(old if is_list_like(old) else [old]), *value]
            merged[name] = value
        return replace(self, **merged)

    @property
    def settles_repeats(self) -> bool:
        """Whether the caller has said what becomes of several rows of one method."""
        return isinstance(self.repeats, str) and self.repeats != "auto"

    @property
    def has_directions(self) -> bool:
        """Whether the caller has listed the properties, each with its direction."""
        described = self.properties.values() if isinstance(self.properties, Mapping) else [None]
        return all(isinstance(one, Property) and one.better for one in described)

    @cached_property
    def left_out(self) -> frozenset[Hashable]:
        """The columns whose cells nothing may show."""
        stored = self.schema.ignored if isinstance(self.schema, Schema) else {}
        earlier = {name for name, why in stored.items() if why == LEFT_OUT}
        recalled = (_named(getattr(self, n)) for n in COLUMN_OPTIONS if n != "schema")
        return _named(self.ignore) | earlier.difference(*recalled)

    def naming(self, *options: str, own: Schema | None = None) -> frozenset[Hashable]:
        """The columns in some options, and in the same fields of either schema."""
        sources = [self, *(s for s in (self.schema, own) if isinstance(s, Schema))]
        named = (_named(getattr(s, option, None)) for s in sources for option in options)
        return frozenset().union(*named)

    def mentioned(self, own: Schema | None) -> frozenset[Hashable]:
        """Every column that is given a role, and so must stay a column."""
        given = self.naming(*ROLES, "properties", "better", "groups", "ignore", own=own)
        return given | _named(self.repeat) | _named(self.attributes)


COLUMN_OPTIONS = (*ROW_ROLES, "properties", "better", "groups", "ignore", "schema")


def _named(given: Any) -> frozenset[Hashable]:
    """A tuple may be one column's name or several, so it counts as both."""
    names = [] if given is None else [given, *given] if is_list_like(given) else [given]
    return frozenset(filter(is_hashable, names))
