"""What the browser is told about the whole table, whichever benchmark it shows.

`js/src/wire/types.ts` states the same shapes.
"""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from ..analysis import report_card
from ..core import findings
from ..core.arrays import first_rows
from ..core.evaluations import Evaluations
from ..core.notices import gather
from ..core.rules import group_key, score_key
from ..core.schema import ROLES, Property, Schema
from .ids import Ids
from .settings import reading_part, stated
from .state import State


def catalog(state: State, private: bool) -> dict[str, Any]:
    """If `private`, nothing is said of the columns that are not shown."""
    evaluations = state.evaluations
    schema, ids = evaluations.table.schema, Ids(evaluations)
    of_comparison = first_rows(evaluations.comparison)
    of_benchmark = first_rows(evaluations.benchmark)
    unseen = set(schema.ignored if private else ())
    notices = gather(n for n in findings.about_table(evaluations) if unseen.isdisjoint(n.columns))
    return {
        "roles": {role: bool(getattr(schema, role)) for role in findings.SETTING},
        "score": score_key(evaluations),
        "groups": [
            {
                "name": g,
                "weight": _named(group_key(evaluations, g)),
                "score": score_key(evaluations, g),
            }
            for g in evaluations.groups
        ],
        "properties": [_property(evaluations, name, p) for name, p in schema.properties.items()],
        "benchmarks": {r: list(evaluations.keys[r].at(of_benchmark)) for r in ("dataset", "task")},
        "comparisons": {
            "benchmark": evaluations.benchmark[of_comparison].tolist(),
            "environment": list(evaluations.keys["environment"].at(of_comparison)),
            "size": evaluations.sizes.tolist(),
        },
        "opening": {ids.weights[name]: weight for name, weight in state.opening.items()},
        "notices": [{"message": notice.message, "warns": notice.warns} for notice in notices],
        "report": report_card(state.scores).to_dict("records"),
        "caveat": evaluations.table.about.caveat,
        "columns": _columns(schema, ids, private),
        "arguments": [] if private else [f"{k}={_literal(v)}" for k, v in state.reading.items()],
        "settings": reading_part(state, private),
    }


def _named(name: Hashable) -> dict[str, str]:
    return {"text": str(name), "literal": _literal(name)}


def _property(evaluations: Evaluations, name: Hashable, p: Property) -> dict[str, Any]:
    return {
        "name": _named(name),
        "label": p.label or str(name),
        "group": evaluations.groups.index(str(p.group)),
        "higher": p.better == "higher",
        "icon": p.icon or "",
        "description": p.description or "",
        "guessed": p.guessed,
        "scale": p.scale,
        "best": p.best,
        "worst": p.worst,
    }


def every_column(schema: Schema) -> list[tuple[Hashable, str]]:
    """Each column and its role, in the order by which the Columns panel numbers them."""
    return [
        *((name, role) for role in ROLES for name in getattr(schema, role)),
        *((name, "property") for name in schema.properties),
        *((name, "ignored") for name in schema.ignored),
    ]


def _columns(schema: Schema, ids: Ids, private: bool) -> list[dict[str, Any]]:
    return [
        {
            "name": str(name),
            "role": role,
            "reason": schema.ignored.get(name) or schema.reasons.get(name, "given"),
            "property": ids.properties.get(name),
        }
        for name, role in every_column(schema)
        if not (private and role == "ignored")
    ]


def _literal(value: Any) -> str:
    """Python source for an option's value."""
    if isinstance(value, Property):
        return f"Property({', '.join(f'{k}={v!r}' for k, v in stated(value).items())})"
    if isinstance(value, Schema):
        parts = (f"{n}={_literal(getattr(value, n))}" for n in (*ROLES, "properties", "ignored"))
        return f"Schema({', '.join(parts)})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, np.generic):
        return repr(value.item())
    if isinstance(value, str | tuple) or not np.iterable(value):
        return repr(value)
    return f"[{', '.join(map(_literal, value))}]"
