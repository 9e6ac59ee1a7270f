"""What the browser is told about the whole table, whichever benchmark it shows.

`js/src/wire/types.ts` states the same shapes.
"""

from collections.abc import Hashable
from typing import Any

from ..analysis import report_card
from ..core import findings
from ..core.arrays import first_rows
from ..core.evaluations import Evaluations
from ..core.filters import method_key
from ..core.rules import group_key, score_key
from ..core.schema import QUALITY, ROLES, Property
from ..core.scores import Scores
from .literals import literal
from .page_notices import for_page
from .settings_file import reading_part, unscored_roles
from .state import State
from .view import unfiltered


def catalog(state: State) -> dict[str, Any]:
    """A notebook or a report may store this, so it says nothing of the unscored columns."""
    evaluations = state.whole
    schema = evaluations.table.schema
    of_comparison = first_rows(evaluations.comparison)
    of_benchmark = first_rows(evaluations.benchmark)
    groups = enumerate(evaluations.groups)
    ids: dict[Hashable, str] = {group_key(evaluations, g): f"g{i}" for i, g in groups}
    ids |= {name: f"p{i}" for i, name in enumerate(schema.properties)}
    return {
        "roles": {role: bool(getattr(schema, role)) for role in findings.SETTING},
        "score": score_key(evaluations),
        "method": str(method_key(evaluations)),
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


def _named(name: Hashable) -> dict[str, str]:
    return {"text": str(name), "literal": literal(name)}


def _property(evaluations: Evaluations, name: Hashable, p: Property) -> dict[str, Any]:
    return {
        "name": _named(name),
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
        "best": p.best,
        "worst": p.worst,
        "origin": evaluations.table.about.measured.get(name, ""),
    }


def _columns(evaluations: Evaluations, private: bool) -> list[dict[str, Any]]:
    schema = evaluations.table.schema
    ids = {name: f"p{i}" for i, name in enumerate(schema.properties)}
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
