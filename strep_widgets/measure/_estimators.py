"""`estimators`: cross-validating scikit-learn's estimators, and measuring what they cost."""

from collections.abc import Mapping
from typing import Any

from ..core.errors import StrepError, shorten
from ..core.notices import warn
from ..files import PathLike
from ._runs import Runs, about_failures
from ._values import reason_of


def estimators(
    estimators: Any,
    X: Any,
    y: Any = None,
    *,
    cv: Any = 5,
    scoring: Any = None,
    dataset: str | None = None,
    path: PathLike | None = None,
    energy: bool = False,
) -> Runs:
    """Fit a copy of every estimator on the same folds, and record its quality and its costs.

    Args:
        estimators: By name, or a list: anything with `fit` and `predict`. None of them is fitted.
            One that raises is a failed run, and the others go on.
        X, y: The data, as scikit-learn takes it. For several datasets, `X` is
            `{name: (X, y)}`, and `y` is left out.
        cv: As in scikit-learn: a number of folds, a splitter, or pairs of row positions.
        scoring: A scorer or its name, or a list or mapping of them. The default is accuracy for
            classification, and R² for regression.
        dataset: The data's name, for a file that holds several datasets.
        path, energy: As for `Runs`.

    Returns:
        `Runs` with the quality, the phases `fit` and `predict`, and `model_size` in bytes.
    """
    try:
        from ._trial import Trial
    except ImportError as error:
        raise StrepError(
            "measure.estimators needs scikit-learn. Install it with: pip install scikit-learn"
        ) from error
    from tqdm.auto import tqdm

    named = _named(estimators)
    trials = {}
    for title, data in _datasets(X, y, dataset).items():
        try:
            trials[title] = Trial.of(list(named.values()), *data, cv, scoring)
        except StrepError as error:
            raise error if title is None else StrepError(f"On {title!r}: {error}") from None
    runs, failures = Runs(path, energy=energy), dict[str, str]()
    # Folds are the outer loop, so that a machine that slows down slows all estimators alike.
    steps = [
        (t, fold, name) for t in trials for fold in range(len(trials[t].folds)) for name in named
    ]
    with tqdm(steps, "Measuring", unit="fit") as progress:
        for title, fold, name in progress:
            progress.set_postfix_str(shorten(name, 30))
            if fold == 0:
                trials[title].warm_up(named[name])
            where = {} if title is None else {"dataset": title}
            try:
                with runs.record(name, **where, fold=fold) as run:
                    trials[title].measure(run, named[name], fold)
            except StrepError:
                raise
            except Exception as error:  # noqa: BLE001 (the estimator's own code may raise anything)
                failures.setdefault(name, reason_of(error))
    warn(about_failures(failures))
    return runs


def _datasets(X: Any, y: Any, name: str | None) -> dict[str | None, tuple[Any, Any]]:
    if y is not None or not isinstance(X, Mapping):
        return {name: (X, y)}
    paired = all(isinstance(data, tuple | list) and len(data) == 2 for data in X.values())
    if not X or not paired or name is not None:
        raise StrepError(
            "Several datasets are pairs by name, without dataset=. "
            "Write measure.estimators(estimators, {'wine': (X, y), 'digits': (X, y)})."
        )
    return {str(title): (data[0], data[1]) for title, data in X.items()}


def _named(given: Any) -> dict[str, Any]:
    mend = "Write {'forest': RandomForestClassifier()}, say."
    if isinstance(given, Mapping):
        named = {str(name): estimator for name, estimator in given.items()}
    else:
        listed = given if isinstance(given, list | tuple) else [given]
        named = dict(one if isinstance(one, tuple) else (_name(one), one) for one in listed)
        if len(named) < len(listed):
            raise StrepError(f"Some of the estimators have the same name. Name each. {mend}")
    if not named:
        raise StrepError(f"There is no estimator to measure. {mend}")
    for name, estimator in named.items():
        if isinstance(estimator, type) or not hasattr(estimator, "fit"):
            raise StrepError(f"{name!r} is {shorten(repr(estimator))}, not an estimator. {mend}")
    return named


def _name(estimator: Any) -> str:
    steps = getattr(estimator, "steps", None)
    return _name(steps[-1][1]) if steps else type(estimator).__name__
