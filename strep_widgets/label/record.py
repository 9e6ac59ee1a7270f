"""What a label's SVG carries for checking it: its facts, and the schema and rules behind them.

The twin of `js/src/downloads/label.ts`. A stored label must verify in every later release, and
`verify` draws it again, so a change to its facts, its digest or its drawing needs a new version.
"""

import json
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields
from typing import Any

from ..core.rule_words import StatedFilter, stated_filters
from ..core.schema import ROLES, Property
from .digest import hashed_name, unnumbered
from .facts import Common, LabelFacts
from .render import label_svg

FORMAT, VERSION = "strep-widgets label", 2
_UNUSED = ("description", "guessed")
_MARKUP = re.compile("[<>&]")


def carrying_svg(common: Common, facts: LabelFacts) -> str:
    """The label with its record in the SVG's metadata."""
    return label_svg(facts, f"<metadata>{inert_json(record_of(common, facts))}</metadata>")


def inert_json(value: object) -> str:
    """JSON with no sign that means something to XML or HTML."""
    text = json.dumps(value, separators=(",", ":"))
    return _MARKUP.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text)


def record_of(common: Common, facts: LabelFacts) -> dict[str, Any]:
    outcome = common.block.outcome
    schema, rules = outcome.whole.table.schema, outcome.rules
    filters = [one for one in stated_filters(outcome) if not one.tells_who(schema)]
    by_name = len(filters) < len(rules.filters)
    return {
        "format": FORMAT,
        "version": VERSION,
        "facts": facts,
        "hints": {part: common.digest[part] for part in ("methods", "properties", "odd")},
        "schema": {
            **{role: list(map(str, getattr(schema, role))) for role in ROLES},
            "unnamed": {
                **{unnamed(column): "repeat" for column in schema.repeat},
                **{unnamed(column): "ignored" for column in outcome.whole.table.left_out},
            },
            "properties": [{"column": str(c), **_stated(p)} for c, p in schema.properties.items()],
        },
        "rules": {
            "weights": _by_text(rules.weights),
            "aggregate": rules.aggregate,
            "boundaries": _by_text(rules.boundaries),
            "missing": rules.missing,
            "limits": _by_text(rules.limits),
            "scale": rules.scale,
            "filters": [_filter(one) for one in filters],
            # A report knows its author's filters only in words.
            "told": [],
            # Those who stay are listed, so that no guess can confirm who was left out.
            "compared": sorted(hashed_names(common.block.names())) if by_name else None,
            "removed": common.removed,
            "repeats": outcome.whole.repeat_mode,
            "keep_failed": outcome.whole.keep_failed,
        },
    }


def unnamed(column: Hashable) -> str:
    return hashed_name(column, 8)


def hashed_names(methods: Iterable[str]) -> list[str]:
    return [hashed_name(unnumbered(method)) for method in methods]


def _stated(described: Property) -> dict[str, Any]:
    values = ((f, getattr(described, f.name)) for f in fields(Property) if f.name not in _UNUSED)
    return {field.name: value for field, value in values if value != field.default}


def _by_text(value: Any) -> Any:
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else value


def _filter(one: StatedFilter) -> dict[str, Any]:
    rule, column = one.rule, str(one.column)
    if isinstance(rule, Mapping):
        return {"column": column, **rule}
    return {"column": column, "range" if isinstance(rule, tuple) else "keep": rule}
