"""Data read and scored by the schema and rules that a label carries."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.arrays import Bools
from ...core.errors import StrepError, listing
from ...core.evaluations import Evaluations
from ...core.filters import WITHOUT, check_filters, passing
from ...core.outcome import Outcome
from ...core.rule_words import StatedFilter
from ...core.rules import check_rules, check_weights
from ...core.schema import ROLES, Property, Schema
from ...label.record import hashed_names, unnamed
from ...reading import Results
from ...reading.own_files import under_schema
from ...scoring import read_and_scale
from ...widgets.reading_options import column_names
from .label_file import DAMAGE, LabelFile, damaged

_RULES = ("weights", "aggregate", "boundaries", "missing", "limits", "scale")


@dataclass(frozen=True)
class Recipe:
    schema: Schema
    reading: Mapping[str, Any]
    rules: Mapping[str, Any]
    filters: Sequence[StatedFilter]
    needed: Sequence[Hashable]
    """The properties without which the label cannot be made."""
    compared: frozenset[str] | None
    """The methods' hashed names, where some were left out by name."""
    spots_failures: bool


@dataclass(frozen=True)
class Rescored:
    outcome: Outcome
    unapplied: Sequence[Hashable]
    """Filters' columns that the data lack. The digest tells whether they were applied before."""
    whole: Evaluations
    unlisted: Bools
    """The rows of `whole` that pass the filters, and that the label leaves out by name."""


def recipe_of(label: LabelFile, results: Results) -> Recipe:
    columns = {str(name): name for name in column_names(results)}

    def by_column(rule: Any) -> Any:
        if not isinstance(rule, dict):
            return rule
        return {_column(key, columns): value for key, value in rule.items()}

    try:
        rules = label.record["rules"]
        return Recipe(
            schema=_schema(label.record["schema"], columns),
            reading={name: rules[name] for name in ("repeats", "keep_failed")},
            rules={name: by_column(rules[name]) for name in _RULES},
            filters=[_filter(_column(one["column"], columns), one) for one in rules["filters"]],
            needed=[_column(p["column"], columns) for p in label.facts["properties"]],
            compared=None if rules["compared"] is None else frozenset(rules["compared"]),
            spots_failures=label.record["version"] > 1,
        )
    except DAMAGE as error:
        raise damaged(label.name, error) from error


def _column(stored: Any, columns: Mapping[str, Hashable]) -> Hashable:
    """JSON names a column by its text, which leads back to the name that the data use."""
    if isinstance(stored, list):
        return tuple(_column(part, {}) for part in stored)
    return columns.get(stored, stored)


def _schema(stored: Mapping[str, Any], columns: Mapping[str, Hashable]) -> Schema:
    roles: dict[str, Any] = {r: tuple(_column(c, columns) for c in stored[r]) for r in ROLES}
    unscored = {columns[text]: stored["unnamed"].get(unnamed(text)) for text in sorted(columns)}
    entries = [dict(entry) for entry in stored["properties"]]
    return Schema(
        **roles,
        properties={_column(entry.pop("column"), columns): Property(**entry) for entry in entries},
        ignored={name: role for name, role in unscored.items() if role == "ignored"},
        repeat=tuple(name for name, role in unscored.items() if role == "repeat"),
    )


def _filter(column: Hashable, stored: Mapping[str, Any]) -> StatedFilter:
    if "range" in stored:
        return StatedFilter(column, tuple(stored["range"]))
    values = list(stored.get(WITHOUT, stored.get("keep")))
    return StatedFilter(column, {WITHOUT: values} if WITHOUT in stored else values)


def rescored(recipe: Recipe, results: Results, method: str) -> Rescored:
    results, schema = under_schema(results, recipe.schema)
    present = column_names(results)
    keys = [name for role in ROLES for name in getattr(schema, role)]
    if absent := [name for name in (*keys, *recipe.needed) if name not in present]:
        raise StrepError(f"The data lack {listing(absent)}, which the label was made from.")
    others = present - {None, *schema.properties, *schema.repeat, *schema.ignored, *keys}
    options = {
        **recipe.reading,
        **{role: list(getattr(schema, role)) for role in ROLES},
        "properties": {n: p for n, p in schema.properties.items() if n in present},
        "repeat": list(schema.repeat) or None,
        "ignore": list(schema.ignored) or None,
        "attributes": _attributes(recipe, others, method) or None,
    }
    return _scored(recipe, read_and_scale(results, options, (), recipe.spots_failures)[0])


def _attributes(recipe: Recipe, others: set[Hashable], method: str) -> list[Hashable]:
    """Those that the label shows to be attributes, in a filter or in the method's name."""
    filtered = {one.column for one in recipe.filters}
    shown = (c for c in others if c in filtered or f"({c}=" in method or f", {c}=" in method)
    return sorted(shown, key=str)


def _scored(recipe: Recipe, evaluations: Evaluations) -> Rescored:
    table = evaluations.table
    known = {None, *table.schema.method, *table.schema.properties, *table.attributes.columns}
    kept = np.ones(len(evaluations), dtype=bool)
    for one in recipe.filters:
        if one.column in known:
            kept &= _passing(evaluations, one)
    unlisted = np.zeros_like(kept)
    if recipe.compared is not None:
        methods = evaluations.keys["method"]
        listed = np.array([own in recipe.compared for own in hashed_names(methods.names)])
        unlisted = kept & ~listed[methods.codes]
    kept &= ~unlisted
    if not kept.any():
        raise StrepError("No row of the data passes the label's filters.")
    gone = recipe.schema.properties.keys() - known
    rules = {
        name: {k: v for k, v in rule.items() if k not in gone} if isinstance(rule, dict) else rule
        for name, rule in recipe.rules.items()
    }
    compared = evaluations if kept.all() else evaluations.among(kept)
    checked = check_rules(compared, rules | {"weights": None})
    # The sliders can reach weights that are all 0, and such a label says that it has no score.
    weights = check_weights(compared, rules["weights"], all_zero=True)
    unapplied = [one.column for one in recipe.filters if one.column not in known]
    outcome = Outcome(compared, replace(checked, weights=weights))
    return Rescored(outcome, unapplied, evaluations, unlisted)


def _passing(evaluations: Evaluations, one: StatedFilter) -> Bools:
    if one.column is not None:
        checked = check_filters(evaluations, {one.column: one.rule})
        return passing(evaluations, one.column, checked.get(one.column, {WITHOUT: []}))
    removes, methods = isinstance(one.rule, Mapping), evaluations.keys["method"]
    names = one.rule[WITHOUT] if isinstance(one.rule, Mapping) else one.rule
    return np.asarray(methods.names.isin(names)[methods.codes] != removes)
