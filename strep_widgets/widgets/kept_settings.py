"""Carrying settings over to another table: what still applies is kept, the rest let go."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from ..core.arrays import EVERY, Ints
from ..core.errors import StrepError
from ..core.evaluations import Evaluations
from ..core.frozen import FrozenDict
from ..core.outcome import Outcome
from ..core.rules import Rules, Weights, balanced, group_key, score_keys
from ..core.schema import ROLES, Property, Schema
from ..reading import Results


def as_list(columns: Any) -> list[Hashable]:
    several = isinstance(columns, Iterable) and not isinstance(columns, str)
    return list(columns) if several else [columns]


def column_names(results: Results) -> "set[Hashable]":
    """The table's own headers, and those that a long or a turned table has once it is read."""
    names = {*results.frame.columns, *results.frame.index.names}
    with suppress(StrepError):
        names |= set(results.schema.to_frame()["column"])
    return names


def reading_options(options: Mapping[str, Any], results: Results) -> dict[str, Any]:
    """The options less whatever names a column that the table lacks."""
    present = column_names(results)
    kept = dict(options)
    for name, value in options.items():
        if name in ROLES:
            whole = isinstance(value, tuple) and value in present
            kept[name] = value if whole or present.issuperset(as_list(value)) else None
        elif isinstance(value, Schema):
            lost: dict[str, Any] = {r: () for r in ROLES if set(getattr(value, r)) - present}
            kept[name] = replace(
                value,
                **lost,
                properties=_only(value.properties, present),
                ignored=_only(value.ignored, present),
            )
        elif isinstance(value, Mapping):
            kept[name] = _only(value, present) or None
        elif name in ("properties", "ignore"):
            kept[name] = [column for column in as_list(value) if column in present] or None
    return {name: value for name, value in kept.items() if value is not None}


def _only(mapping: Mapping[Any, Any], keys: "set[Any]") -> dict[Any, Any]:
    return {key: value for key, value in mapping.items() if key in keys}


def weights(old: Weights, before: Evaluations, after: Evaluations) -> Weights | None:
    """None if no weight is left. What is new in the table gets a weight like its neighbours'."""
    known, properties = before.table.schema.properties, after.table.schema.properties
    kept = _only(old, set(known) & set(properties))
    for group in set(before.groups) & set(after.groups):
        if group_key(before, group) in old:
            kept[group_key(after, group)] = old[group_key(before, group)]
    if not any(kept.values()):
        return None
    usual = sum(kept.values()) / len(kept)
    for group in after.groups:
        members = [name for name, p in properties.items() if p.group == group]
        if group not in before.groups and not any(name in kept for name in members):
            kept[group_key(after, group)] = usual
        elif group_key(after, group) not in kept and any(name in kept for name in members):
            kept |= {name: usual for name in members if name not in known}
    order = [*balanced(after), *properties]
    return FrozenDict({key: kept[key] for key in order if key in kept})


def rules(old: Outcome, after: Evaluations, default_weights: Weights) -> Rules:
    properties, boundaries = set(after.table.schema.properties), old.rules.boundaries
    if isinstance(boundaries, Mapping):
        boundaries = FrozenDict(_only(boundaries, properties | set(score_keys(after))))
    baseline = old.rules.baseline
    return replace(
        old.rules,
        weights=weights(old.rules.weights, old.evaluations, after) or default_weights,
        boundaries=boundaries or "comparison",
        limits=FrozenDict(_only(old.rules.limits, properties)),
        baseline=baseline if baseline in after.keys["method"].used() else None,
    )


def selection(before: Evaluations, rows: Ints, after: Evaluations) -> list[Hashable]:
    """The same evaluations in the new table, found by name, since row labels may have moved."""
    if not len(rows):
        return []
    wanted = pd.MultiIndex.from_arrays([before.keys[role].at(rows) for role in ROLES])
    present = pd.MultiIndex.from_arrays([after.keys[role].at(EVERY) for role in ROLES])
    return list(after.labels[present.isin(wanted)])


def corrected(options: Mapping[str, Any], corrections: Mapping[str, Any]) -> dict[str, Any]:
    """Reading options with further ones laid over them. The latest word on a column wins."""
    merged = {**options, **corrections}
    included = [*corrections.get("better", ()), *corrections.get("groups", ())]
    excluded = as_list(corrections.get("ignore", []))
    for name in ("better", "groups"):
        both = {**options.get(name, {}), **corrections.get(name, {})}
        merged[name] = {column: value for column, value in both.items() if column not in excluded}
    earlier = as_list(options.get("ignore", []))
    merged["ignore"] = [c for c in dict.fromkeys([*earlier, *excluded]) if c not in included]
    if "properties" in options and "properties" not in corrections:
        listed = options["properties"]
        names = [c for c in dict.fromkeys([*as_list(listed), *included]) if c not in excluded]
        described = isinstance(listed, Mapping)
        merged["properties"] = {c: listed.get(c, Property()) for c in names} if described else names
    return {k: v for k, v in merged.items() if v or k not in ("better", "groups", "ignore")}
