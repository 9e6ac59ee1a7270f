"""A scikit-learn search: grid, randomised or halving."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from ...core.errors import NoResultsYet
from ...core.schema import QUALITY, Property, Schema
from ..headers.header import read_header
from ..raw_table import RawTable
from .frames import as_frame

_SCORE = "mean_test_"


def is_search(data: Any) -> bool:
    return any(kind.__name__ == "BaseSearchCV" for kind in type(data).__mro__)


def read_search(search: Any) -> RawTable:
    """`cv_results_`, in which higher is better for every scorer, and the name of a single one."""
    if not hasattr(search, "cv_results_"):
        raise NoResultsYet(f"The {type(search).__name__} is not fitted yet. Call its fit().")
    results = search.cv_results_
    settings = {
        name: _setting(name.removeprefix("param_"), results["params"])
        for name in results
        if name.startswith("param_")
    }
    scorer = _scorer(search)
    properties: dict[Hashable, Property] = {
        name: _property(name, scorer if name == f"{_SCORE}score" else "")
        for name in results
        if name.startswith(_SCORE)
    }
    reasons = dict.fromkeys(properties, "a scorer of the search")
    negated = [str(name).removeprefix("mean") for name in properties if _is_negated(name, results)]
    sizes = {
        name: -np.asarray(values)
        for name, values in results.items()
        if name.startswith(("mean", "split")) and name.endswith(tuple(negated))
    }
    frame = as_frame({**results, **settings, **sizes})
    return RawTable(frame=frame, schema=Schema(properties=properties, reasons=reasons))


def _is_cost(column: Hashable) -> bool:
    measure = read_header(str(column)).meaning.measure
    return measure is not None and measure.group != QUALITY


def _is_negated(column: Hashable, results: Mapping[Any, Any]) -> bool:
    """A scorer of a cost returns its negative, so that higher is better."""
    lower = read_header(str(column)).meaning.better == "lower"
    return lower and _is_cost(column) and not (np.asarray(results[column]) > 0).any()


def _setting(name: str, candidates: list[Mapping[str, Any]]) -> list[Any]:
    """Empty where a candidate's grid has no such parameter."""
    return [_plain(settings[name]) if name in settings else None for settings in candidates]


def _plain(value: Any) -> Any:
    """A pipeline's step is an estimator, and `max_depth=None` is a choice like any other."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | int | float):
        return value
    return getattr(value, "__name__", None) or " ".join(repr(value).split())


def _scorer(search: Any) -> str:
    """Its name where the search has one; a model's own `score` may be anything."""
    if isinstance(search.scoring, str):
        return search.scoring
    if search.scoring is not None:
        return ""
    from sklearn.base import ClassifierMixin, RegressorMixin
    from sklearn.pipeline import Pipeline

    model = getattr(search, "best_estimator_", search.estimator)
    own = getattr(type(model[-1] if isinstance(model, Pipeline) else model), "score", None)
    return {ClassifierMixin.score: "accuracy", RegressorMixin.score: "r2"}.get(own, "")


def _property(column: str, scorer: str) -> Property:
    """An error under its own name is negated, which its values show."""
    if _is_cost(column):
        return Property()
    is_error = read_header(column).meaning.better == "lower"
    header = read_header(scorer)
    measure = header.meaning.measure if scorer else None
    return Property(
        group=QUALITY,
        better=None if is_error else "higher",
        label=header.label if scorer else None,
        description=measure.description if measure and not scorer.startswith("neg_") else None,
        unit="fraction" if measure and measure.share else None,
    )
