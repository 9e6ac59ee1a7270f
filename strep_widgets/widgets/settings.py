"""Every setting, declared once.

The model's traits, settings files, the wire and what a new table keeps all follow from this. So do
the page's types: after a change here, run `python scripts/settings_types.py`.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import traitlets

from ..core.axes import SHOW
from ..core.picks import check_tolerance
from ..core.rules import AGGREGATES, CHECKS, MISSING, SCALES
from . import checks
from .setting import Names, Setting

_BY_PROPERTY = Names("keys", "properties")
_AXIS, _AXES = Names("value", "axes"), Names("items", "axes")
_Unsaved = partial(Setting, saved=False)


def _either(words: tuple[str, ...]) -> str:
    return " | ".join(f'"{word}"' for word in words)


def _filter_to_json(wanted: Any) -> dict[str, Any]:
    """JSON cannot tell a tuple from a list."""
    if isinstance(wanted, Mapping):
        return dict(wanted)
    return {"range" if isinstance(wanted, tuple) else "keep": list(wanted)}


def _filter_from_json(stored: Mapping[str, Any]) -> Any:
    return tuple(stored["range"]) if "range" in stored else stored.get("keep", stored)


class Traits(traitlets.HasTraits):
    """The settings that are traits of `StrepModel`, and keywords of its constructor."""

    weights = Setting(
        "Weights", CHECKS["weights"], names=Names("keys", "weights"), doc="By group or property."
    )
    aggregate = Setting(_either(AGGREGATES), CHECKS["aggregate"])
    boundaries = Setting(
        "string | number[] | Record<string, number[]>",
        CHECKS["boundaries"],
        names=Names("keys", "axes"),
        missed=True,
    )
    missing = Setting(_either(MISSING), CHECKS["missing"])
    limits = Setting(
        "Record<string, Limit>", CHECKS["limits"], names=_BY_PROPERTY, in_units=True, missed=True
    )
    baseline = Setting("string | null", CHECKS["baseline"], of_methods=True, missed=True)
    scale = Setting(_either(SCALES), CHECKS["scale"])
    filters = Setting(
        "Record<string, Filter>",
        checks.filters,
        names=Names("keys", "filters"),
        in_units=True,
        of_methods=True,
        missed=True,
        json=(_filter_to_json, _filter_from_json),
        doc="Which rows are compared at all.",
    )
    current_dataset = Setting("string")
    current_task = Setting("string")
    current_environments = Setting(
        "string[]", doc="A tuple. The verdict and the sliders follow the first."
    )
    show = Setting(_either(SHOW), checks.one_of("show", SHOW), doc="'measurements' or 'indices'.")
    issuer = Setting("string | null", checks.issuer, doc="Who issues the labels.")
    x = Setting(
        "string",
        names=_AXIS,
        doc="A property, an attribute, 'score', or a group's score such as 'quality_score'.",
    )
    y = Setting("string", names=_AXIS)
    badges = Setting(
        "string[] | null",
        checks.badges,
        names=Names("items", "properties"),
        doc="The properties on the labels; None for the weightiest.",
    )
    tolerance = Setting(
        "number | Record<string, number>",
        check_tolerance,
        names=_BY_PROPERTY,
        in_units=True,
        missed=True,
        doc="The share of the best quality that the cheapest pick may give up, or amounts.",
    )
    color = Setting(
        "string", checks.color, names=Names("value", "attributes"), doc="'rating' or an attribute."
    )
    highlight = Setting(
        "string[]",
        checks.highlight,
        of_methods=True,
        missed=True,
        doc="A tuple of methods to mark.",
    )
    selection = Setting(None, saved=False, doc="A tuple of row labels of scores.table.")


_OF_THE_PAGE = {
    "listed": Setting("string[]", checks.attributes, names=Names("items", "attributes")),
    "parallel": Setting("string[] | null", checks.axes_or_none, names=_AXES),
    "past_x": _Unsaved("string[]", checks.axes, names=_AXES),
    "past_y": _Unsaved("string[]", checks.axes, names=_AXES),
    "across": _Unsaved("string", checks.axis_or_score, names=_AXIS),
    "around": _Unsaved('"any" | "near"', checks.like("any")),
    "sort": _Unsaved(
        "{ key: string; turned: boolean }", checks.like({"key": "rank", "turned": False})
    ),
    "search": _Unsaved("string", checks.like("")),
    "selected_only": _Unsaved("boolean", checks.like(False)),
    "tab": _Unsaved("string", checks.like("")),
    "ranges": _Unsaved("Record<string, Brush>", checks.like({}), names=Names("keys", "axes")),
    "zooms": _Unsaved("Record<string, Zoom>", checks.like({})),
}
"""Only the page changes these. The kernel keeps them, so that they are there after a reload."""

TRAITS = {name: own for name, own in vars(Traits).items() if isinstance(own, Setting)}
SETTINGS: Mapping[str, Setting] = TRAITS | _OF_THE_PAGE
RULES = tuple(CHECKS)
"""The settings that change scores. They are `score`'s too."""
VIEW = tuple(name for name in SETTINGS if name not in RULES)
