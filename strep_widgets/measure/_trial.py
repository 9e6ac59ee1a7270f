"""Measuring estimators on the same data, folds and scorers. Importing it needs scikit-learn."""

import pickle
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    RegressorMixin,
    clone,
    is_classifier,
    is_regressor,
)
from sklearn.metrics import get_scorer, get_scorer_names
from sklearn.model_selection import check_cv
from sklearn.utils import _safe_indexing, indexable  # the first is public, despite its name
from sklearn.utils.multiclass import type_of_target

from ..core.arrays import Ints
from ..core.errors import StrepError, shorten, unknown
from ..reading.formats.runs import SCORER
from ..reading.formats.runs_file import Figure
from ._runs import Run
from ._values import parameters

Scorer = Callable[[Any, Any, Any], Any]
_WARM_UP_ROWS = 200


@dataclass(frozen=True)
class Trial:
    X: Any
    y: Any
    folds: Sequence[tuple[Ints, Ints]]
    scorers: Mapping[str, Scorer]
    classifying: bool

    @classmethod
    def of(cls, estimators: Sequence[Any], X: Any, y: Any, cv: Any, scoring: Any) -> "Trial":
        if y is None:
            raise StrepError("y is None. Give the targets, or several datasets as {name: (X, y)}.")
        try:
            X, y = indexable(X, y)
            classifying = _classifying(estimators, y)
            splits = check_cv(cv, y, classifier=classifying).split(X, y)
            folds = [(np.asarray(train), np.asarray(test)) for train, test in splits]
        except StrepError:
            raise
        except (ValueError, TypeError) as error:
            raise StrepError(
                f"X and y cannot be split with cv={shorten(repr(cv))}: {error} For a splitter "
                "that needs groups, pass cv=splitter.split(X, y, groups)."
            ) from error
        if not folds:
            raise StrepError("cv gives no fold. Pass a number such as 5, or a fresh splitter.")
        default = "accuracy" if classifying else "r2"
        return cls(X, y, folds, _scorers(default if scoring is None else scoring), classifying)

    def warm_up(self, estimator: Any) -> None:
        """An unmeasured fit pays for imports, thread pools and caches: on few rows, if they do."""
        train, test = self.folds[0]
        few = np.random.default_rng(0).permutation(train)[:_WARM_UP_ROWS]
        for rows in (few, train):
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                model = clone(estimator, safe=False)
                model.fit(*self.rows(model, rows, rows))
                model.predict(self.rows(model, test[:_WARM_UP_ROWS], rows)[0])
                return

    def measure(self, run: Run, estimator: Any, fold: int) -> None:
        shape = "×".join(map(str, getattr(self.X, "shape", ())))
        run._details = parameters(estimator) | {"data": shape}
        trained, tested = (sum(map(len, rows)) for rows in zip(*self.folds, strict=True))
        run._test_ratio = tested / trained
        model = clone(estimator, safe=False)
        train, test = (self.rows(model, rows, self.folds[fold][0]) for rows in self.folds[fold])
        with run.phase("fit"):
            model.fit(*train)
        with run.phase("predict"):
            model.predict(test[0])
        for name, value in self.quality(model, *test).items():
            run._state(name, Figure(value if np.isfinite(value) else None, SCORER, "measured"))
        run._state("model_size", _size(model))

    def rows(self, estimator: Any, positions: Ints, train: Ints) -> tuple[Any, Any]:
        """Copies, since an estimator may change its input. A precomputed kernel or table of
        distances keeps only the training rows' columns."""
        X = _safe_indexing(self.X, positions)
        with suppress(AttributeError):  # it has no tags
            if estimator.__sklearn_tags__().input_tags.pairwise:
                X = _safe_indexing(X, train, axis=1)
        return X, _safe_indexing(self.y, positions)

    def quality(self, model: Any, X: Any, y: Any) -> dict[str, float]:
        if not isinstance(model, BaseEstimator):
            model = (_Classifier if self.classifying else _Regressor)(model, np.unique(self.y))
        found: dict[str, Any] = {}
        for name, scorer in self.scorers.items():
            value = scorer(model, X, y)
            found |= value if isinstance(value, Mapping) else {name: value}
        return {str(name): float(value) for name, value in found.items()}


def _size(model: Any) -> Figure:
    try:
        return Figure(len(pickle.dumps(model, pickle.HIGHEST_PROTOCOL)), "B", "measured")
    except (pickle.PicklingError, TypeError, AttributeError):
        return Figure(None, "B", "measured", lacking="the model cannot be pickled")


class _StandIn:
    """Gives a plain object with `fit` and `predict` what scorers ask of an estimator."""

    def __init__(self, model: Any, labels: Any) -> None:
        self.model, self.labels = model, labels

    def __getattr__(self, name: str) -> Any:
        if name == "classes_":
            return getattr(self.model, name, self.labels)
        return getattr(self.model, name)


class _Classifier(_StandIn, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    pass


class _Regressor(_StandIn, RegressorMixin, BaseEstimator):  # type: ignore[misc]
    pass


def _classifying(estimators: Sequence[Any], y: Any) -> bool:
    known = [estimator for estimator in estimators if isinstance(estimator, BaseEstimator)]
    classifiers, regressors = any(map(is_classifier, known)), any(map(is_regressor, known))
    if classifiers and regressors:
        raise StrepError(
            "The estimators mix classifiers and regressors, whose quality cannot be compared. "
            "Measure each kind in a call of its own."
        )
    return classifiers or not (regressors or type_of_target(y).startswith("continuous"))


def _scorers(scoring: Any) -> dict[str, Scorer]:
    if not isinstance(scoring, Mapping):
        listed = scoring if isinstance(scoring, list | tuple | set) else [scoring]
        scoring = {_name(one): one for one in listed}
        if len(scoring) < len(listed):
            raise StrepError("Some scorers have the same name. Write scoring={name: scorer}.")
    if not scoring:
        raise StrepError("scoring is empty. Name a scorer such as 'accuracy', or leave it out.")
    for scorer in scoring.values():
        if not callable(scorer) and scorer not in get_scorer_names():
            raise unknown("scorer", scorer, get_scorer_names())
    return {str(name): get_scorer(scorer) for name, scorer in scoring.items()}


def _name(scorer: Any) -> str:
    name = scorer if isinstance(scorer, str) else getattr(scorer, "__name__", "")
    return name if name.isidentifier() else "test_score"
