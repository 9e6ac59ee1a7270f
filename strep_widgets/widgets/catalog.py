"""What the browser is told as JSON: the catalog of the whole table, and the settings.

`js/src/wire/types.ts` states the same shapes.
"""

from collections.abc import Hashable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..analysis import report_card
from ..core import findings
from ..core.arrays import first_rows
from ..core.evaluations import Evaluations
from ..core.filters import WITHOUT, Filter, method_key, passing
from ..core.keys import text_of
from ..core.notices import Notice, gather
from ..core.rules import group_key, score_key, score_keys
from ..core.schema import QUALITY, ROLES, Property
from ..core.scores import Scores
from ..workload import cost_of
from .settings import SETTINGS
from .settings_file import reading_part, unscored_roles
from .state import State
from .view import unfiltered

_found: WeakKeyDictionary[Evaluations, list[Notice]] = WeakKeyDictionary()


def property_ids(evaluations: Evaluations) -> dict[Hashable, str]:
    """What the page calls each property."""
    return {name: f"p{i}" for i, name in enumerate(evaluations.table.schema.properties)}


def catalog(state: State) -> dict[str, Any]:
    """A notebook or a report may store this, so it says nothing of the unscored columns."""
    evaluations = state.whole
    schema = evaluations.table.schema
    of_comparison = first_rows(evaluations.comparison)
    of_benchmark = first_rows(evaluations.benchmark)
    groups = [group_key(evaluations, group) for group in evaluations.groups]
    ids = {key: f"g{i}" for i, key in enumerate(groups)} | property_ids(evaluations)
    return {
        "roles": {role: bool(getattr(schema, role)) for role in findings.SETTING},
        "score": score_key(evaluations),
        "method": str(method_key(evaluations)),
        "groups": [
            {"name": group, "weight": {"text": key}, "score": score_key(evaluations, group)}
            for group, key in zip(evaluations.groups, groups, strict=True)
        ],
        "properties": [_property(evaluations, name, p) for name, p in schema.properties.items()],
        "benchmarks": {r: list(evaluations.keys[r].at(of_benchmark)) for r in ("dataset", "task")},
        "comparisons": {
            "benchmark": evaluations.benchmark[of_comparison].tolist(),
            "environment": list(evaluations.keys["environment"].at(of_comparison)),
            "size": evaluations.sizes.tolist(),
        },
        "opening": {ids[name]: weight for name, weight in state.opening.items()},
        "report": report_card(Scores(unfiltered(state.outcome))).to_dict("records"),
        "caveat": evaluations.table.about.caveat,
        **reading_of(state, private=True),
    }


def reading_of(state: State, private: bool) -> dict[str, Any]:
    """How the table was read. Unless `private`, of the unscored columns too."""
    return {
        "notices": for_page(state, private),
        "columns": _columns(state.whole, private),
        "settings": reading_part(state, private),
    }


def _property(evaluations: Evaluations, name: Hashable, p: Property) -> dict[str, Any]:
    return {
        "name": {"text": str(name)},
        "label": p.label or str(name),
        "group": evaluations.groups.index(str(p.group)),
        "quality": p.group == QUALITY,
        "samples": p.samples,
        "higher": p.better == "higher",
        "unit": p.unit or "",
        "icon": p.icon or "",
        "description": p.description or "",
        "guessed": p.guessed,
        "scale": p.scale,
        "family": evaluations.families.get(name, ""),
        "best": p.best,
        "worst": p.worst,
        "cost": (cost := cost_of(name, evaluations.table)) and vars(cost),
        "origin": evaluations.table.about.measured.get(name, ""),
    }


def _columns(evaluations: Evaluations, private: bool) -> list[dict[str, Any]]:
    schema, ids = evaluations.table.schema, property_ids(evaluations)
    roles: dict[Hashable, str] = {name: role for role in ROLES for name in getattr(schema, role)}
    roles |= dict.fromkeys(ids, "property") | ({} if private else unscored_roles(evaluations.table))
    return [
        {
            "name": str(name),
            "role": "ignored" if role == "unused" else role,
            "reason": schema.ignored.get(name) or schema.reasons.get(name, "given"),
            "property": ids.get(name),
        }
        for name, role in roles.items()
    ]


def about_table(evaluations: Evaluations) -> list[Notice]:
    if evaluations not in _found:
        _found[evaluations] = list(findings.about_table(evaluations))
    return _found[evaluations]


def notices_of(state: State, evaluations: Evaluations, private: bool) -> tuple[Notice, ...]:
    """If `private`, only those that say nothing of a column that is not scored."""
    table = state.whole.table
    unseen = set(table.schema.ignored if private else ())
    quoted = [repr(name) for name in table.left_out if private]
    return gather(
        notice
        for notice in (*state.about_settings, *about_table(evaluations))
        if unseen.isdisjoint(notice.columns) and not any(q in notice.message for q in quoted)
    )


def for_page(state: State, private: bool) -> list[dict[str, Any]]:
    ids = property_ids(state.whole)
    return [
        {
            "kind": notice.kind,
            "finding": notice.finding,
            "fix": notice.fix,
            "warns": notice.warns,
            "columns": [ids.get(name, f"a:{name}") for name in notice.columns],
            "local": bool(notice.rows),
        }
        for notice in notices_of(state, state.whole, private)
    ]


def settings_of(state: State, values: Mapping[str, Any]) -> dict[str, Any]:
    """By name, as in a settings file."""
    filters = {key: _as_listed(state.whole, key, own) for key, own in values["filters"].items()}
    values = {**values, "filters": filters}
    return {name: own.to_json(values[name]) for name, own in SETTINGS.items() if own.typescript}


def _as_listed(evaluations: Evaluations, key: Hashable, rule: Filter) -> Filter:
    """A filter whose values are exactly the page's: numbers, texts and methods' whole names."""
    if isinstance(rule, tuple):
        return rule
    given = rule[WITHOUT] if isinstance(rule, Mapping) else rule
    values: list[Any] = [text_of(value) for value in given]
    if key in evaluations.table.schema.properties or holds_numbers(evaluations, key):
        values = [_number(text) for text in values]
    elif key == method_key(evaluations):
        answering = evaluations.keys["method"].take(
            np.flatnonzero(passing(evaluations, key, given))
        )
        values = list(dict.fromkeys([*values, *answering.used()]))
    return {WITHOUT: values} if isinstance(rule, Mapping) else values


def _number(text: str) -> float | str:
    try:
        return float(text) if np.isfinite(float(text)) else text
    except ValueError:
        return text


def cuts_of(state: State) -> dict[str, Any]:
    """By id, the cuts of whatever is not rated within its comparison."""
    outcome, evaluations = state.outcome, state.evaluations
    if state.rules.boundaries == "comparison":
        return {}
    ids = property_ids(evaluations)
    cuts = {ids[column.name]: outcome.index_cuts(column) for column in evaluations.columns}
    for key, group in score_keys(evaluations).items():
        own = "score" if group is None else f"g{evaluations.groups.index(group)}"
        cuts[own] = outcome.fixed_cuts(key, score_key(evaluations))
    return {own: four for own, four in cuts.items() if four}


def holds_numbers(evaluations: Evaluations, name: Hashable) -> bool:
    attributes = evaluations.table.attributes
    return name in attributes.columns and attributes[name].dtype.kind in "iuf"
