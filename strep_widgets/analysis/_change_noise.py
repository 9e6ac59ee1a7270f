"""The runs behind two tables: how far chance moves a measurement at 95 %, and which runs failed."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints, combine
from ..core.evaluations import Column, Evaluations
from ..core.failures import failures_of, runs_behind
from ..core.keys import column_key, joined
from ..core.runs import by_fold, draw_columns, is_fold, test_ratio
from ..core.schema import QUALITY
from ._pair_tests import assumed_ratio

_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Side:
    """One property in one table, with an entry for each evaluation concerned."""

    values: Floats
    spread: Floats
    count: Floats
    runs: "pd.Series[float]"
    """By evaluation and fold or seed."""
    sound: Ints
    """How many runs report it."""

    def times(self, factor: "pd.Series[float]") -> "Side":
        runs = self.runs * factor.reindex(self.runs.index.get_level_values(0)).to_numpy()
        by_row = factor.to_numpy()
        return Side(self.values * by_row, self.spread * by_row, self.count, runs, self.sound)


class TableRuns:
    """A table's runs, failed ones too, by their evaluation's `numbers` and their fold or seed."""

    def __init__(self, evaluations: Evaluations, numbers: Ints) -> None:
        table, of_run = evaluations.table, evaluations.of_run.copy()
        self._evaluations, self._numbers, self._kept = evaluations, numbers, of_run >= 0
        self.about = table.about
        if len(failed := evaluations.failed_runs):
            same = combine(*(key.codes for key in table.keys.values()), *table.variants())
            of_run[failed] = pd.Series(of_run).groupby(same).transform("max").to_numpy()[failed]
        keys = {name: column_key(table.frame[name]) for name in draw_columns(table)}
        keys = {name: key for name, key in keys.items() if len(key.names) > 1}
        self.named = bool(keys)
        """Whether a run can be found again in another table."""
        self.folds = max(map(len, table.about.folds.values()), default=0) or next(
            (len(key.names) for name, key in keys.items() if is_fold(name)), 0
        )
        self.test_ratio = test_ratio(table, slice(None))
        draws = joined([*keys.values()]).spelled if keys else np.arange(len(of_run)).astype(str)
        self._index = pd.MultiIndex.from_arrays([np.where(of_run < 0, -1, numbers[of_run]), draws])
        self.tried = pd.Series(self._kept, self._index).groupby(level=[0, 1]).any()
        """For each evaluation and fold or seed, whether a run of it was kept."""
        self.attempts = self.tried.groupby(level=0).size().drop(-1, errors="ignore")
        """For each evaluation, how many runs it had, failed ones too."""
        self.lost = (~self.tried).groupby(level=0).sum()
        if table.about.run_counts:  # its rows are means already
            counts = {"sound": runs_behind(evaluations), "lost": failures_of(evaluations).lost_runs}
            stated = pd.DataFrame(counts, numbers)[numbers >= 0]
            self.attempts, self.lost = stated["sound"] + stated["lost"], stated["lost"]

    def _sound(self, name: Hashable, runs: "pd.Series[float]", rows: Ints) -> Ints:
        found, evaluations = _by_row(runs.groupby(level=0).size(), rows), self._evaluations
        if not self.about.run_counts:
            return found
        kept = self.attempts - self.lost
        if column := self.about.gap_counts.get(name):
            gaps = evaluations.table.frame[column].to_numpy()[evaluations.first_run]
            kept -= gaps[self._numbers >= 0]
        return np.where(found > 0, _by_row(kept, rows), 0)

    def rows_with(self, column: Column | None) -> Ints:
        own = self._numbers[column.rows if column else slice(0)]
        return own[own >= 0]

    def side(self, column: Column | None, rows: Ints) -> Side:
        found = np.full((3, len(rows)), np.nan)
        if column is None:
            none = self.tried.iloc[:0].astype(float)
            return Side(found[0], found[1], found[2], none, np.zeros_like(rows))
        own, cells = self._numbers[column.rows], column.cells
        places = np.searchsorted(rows, own[own >= 0])
        for line, figures in zip(found, (cells.values, cells.spread, cells.count), strict=True):
            line[places] = np.nan if figures is None else figures[own >= 0]
        runs = self._runs(column.name)
        sound = self._sound(column.name, runs, rows)
        if column.group != QUALITY and column.described.icon in ("time", "speed"):
            found[1, sound < 2] = np.nan  # a spread of single calls says nothing of the next median
        repeats = runs.groupby(level=0).agg(["std", "count"]).reindex(rows).to_numpy(float).T
        if column.name not in self.about.measured_once:
            found[1:] = np.where(repeats[1] > 1, repeats, found[1:])
        return Side(found[0], found[1], found[2], runs, sound)

    def _runs(self, name: Hashable) -> "pd.Series[float]":
        cells = pd.DataFrame(by_fold(self._evaluations, name), self._index)[self._kept]
        runs = cells[0]
        if name in self.about.folds:
            runs = pd.concat({str(k): cells[k].droplevel(1) for k in cells}).swaplevel()
        return runs.dropna().groupby(level=[0, 1]).mean()


def _by_row(counts: pd.Series, rows: Ints) -> Ints:
    return np.asarray(counts.reindex(rows, fill_value=0), np.intp)


def _quantile(freedom: Floats) -> Floats:
    from scipy.stats import t

    return np.asarray(t.ppf((1 + _CONFIDENCE) / 2, np.where(freedom >= 1, freedom, np.inf)))


def margin(was: Side, now: Side, rows: Ints, tables: tuple[TableRuns, TableRuns]) -> Floats:
    """The largest change that is noise; NaN where neither side has a spread.

    It must be noise by a test of both sides and by the earlier spread alone, or else one
    collapsed seed would widen the later spread and so excuse itself.
    """
    if np.isnan(was.spread).all() and np.isnan(now.spread).all():
        return np.full(len(rows), np.nan)
    both = _independent(was, now)
    if folds := min(table.folds for table in tables):
        shared = _shared(was, now, rows, tables[1].test_ratio or assumed_ratio(max(folds, 2)))
        both = np.where(np.isnan(shared), both, shared)
    shares = sum(1 / np.nan_to_num(side.count, nan=1) for side in (was, now))
    alone = _quantile(was.count - 1) * np.nan_to_num(was.spread) * np.sqrt(shares)
    return np.asarray(np.minimum(both, alone))


@np.errstate(all="ignore")
def _independent(was: Side, now: Side) -> Floats:
    """Welch's test. A ± figure with no count is the mean's own standard error.

    A single run is held to vary as the other side's repeats do.
    """
    lone = np.isnan(was.spread), np.isnan(now.spread)
    own = [side.spread**2 / np.nan_to_num(side.count, nan=1) for side in (was, now)]
    total = np.where(lone[0], now.spread**2, own[0]) + np.where(lone[1], was.spread**2, own[1])
    doubt = sum(np.nan_to_num(v**2 / (s.count - 1)) for v, s in zip(own, (was, now), strict=True))
    freedom = np.select(lone, [now.count - 1, was.count - 1], total**2 / doubt)
    return np.asarray(_quantile(freedom) * np.sqrt(total))


def _shared(was: Side, now: Side, rows: Ints, ratio: float) -> Floats:
    """Nadeau and Bengio's corrected test; NaN for the rows whose folds are not the same."""
    differences = (now.runs - was.runs).groupby(level=0)
    paired = differences.count()
    whole = paired.where((paired == differences.size()) & (paired > 1))
    count, variance = (own.reindex(rows).to_numpy(float) for own in (whole, differences.var()))
    error = np.sqrt((1 / count + ratio) * variance)
    return np.asarray(_quantile(np.asarray(count - 1, float)) * error)


def newly_failed(was: Side, now: Side, rows: Ints, tables: tuple[TableRuns, TableRuns]) -> Ints:
    """For each row, how many later runs lack the property, if some did not earlier; else 0."""
    sound = was.sound, now.sound
    gaps = [_by_row(own.attempts, rows) - n for own, n in zip(tables, sound, strict=True)]
    logged_once = (sound[0] == 1) & (sound[1] == 1) & (_by_row(tables[1].lost, rows) == 0)
    worse = (gaps[1] > gaps[0]) & (gaps[1] > 0) & ~logged_once
    if tables[0].named and tables[1].named:
        tried = tables[1].tried.index
        lost = tried[tried.isin(was.runs.index) & ~tried.isin(now.runs.index)]
        worse |= np.isin(rows, lost.get_level_values(0)) & ~logged_once
    return np.where(worse & (sound[0] > 0) & (sound[1] > 0), gaps[1], 0)
