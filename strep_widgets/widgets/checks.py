"""The checks of the settings that `score` does not have. Given None, each returns its default."""

from collections.abc import Hashable, Iterable
from typing import Any

from ..core.errors import StrepError, choose, unknown
from ..core.evaluations import Evaluations
from ..core.filters import Filters, check_filters, kept_by
from ..core.keys import text_of
from ..core.rules import score_key, score_keys
from .setting import Check

RATING = "rating"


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


def axis(evaluations: Evaluations, given: Any) -> Hashable:
    valid = [*evaluations.by_name, *score_keys(evaluations), *attribute_names(evaluations)]
    return _among(evaluations, "axis", given, valid)


def axis_or_score(evaluations: Evaluations, given: Any) -> Hashable:
    return score_key(evaluations) if given is None else axis(evaluations, given)


def axes(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    return tuple(axis(evaluations, name) for name in several(given))


def axes_or_none(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...] | None:
    return None if given is None else axes(evaluations, given)


def attributes(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    valid = attribute_names(evaluations)
    return tuple(_among(evaluations, "attribute", name, valid) for name in several(given))


def color(evaluations: Evaluations, given: Any) -> Hashable:
    valid = [RATING, *attribute_names(evaluations)]
    return RATING if given is None else _among(evaluations, "value for color:", given, valid)


def filters(evaluations: Evaluations, given: Any) -> Filters:
    checked = check_filters(evaluations, given)
    kept_by(evaluations, checked)
    return checked


def highlight(evaluations: Evaluations, given: Any) -> tuple[str, ...]:
    methods = evaluations.keys["method"]
    names = tuple(dict.fromkeys(map(text_of, several(given))))
    for name in names:
        if name not in methods.names:
            raise unknown("method to highlight:", name, methods.used())
    return names


def badges(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...] | None:
    return tuple(evaluations.column(name).name for name in several(given)) or None


def issuer(_: Evaluations, given: Any) -> str | None:
    if given is not None and not isinstance(given, str):
        raise StrepError(f"issuer is text, not {given!r}. Write issuer='Our lab', say.")
    return given


def one_of(option: str, words: tuple[str, ...]) -> Check:
    return lambda _, given: choose(option, words[0] if given is None else given, words)


def like(default: Any) -> Check:
    """For what only the page understands."""
    return lambda _, given: given if isinstance(given, type(default)) else default
