"""How far a measurement may move between two tables by chance alone, at 95 %."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints
from ..core.cleaning import without_placeholders
from ..core.evaluations import Evaluations
from ..core.keys import column_key
from ..core.runs import is_fold

_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Side:
    """One property in one table, with an entry for each evaluation concerned."""

    values: Floats
    spread: Floats
    count: Floats


class Folds:
    """A table's measurements by evaluation and cross-validation fold, if it names folds."""

    def __init__(self, evaluations: Evaluations, numbers: Ints) -> None:
        table = evaluations.table
        column = next(filter(is_fold, table.repeat_columns), None)
        self._cells = {}
        if column is not None:
            rows = np.where(evaluations.of_run >= 0, numbers[evaluations.of_run], -1)
            self._runs = pd.MultiIndex.from_arrays([rows, column_key(table.frame[column]).spelled])
            self._cells = dict(without_placeholders(table, pd.RangeIndex(len(rows)))[0])

    def of(self, name: Hashable) -> "pd.Series[float] | None":
        if (cells := self._cells.get(name)) is None:
            return None
        return pd.Series(cells.values, self._runs[cells.rows]).groupby(level=[0, 1]).mean()


def _quantile(freedom: Floats) -> Floats:
    from scipy.stats import t

    return np.asarray(t.ppf((1 + _CONFIDENCE) / 2, freedom))


def independent_margin(was: Side, now: Side) -> Floats:
    """Welch's test; NaN where neither side has a spread.

    A ± figure with no count is the mean's own standard error. A single run is held to vary as the
    other side's repeats do.
    """
    lone = np.isnan(was.spread), np.isnan(now.spread)
    if (lone[0] & lone[1]).all():
        return np.full(len(was.values), np.nan)
    with np.errstate(all="ignore"):
        own = [side.spread**2 / np.nan_to_num(side.count, nan=1) for side in (was, now)]
        total = np.where(lone[0], now.spread**2, own[0]) + np.where(lone[1], was.spread**2, own[1])
        doubt = sum(
            np.nan_to_num(v**2 / (s.count - 1)) for v, s in zip(own, (was, now), strict=True)
        )
        freedom = np.select(lone, [now.count - 1, was.count - 1], total**2 / doubt)
    return np.asarray(_quantile(np.where(freedom >= 1, freedom, np.inf)) * np.sqrt(total))


def shared_margin(was: "pd.Series[float]", now: "pd.Series[float]", rows: Ints) -> Floats:
    """Nadeau and Bengio's corrected test; NaN for the rows whose folds are not the same."""
    differences = (now - was).groupby(level=0)
    paired = differences.count()
    count = (
        paired.where((paired == differences.size()) & (paired > 1)).reindex(rows).to_numpy(float)
    )
    variance = differences.var().reindex(rows).to_numpy(float)
    freedom = np.asarray(count - 1, dtype=float)
    return np.asarray(_quantile(freedom) * np.sqrt((1 / count + 1 / freedom) * variance))
