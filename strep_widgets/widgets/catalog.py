"""What the browser is told about the whole table, whichever benchmark it shows.

`js/src/wire/types.ts` states the same shapes.
"""

from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..analysis import report_card
from ..core import findings
from ..core.arrays import Bools, Ints, combine, first_rows
from ..core.evaluations import Evaluations
from ..core.filters import method_key
from ..core.notices import Notice, gather
from ..core.rules import group_key, score_key
from ..core.schema import QUALITY, ROLES, Property
from ..core.scores import Scores
from ..workload import cost_of
from .settings_file import reading_part, unscored_roles
from .state import State
from .view import unfiltered

_NAMED = 5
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
        "cost": (cost := cost_of(name, p)) and vars(cost),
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


def _about(evaluations: Evaluations) -> list[Notice]:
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
        for notice in (*state.about_settings, *_about(evaluations))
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


def concerns(evaluations: Evaluations, sent: Bools) -> dict[int, dict[str, Any]]:
    """By comparison and kind of notice: the first few methods that it concerns, and how many."""
    found: dict[int, dict[str, Any]] = {}
    shown = np.unique(evaluations.comparison[sent])
    for notice in (notice for notice in gather(_about(evaluations)) if notice.rows):
        rows = _rows(evaluations, notice.rows)
        rows = rows[rows["comparison"].isin(shown)].drop_duplicates()
        counts = rows["comparison"].value_counts().to_dict()
        first = rows.groupby("comparison", sort=False).head(_NAMED)
        for comparison, method in zip(*(first[c].tolist() for c in first), strict=True):
            entry = {"methods": [], "count": int(counts[comparison])}
            found.setdefault(comparison, {}).setdefault(notice.kind, entry)["methods"] += [method]
    return found


def _rows(evaluations: Evaluations, labels: tuple[Hashable, ...]) -> pd.DataFrame:
    """The comparison and the method of some runs, whether those are scored or left out."""
    table = evaluations.table
    index = table.frame.index if table.frame.index.is_unique else pd.RangeIndex(len(table.frame))
    runs: Ints = index.to_flat_index().get_indexer(pd.Index(list(labels), tupleize_cols=False))
    runs = runs[runs >= 0]
    own = evaluations.of_run[runs]
    comparison, names = evaluations.comparison[own], evaluations.keys["method"].at(own)
    if (own < 0).any():
        setting = combine(*(table.keys[role].codes for role in findings.SETTING))
        of_setting = np.full(setting.max() + 1, -1)
        of_setting[setting[evaluations.first_run]] = evaluations.comparison
        comparison = of_setting[setting[runs]]
        names = names.where(own >= 0, table.keys["method"].at(runs))
    return pd.DataFrame({"comparison": comparison, "method": names})
