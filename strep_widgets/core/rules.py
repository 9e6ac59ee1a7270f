"""The options that turn indices into scores, ranks and ratings, checked against a table."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pandas as pd

from .errors import StrepError, choose, unknown
from .evaluations import Evaluations
from .filters import Filters, Range, check_filters, check_range
from .frozen import FrozenDict
from .keys import text_of
from .scales import DEFAULT_SCALE
from .scales import SCALES as SCALES
from .schema import is_number
from .weighing import group_key as group_key

AGGREGATES = ("mean", "geometric", "median", "min", "max")
MISSING = ("zero", "skip")

Weights: TypeAlias = Mapping[Any, float]
Cuts: TypeAlias = tuple[float, ...]
Boundaries: TypeAlias = str | Cuts | Mapping[Any, Cuts]
Limits: TypeAlias = Mapping[Any, Range]


@dataclass(frozen=True, kw_only=True)
class Rules:
    weights: Weights
    aggregate: str = "mean"
    boundaries: Boundaries = "comparison"
    missing: str = "zero"
    limits: Limits = field(default_factory=FrozenDict)
    baseline: str | None = None
    scale: str = DEFAULT_SCALE
    filters: Filters = field(default_factory=FrozenDict)

    @property
    def skips(self) -> bool:
        return self.missing == "skip"


def score_key(evaluations: Evaluations, group: str | None = None) -> str:
    """The name of the score, or of a group's, beside the properties, which win a clash."""
    name = "score" if group is None else f"{group}_score"
    while name in evaluations.table.schema.properties:
        name = f"strep_{name}"
    return name


def score_keys(evaluations: Evaluations) -> dict[str, str | None]:
    """The name of each score, to its group; the overall score has none."""
    return {score_key(evaluations, group): group for group in (None, *evaluations.groups)}


def equal_weights(evaluations: Evaluations) -> Weights:
    return FrozenDict({group_key(evaluations, group): 1.0 for group in evaluations.groups})


def _mapping(option: str, given: object, example: str) -> Mapping[Any, Any]:
    if isinstance(given, pd.Series):
        return given.to_dict()
    if not isinstance(given, Mapping):
        raise StrepError(f"{option} is a mapping, not {given!r}. Write {option}={example}.")
    return given


def check_weights(evaluations: Evaluations, given: object, all_zero: bool = False) -> Weights:
    if given is None:
        return equal_weights(evaluations)
    properties = evaluations.table.schema.properties
    groups = {group: group_key(evaluations, group) for group in evaluations.groups}
    groups |= {f"group:{group}": key for group, key in groups.items()}
    example = repr(dict.fromkeys(equal_weights(evaluations), 1))
    weights: dict[Hashable, float] = {}
    for name, weight in _mapping("weights", given, example).items():
        key = name if name in properties else groups.get(str(name).lower())
        if key is None:
            raise _not_a_property(evaluations, "weight", name, [*equal_weights(evaluations)])
        if not is_number(weight) or weight < 0:
            raise StrepError(
                f"The weight of {name!r} is {weight!r}. A weight is a finite number, 0 or "
                f"more, as in weights={{{name!r}: 1}}."
            )
        weights[key] = float(weight)
    if not all_zero and not any(weights.values()):
        raise StrepError(
            f"All weights are zero, so nothing can be ranked. Set one above 0: weights={example}."
        )
    return FrozenDict(weights)


def _not_a_property(
    evaluations: Evaluations, kind: str, name: Hashable, also: Iterable[Hashable] = ()
) -> StrepError:
    schema = evaluations.table.schema
    mend = ""
    if name in schema.ignored:
        mend = (
            f"That column is not scored ({schema.ignored[name]}); "
            f"to score it, pass better={{{name!r}: 'lower'}} or 'higher'."
        )
    return unknown(kind, name, [*also, *schema.properties], mend)


def check_boundaries(evaluations: Evaluations, given: object) -> Boundaries:
    if given is None or isinstance(given, str):
        return choose("boundaries", given or "comparison", ("comparison", "database"))
    if not isinstance(given, Mapping):
        return _cuts("boundaries", given)
    properties = evaluations.table.schema.properties
    for name in given:
        if name not in properties and name not in score_keys(evaluations):
            raise _not_a_property(evaluations, "boundary", name, score_keys(evaluations))
    return FrozenDict({name: _cuts(f"boundaries[{name!r}]", given[name]) for name in given})


def _cuts(option: str, given: object) -> Cuts:
    cuts = list(given) if isinstance(given, Iterable) else []
    if len(cuts) != 4 or not all(is_number(cut) and 0 <= cut <= 1 for cut in cuts):
        raise StrepError(
            f"{option} is {given!r}. Fixed boundaries are four indices between 0 and 1, the least "
            "that earn A, B, C and D, as in (0.8, 0.6, 0.4, 0.2)."
        )
    return tuple(sorted(map(float, cuts), reverse=True))


def check_limits(evaluations: Evaluations, given: object) -> Limits:
    limits = {}
    asked = {} if given is None else _mapping("limits", given, "{'latency_ms': (None, 20)}")
    for name, ends in asked.items():
        if name not in evaluations.table.schema.properties:
            raise _not_a_property(evaluations, "limit", name)
        if (checked := check_range("limit", name, ends)) != (None, None):
            limits[name] = checked
    return FrozenDict(limits)


def check_baseline(evaluations: Evaluations, given: object) -> str | None:
    if given is None:
        return None
    methods = evaluations.whole.keys["method"].used()
    if text_of(given) not in methods:
        raise unknown("baseline", given, methods)
    return text_of(given)


CHECKS: dict[str, Callable[[Evaluations, object], Any]] = {
    "weights": check_weights,
    "aggregate": lambda _, given: choose("aggregate", given or "mean", AGGREGATES),
    "boundaries": check_boundaries,
    "missing": lambda _, given: choose("missing", given or "zero", MISSING),
    "limits": check_limits,
    "baseline": check_baseline,
    "scale": lambda _, given: choose("scale", given or DEFAULT_SCALE, SCALES),
    "filters": check_filters,
}


def check_rules(evaluations: Evaluations, options: Mapping[str, object]) -> Rules:
    """The rules that `options` state; an absent or None option has its default."""
    return Rules(**{name: check(evaluations, options.get(name)) for name, check in CHECKS.items()})
