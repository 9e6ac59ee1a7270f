"""Columns' names, schemas and filters as the JSON that settings, reports and labels hold."""

import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from .core.filters import Filter
from .core.frozen import FrozenDict
from .core.schema import ROLES, Property, Schema


def column_to_json(name: Hashable) -> Any:
    """A tuple becomes a list."""
    if isinstance(name, tuple):
        return [column_to_json(part) for part in name]
    name = name.item() if isinstance(name, np.generic) else name
    return name if isinstance(name, str | int | float) else str(name)


def column_from_json(stored: Any, columns: Mapping[str, Hashable] = FrozenDict()) -> Hashable:
    """`columns` finds, by its text, a column whose name JSON cannot hold."""
    if isinstance(stored, list):
        return tuple(map(column_from_json, stored))
    return columns.get(stored, stored) if isinstance(stored, str) else stored


def hashed_name(name: object, digits: int = 8) -> str:
    """Enough of a name to know it again in a table that has it."""
    return hashlib.sha256(str(name).encode(errors="replace")).hexdigest()[:digits]


def stated(described: Any) -> dict[str, Any]:
    """The fields of a dataclass that are not at their defaults."""
    values = ((field, getattr(described, field.name)) for field in fields(described))
    return {field.name: value for field, value in values if value != field.default}


def filter_to_json(rule: Filter) -> dict[str, Any]:
    """JSON cannot tell a tuple from a list."""
    if isinstance(rule, Mapping):
        return dict(rule)
    return {"range" if isinstance(rule, tuple) else "keep": list(rule)}


def schema_from_json(
    stored: Mapping[str, Any], unnamed: Mapping[str, str], columns: Mapping[str, Hashable]
) -> tuple[Schema, list[Hashable]]:
    """With the columns for `ignore=`. `unnamed` has unscored columns' roles by `hashed_name`."""

    def column(name: Any) -> Hashable:
        return column_from_json(name, columns)

    def having(role: str) -> tuple[Hashable, ...]:
        return tuple(name for name, entry in unscored.items() if entry.get("role") == role)

    unscored = {
        name: {"role": unnamed[hashed], "reason": "not scored when the settings were saved"}
        for name in sorted(columns.values(), key=str)
        if (hashed := hashed_name(name)) in unnamed
    }
    unscored |= {column(entry["column"]): entry for entry in stored["ignored"]}
    unscored = {name: entry for name, entry in unscored.items() if str(name) in columns}
    roles: dict[str, Any] = {role: tuple(map(column, stored[role])) for role in ROLES}
    entries = ({**entry} for entry in stored["properties"])
    schema = Schema(
        **roles,
        properties={column(entry.pop("column")): Property(**entry) for entry in entries},
        ignored={name: entry["reason"] for name, entry in unscored.items()},
        repeat=having("repeat"),
        attributes=having("attribute"),
    )
    return schema, list(having("ignored"))
