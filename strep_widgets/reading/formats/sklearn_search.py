"""A scikit-learn search: grid, randomised or halving."""

import ast
import re
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from ...core.errors import NoResultsYet
from ...core.schema import QUALITY, Property, Schema
from ...core.table import About
from ..headers import read_header
from ..raw_table import RawTable
from .frames import as_frame
from .parameters import with_parameters

_SCORE = "mean_test_"
_SPLIT = re.compile(r"split\d+_(test_.+)")


def is_search(data: Any) -> bool:
    return any(kind.__name__ == "BaseSearchCV" for kind in type(data).__mro__)


def read_search(search: Any) -> RawTable:
    """`cv_results_`, in which higher is better for every scorer, and the name of a single one."""
    if not hasattr(search, "cv_results_"):
        raise NoResultsYet(f"The {type(search).__name__} is not fitted yet. Call its fit().")
    results, scorer = search.cv_results_, _scorer(search)
    properties: dict[Hashable, Property] = {
        name: _property(name, scorer if name == f"{_SCORE}score" else "")
        for name in results
        if name.startswith(_SCORE)
    }
    reasons = dict.fromkeys(properties, "a scorer of the search")
    negated = [str(name).removeprefix("mean") for name in properties if _is_negated(name, results)]
    costs = {
        name: -np.asarray(values)
        for name, values in results.items()
        if name.startswith(("mean", "split")) and name.endswith(tuple(negated))
    }
    table = RawTable(
        frame=as_frame({**results, **costs}),
        schema=Schema(properties=properties, reasons=reasons),
        about=About(test_ratio=_test_ratio(search.cv, search.n_splits_)),
    )
    return with_candidates(table)


def with_candidates(table: RawTable) -> RawTable:
    """A table of `cv_results_` gets its folds, and each parameter as `params` has it."""
    frame, folds = table.frame, dict[Hashable, tuple[Hashable, ...]]()
    for name in frame.columns:
        if (split := _SPLIT.fullmatch(str(name))) and (mean := f"mean_{split[1]}") in frame:
            folds[mean] = (*folds.get(mean, ()), name)
    table = replace(table, about=replace(table.about, folds=folds)) if folds else table
    if "mean_fit_time" not in frame:
        return table
    if spread := [name for name in frame if str(name).startswith("params.")]:  # as from JSON
        rows = frame[spread].rename(columns=lambda name: name[7:]).to_dict("records")
        given: Any = [{k: v for k, v in row.items() if v == v} for row in rows]
        frame = frame.drop(columns=spread).assign(params=given)
    candidates = [*map(_as_written, frame.get("params", [None]))]
    if not all(isinstance(settings, Mapping) for settings in candidates):
        return table
    table = replace(table, frame=frame.assign(params=candidates))
    return with_parameters(table, "param_", candidates)


def _as_written(cell: Any) -> Any:
    """A CSV file has each candidate as Python text."""
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", cell))
    return cell


def _test_ratio(cv: Any, splits: int) -> float | None:
    """A search does not keep the size of its data, so only its splitter can tell."""
    kind = type(cv).__name__
    if isinstance(cv, list | tuple) or kind == "PredefinedSplit":
        pairs = cv.split() if kind == "PredefinedSplit" else cv
        return float(np.mean([_size(test) / _size(train) for train, test in pairs]))
    if kind.endswith("ShuffleSplit"):
        test, train = cv.test_size, cv.train_size
        if test is None and train is None:
            test = 0.2 if kind.startswith("Group") else 0.1
        test, train = test or 1 - train, train or 1 - test
        # A share beside a number of samples says nothing.
        return test / train if min(test, train) > 0 and (test < 1) == (train < 1) else None
    if cv is None or isinstance(cv, Integral) or re.search("KFold$|^LeaveOne", kind):
        return float(1 / (splits / getattr(cv, "n_repeats", 1) - 1))
    return None


def _size(rows: Any) -> int:
    return int(np.sum(rows)) if np.asarray(rows).dtype == bool else len(rows)


def _is_cost(column: Hashable) -> bool:
    return read_header(str(column)).meaning.group != QUALITY


def _is_negated(column: Hashable, results: Mapping[Any, Any]) -> bool:
    """A scorer of a cost returns its negative, so that higher is better."""
    lower = read_header(str(column)).meaning.better == "lower"
    return lower and _is_cost(column) and not (np.asarray(results[column]) > 0).any()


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
