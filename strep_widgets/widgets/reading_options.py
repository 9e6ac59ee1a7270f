"""The options of `score` that decide how a table is read, as a model keeps and corrects them."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..core.errors import StrepError, choose
from ..core.schema import QUALITY, RESOURCES, ROLES, Property, Schema
from ..reading import Results
from ..reading.headers import read_header
from .settings import SETTINGS, several
from .table_change import TableChange

_NAMING = (*ROLES, "repeat")
_LISTS = ("properties", "attributes", "ignore")
_OPTION_OF_ROLE = {role: role for role in _NAMING} | {
    "attribute": "attributes",
    "ignored": "ignore",
}

Options = Mapping[str, Any]


def own_copy(options: Options) -> dict[str, Any]:
    """Those that are given and are no setting, safe from what the caller does to them later."""

    def copied(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        changeable = isinstance(value, Iterable) and not isinstance(value, str | bytes | tuple)
        return list(value) if changeable else value

    return {n: copied(v) for n, v in options.items() if v is not None and n not in SETTINGS}


def column_names(results: Results) -> set[Hashable]:
    """The table's own headers, and those that a long or a turned table has once it is read."""
    names = {*results.frame.columns, *results.frame.index.names}
    with suppress(StrepError):
        names |= set(results.schema.to_frame()["column"])
    return names


def fitting(options: Options, present: set[Hashable]) -> dict[str, Any]:
    """The options less whatever names a column that the table lacks."""
    kept = {name: _fitting(name, value, present) for name, value in options.items()}
    return {name: value for name, value in kept.items() if value is not None}


def _fitting(name: str, value: Any, present: set[Hashable]) -> Any:
    if name in _NAMING:
        whole = isinstance(value, tuple) and value in present
        return value if whole or present.issuperset(several(value)) else None
    if isinstance(value, Schema):
        lost: dict[str, Any] = {r: () for r in _NAMING if set(getattr(value, r)) - present}
        return _schema_among(replace(value, **lost), present)
    if isinstance(value, Mapping):
        return {key: own for key, own in value.items() if key in present} or None
    return [c for c in several(value) if c in present] or None if name in _LISTS else value


def _schema_among(schema: Schema, present: set[Hashable]) -> Schema:
    roles: dict[str, Any] = {
        role: tuple(c for c in getattr(schema, role) if c in present)
        for role in (*_NAMING, "attributes")
    }
    return replace(
        schema,
        **roles,
        properties={c: p for c, p in schema.properties.items() if c in present},
        ignored={c: why for c, why in schema.ignored.items() if c in present},
    )


def described_in(options: Options) -> dict[Hashable, Property]:
    """What the options state of each property."""
    listed, schema = options.get("properties"), options.get("schema")
    return {**(schema.properties if schema else {}), **(listed if isinstance(listed, dict) else {})}


def followed(options: Options, change: TableChange) -> dict[str, Any]:
    """The options with each property under its new name, and its fixed ends in its new unit."""

    def described(properties: Mapping[Hashable, Property]) -> dict[Hashable, Property]:
        return {change.renamed(name): change.described(name, p) for name, p in properties.items()}

    after = dict(options)
    for name in {"better", "groups"} & set(options):
        after[name] = {change.renamed(column): own for column, own in options[name].items()}
    if isinstance(listed := options.get("properties"), Mapping):
        after["properties"] = described(listed)
    elif isinstance(listed, list):
        after["properties"] = [change.renamed(column) for column in listed]
    if schema := options.get("schema"):
        after["schema"] = replace(schema, properties=described(schema.properties))
    return after


def corrected(options: Options, corrections: Options) -> dict[str, Any]:
    """The options with further ones laid over them. The latest word on a column wins."""
    scored = [*corrections.get("better", ()), *corrections.get("groups", ())]
    claimed = [c for name in _OPTION_OF_ROLE.values() for c in several(corrections.get(name))]
    merged = _without(options, claimed, ("better", "groups", "properties"))
    merged = _without(merged, [*scored, *claimed], _OPTION_OF_ROLE.values())
    if (listed := merged.get("properties")) is not None:
        added = {column: Property() for column in scored if column not in several(listed)}
        by_column = isinstance(listed, Mapping)
        merged["properties"] = listed | added if by_column else [*several(listed), *added]
    for name, value in corrections.items():
        if name in ("better", "groups"):
            value = {**merged.get(name, {}), **value}
        elif name in ("attributes", "ignore"):
            value = [*several(merged.get(name)), *several(value)]
        merged[name] = value
    return {n: v for n, v in merged.items() if v or n not in ("better", "groups", *_LISTS)}


def _without(options: Options, columns: list[Hashable], among: Iterable[str]) -> dict[str, Any]:
    left = dict(options)
    for name in set(among) & set(options):
        value = options[name]
        if isinstance(value, Mapping):
            left[name] = {c: own for c, own in value.items() if c not in columns}
        elif any(column in columns for column in several(value)):
            left[name] = [c for c in several(value) if c not in columns]
    return left


def edited(options: Options, schema: Schema, column: Hashable, edit: Options) -> dict[str, Any]:
    """The options after an edit in the Columns tab, which gives a `role`, `better` or `group`."""
    role = choose("role", edit.get("role", "property"), ("property", *_OPTION_OF_ROLE))
    corrections: dict[str, Any] = {
        option: {column: edit[key]}
        for key, option in (("better", "better"), ("group", "groups"))
        if key in edit
    }
    if edit.get("better") == "lower" and _has_no_known_group(options, schema, column):
        corrections.setdefault("groups", {column: RESOURCES})
    for own in _NAMING:
        others = [name for name in getattr(schema, own) if name != column]
        if own == role or column in getattr(schema, own):
            corrections[own] = [*others, column] if own == role else others
    if role not in ("property", *_NAMING):
        corrections[_OPTION_OF_ROLE[role]] = [column]
    after = corrected(options, corrections)
    if after.get("method") == []:
        del after["method"]
    if (given := after.get("schema")) and not (role == "property" and column in given.properties):
        after["schema"] = _schema_among(given, set(given.to_frame()["column"]) - {column})
    return after


def _has_no_known_group(options: Options, schema: Schema, column: Hashable) -> bool:
    """Such a column is a cost once the user says that lower is better: errors have known names."""
    if column in options.get("groups", ()) or read_header(str(column)).kind == "measure":
        return False
    own = schema.properties.get(column)
    is_open = own is None or own.guessed or column in options.get("better", ())
    return is_open and (own is None or (own.group, own.better) == (QUALITY, "higher"))
