"""Every setting, declared once.

The model's traits, settings files, the wire and what a new table keeps all follow from this. So do
the page's types: after a change here, run `python scripts/settings_types.py`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final, Literal, TypeAlias

import traitlets

from ..core.axes import SHOW
from ..core.errors import StrepError, choose, unknown
from ..core.evaluations import Evaluations
from ..core.filters import Filters, check_filters, kept_by
from ..core.keys import text_of
from ..core.picks import check_tolerance
from ..core.rules import AGGREGATES, CHECKS, MISSING, SCALES, score_key, score_keys
from ..stored import filter_to_json
from ..workload import KINDS, Workload, columns_of

Check: TypeAlias = Callable[[Evaluations, Any], Any]
Rename: TypeAlias = Callable[[Any], Hashable]
Among: TypeAlias = Literal["weights", "properties", "axes", "filters", "attributes"]
RATING = "rating"


class ModelTrait(traitlets.Any):
    """A trait whose value is the model's state, so that an assignment and all that follows from
    it are checked first, and in place before any observer runs."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._values[self.name]

    def set(self, obj: Any, value: Any) -> None:
        obj._assign({self.name: value})


@dataclass(eq=False, repr=False)
class Setting(ModelTrait):
    typescript: str | None
    """Its type in the page, or None if it does not cross as JSON."""
    check: Check | None = None
    """Returns the value that stands for what is given, or raises `StrepError`. Given None, it
    returns the default. Settings that depend on each other have none: see `view.py`."""
    names: tuple[Literal["keys", "items", "value"], Among] | None = None
    """Which part of the value is columns, which another table may lack or rename."""
    in_units: bool = False
    """Its numbers are in the units of the columns that are its keys."""
    of_methods: bool = False
    """It holds methods' names, which may change as runs arrive."""
    missed: bool = False
    """It is announced while it waits for a table that it fits."""
    saved: bool = True
    """It is part of a settings file and of a report."""
    json: tuple[Callable[[Any], Any], Callable[[Any], Any]] | None = None
    """What turns a value into JSON and back, where that is not plain."""
    doc: str = ""

    def __post_init__(self) -> None:
        super().__init__(help=self.doc)

    def checked(self, evaluations: Evaluations, given: Any) -> Any:
        return given if self.check is None else self.check(evaluations, given)

    def columns(self, value: Any) -> list[Hashable]:
        """The columns that a value names."""
        found: list[Hashable] = []
        self.renamed(value, found.append)
        return found

    def renamed(self, value: Any, rename: Rename) -> Any:
        if isinstance(value, Workload):
            return _with_columns(value, rename)
        at = None if self.names is None or value is None else self.names[0]
        if at == "keys" and isinstance(value, Mapping):
            return {rename(name): entry for name, entry in value.items()}
        if at == "items" and isinstance(value, list | tuple):
            return tuple(map(rename, value))
        return rename(value) if at == "value" else value

    def to_json(self, value: Any) -> Any:
        """JSON's keys are text, so a column is stored as its `str`."""
        named = self.renamed(value, str)
        return self.json[0](named) if self.json and named is not None else named

    def from_json(self, stored: Any, columns: Mapping[str, Hashable]) -> Any:
        """Unchecked. `columns` finds a column whose name JSON cannot hold."""
        if self.json and stored is not None:
            stored = self.json[1](stored)
        return self.renamed(stored, lambda text: columns.get(text, text))


def several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def attribute_names(evaluations: Evaluations) -> list[Hashable]:
    """The attributes that a setting can name: a score's name means the score."""
    scores = score_keys(evaluations)
    return [name for name in evaluations.table.attributes.columns if name not in scores]


def _among(evaluations: Evaluations, kind: str, name: Any, valid: list[Hashable]) -> Hashable:
    if isinstance(name, Hashable) and name in valid:
        return name
    why = evaluations.table.schema.ignored.get(name) if isinstance(name, Hashable) else None
    raise unknown(kind, name, valid, f"That column is no attribute ({why})." if why else "")


def check_axis(evaluations: Evaluations, given: Any) -> Hashable:
    valid = [*evaluations.by_name, *score_keys(evaluations), *attribute_names(evaluations)]
    return _among(evaluations, "axis", given, valid)


def _axis_or_score(evaluations: Evaluations, given: Any) -> Hashable:
    return score_key(evaluations) if given is None else check_axis(evaluations, given)


def _axes(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    return tuple(check_axis(evaluations, name) for name in several(given))


def _axes_or_none(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...] | None:
    return None if given is None else _axes(evaluations, given)


def _ranges(evaluations: Evaluations, given: Any) -> dict[Hashable, Any]:
    return {check_axis(evaluations, name): brush for name, brush in (given or {}).items()}


def _attributes(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    valid = attribute_names(evaluations)
    return tuple(_among(evaluations, "attribute", name, valid) for name in several(given))


def _color(evaluations: Evaluations, given: Any) -> Hashable:
    valid = [RATING, *attribute_names(evaluations)]
    return RATING if given is None else _among(evaluations, "value for color:", given, valid)


def _filters(evaluations: Evaluations, given: Any) -> Filters:
    checked = check_filters(evaluations, given)
    kept_by(evaluations, checked)
    return checked


def _highlight(evaluations: Evaluations, given: Any) -> tuple[str, ...]:
    methods = evaluations.keys["method"]
    names = tuple(dict.fromkeys(map(text_of, several(given))))
    for name in names:
        if name not in methods.names:
            raise unknown("method to highlight:", name, methods.used())
    return names


def _badges(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...] | None:
    return tuple(evaluations.column(name).name for name in several(given)) or None


def _issuer(_: Evaluations, given: Any) -> str | None:
    if given is not None and not isinstance(given, str):
        raise StrepError(f"issuer is text, not {given!r}. Write issuer='Our lab', say.")
    return given


def _one_of(option: str, words: tuple[str, ...]) -> Check:
    return lambda _, given: choose(option, words[0] if given is None else given, words)


def _like(default: Any) -> Check:
    """For what only the page understands."""
    return lambda _, given: given if isinstance(given, type(default)) else default


_BY_PROPERTY: Final = ("keys", "properties")
_AXIS: Final = ("value", "axes")
_AXES: Final = ("items", "axes")
_Unsaved = partial(Setting, saved=False)


def _either(words: Iterable[str]) -> str:
    return " | ".join(f'"{word}"' for word in words)


def _filters_to_json(filters: Filters) -> dict[str, Any]:
    return {name: filter_to_json(rule) for name, rule in filters.items()}


def _filters_from_json(stored: Mapping[str, Any]) -> Filters:
    return {
        name: tuple(rule["range"]) if "range" in rule else rule.get("keep", rule)
        for name, rule in stored.items()
    }


def _with_columns(workload: Workload, rename: Rename) -> Workload:
    named: Any = {
        kind: rename(own) for kind in KINDS if (own := getattr(workload, kind)) is not None
    }
    per = workload.per
    per = {rename(name): count for name, count in per.items()} if isinstance(per, Mapping) else per
    return replace(workload, **named, per=per)


def _workload(evaluations: Evaluations, given: Workload | None) -> Workload | None:
    if given is not None:
        columns_of(given, evaluations)
    return given


class Traits(traitlets.HasTraits):
    """The settings that are traits of `StrepModel`, and keywords of its constructor."""

    weights = Setting(
        "Weights", CHECKS["weights"], names=("keys", "weights"), doc="By group or property."
    )
    aggregate = Setting(_either(AGGREGATES), CHECKS["aggregate"])
    boundaries = Setting(
        "string | number[] | Record<string, number[]>",
        CHECKS["boundaries"],
        names=("keys", "axes"),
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
        _filters,
        names=("keys", "filters"),
        in_units=True,
        of_methods=True,
        missed=True,
        json=(_filters_to_json, _filters_from_json),
        doc="Which rows are compared at all.",
    )
    current_dataset = Setting("string")
    current_task = Setting("string")
    current_environments = Setting(
        "string[]", doc="A tuple. The verdict and the sliders follow the first."
    )
    show = Setting(_either(SHOW), _one_of("show", SHOW), doc="'measurements' or 'indices'.")
    issuer = Setting("string | null", _issuer, doc="Who issues the labels.")
    x = Setting(
        "string",
        names=_AXIS,
        doc="A property, an attribute, 'score', or a group's score such as 'quality_score'.",
    )
    y = Setting("string", names=_AXIS)
    badges = Setting(
        "string[] | null",
        _badges,
        names=("items", "properties"),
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
        "string",
        _color,
        names=("value", "attributes"),
        missed=True,
        doc="'rating' or an attribute.",
    )
    highlight = Setting(
        "string[]", _highlight, of_methods=True, missed=True, doc="A tuple of methods to mark."
    )
    workload = Setting(
        "Workload | null",
        _workload,
        missed=True,
        json=(lambda own: dict(vars(own)), lambda stored: Workload(**stored)),
        doc="A Workload, for what a year of each method costs. It is never scored.",
    )
    selection = Setting(None, saved=False, doc="A tuple of row labels of scores.table.")


_OF_THE_PAGE = {
    "listed": Setting("string[]", _attributes, names=("items", "attributes")),
    "parallel": Setting("string[] | null", _axes_or_none, names=_AXES),
    "past_x": _Unsaved("string[]", _axes, names=_AXES),
    "past_y": _Unsaved("string[]", _axes, names=_AXES),
    "across": _Unsaved("string", _axis_or_score, names=_AXIS),
    "around": _Unsaved('"any" | "near"', _like("any")),
    "sort": _Unsaved("{ key: string; turned: boolean }", _like({"key": "rank", "turned": False})),
    "search": _Unsaved("string", _like("")),
    "selected_only": _Unsaved("boolean", _like(False)),
    "tab": _Unsaved("string", _like("")),
    "ranges": _Unsaved("Record<string, Brush>", _ranges, names=("keys", "axes"), in_units=True),
    "zooms": _Unsaved("Record<string, Zoom>", _like({})),
}
"""Only the page changes these. The kernel keeps them, so that they are there after a reload."""

TRAITS = {name: own for name, own in vars(Traits).items() if isinstance(own, Setting)}
SETTINGS: Mapping[str, Setting] = TRAITS | _OF_THE_PAGE
RULES = tuple(CHECKS)
"""The settings that change scores. They are `score`'s too."""
VIEW = tuple(name for name in SETTINGS if name not in RULES)
