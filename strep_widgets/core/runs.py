"""The single runs behind averaged evaluations, and the folds or seeds that methods share.

Scoring keeps only means and spreads, so the runs are looked up again when an analysis asks.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .arrays import Floats, Ints, combine, first_rows
from .blocks import Block
from .evaluations import Evaluations
from .keys import UNKNOWN, column_key
from .outcome import Outcome
from .table import Table

_FOLD = re.compile(r"fold|split|(?<![a-z])cv(?![a-z])", re.IGNORECASE)
_SEED = re.compile(r"seed|random.?state", re.IGNORECASE)
_ROUND = re.compile(r"rep(eat|etit|lic|$)|round|iter", re.IGNORECASE)
_AGAIN = re.compile(r"attempt|rerun|retry", re.IGNORECASE)
_MUCH_MORE = 1.25


def is_fold(name: Hashable) -> bool:
    """Whether a repeat column numbers the folds of a cross-validation, not seeds or runs."""
    return bool(_FOLD.search(str(name)))


@dataclass(frozen=True)
class Runs:
    """The runs of one comparison, sorted by their evaluation."""

    row: Ints
    """Each run's row in the block. Every row has at least one."""
    draw: Ints
    """Runs of different methods have the same number where they share a fold or seed."""
    fold: Ints | None
    """Each run's cross-validation fold, if the table names one."""
    values: Floats
    """A row per run and a column per property; NaN is "not reported"."""
    test_ratio: float | None = None
    """A fold's test size over its training size, where the source knows its splits."""

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.row, prepend=-1))

    @cached_property
    def counts(self) -> Ints:
        """For each row and property, how many runs report it."""
        return np.add.reduceat(~np.isnan(self.values), self.starts, dtype=np.intp)


class RunFinder:
    """Looks up the runs of an outcome's comparisons, doing what they have in common once."""

    def __init__(self, outcome: Outcome) -> None:
        self._whole, self._table = outcome.whole, outcome.whole.table
        self._of_run, self._columns = outcome.evaluations.of_run, dict[Hashable, Floats]()
        self._counts = np.bincount(self._of_run + 1)[1:]
        # A search has a row per candidate, with its folds side by side.
        self._folds_a_row = max(map(len, self._table.about.folds.values()), default=1)
        self.anything_repeated = bool(self._counts.sum() * self._folds_a_row > len(self._counts))

    def count(self, block: Block) -> int:
        """At most how many runs the block has; 0 where nothing in it was repeated."""
        total = int(self._counts[block.rows].sum()) * self._folds_a_row
        return total if total > len(block.rows) else 0

    def of(self, block: Block) -> Runs | None:
        """None where nothing in the block was repeated. A fold or seed run twice counts once."""
        if not self.count(block):
            return None
        order, starts = self._by_evaluation
        counts, width = self._counts[block.rows], self._folds_a_row
        row = np.repeat(np.arange(len(counts)), counts)
        shift = starts[block.rows] - (np.cumsum(counts) - counts)
        runs = order[np.arange(len(row)) + shift[row]]
        values = np.stack([self._cells(c.name, runs, row).ravel() for c in block.columns], axis=1)
        runs, row = np.repeat(runs, width), np.repeat(row, width)
        within = [np.arange(len(row)) % width] if width > 1 else []
        same = combine(row, self._identities[runs], *within)
        first = first_rows(same)
        if len(first) == len(counts):
            return None
        if len(first) < len(same):
            values = pd.DataFrame(values).groupby(same).mean().to_numpy(copy=True)
        shared = {name: codes[runs][first] for name, codes in self._shared.items()}
        within = [folds[first] for folds in within]
        folds = [*within, *(codes for name, codes in shared.items() if is_fold(name))]
        draw = _draws(row[first], [*within, *shared.values()])
        ratio = test_ratio(self._table, runs)
        return Runs(row[first], draw, folds[0] if folds else None, values, ratio)

    @cached_property
    def _by_evaluation(self) -> tuple[Ints, Ints]:
        order = np.argsort(self._of_run, kind="stable")
        return order, len(order) - np.cumsum(self._counts[::-1])[::-1]

    @cached_property
    def _shared(self) -> dict[Hashable, Ints]:
        return _shared_columns(self._whole)

    @cached_property
    def _identities(self) -> Ints:
        """A number per row of the table, equal where two runs are the same fold or seed."""
        frame = self._table.frame
        keys = [column_key(frame[name]) for name in draw_columns(self._table, self._shared)]
        own = np.arange(1, len(frame) + 1)
        for key in keys:
            own[(key.names != UNKNOWN)[key.codes]] = 0
        return combine(own, *(key.codes for key in keys))

    def _cells(self, name: Hashable, runs: Ints, row: Ints) -> Floats:
        """A row per run, and a column for each fold that stands beside it."""
        if name not in self._columns:
            self._columns[name] = by_fold(self._whole, name)
        found = np.full((len(runs), self._folds_a_row), np.nan)
        found[:, : self._columns[name].shape[1]] = self._columns[name][runs]
        if name in self._table.about.measured_once:
            found[:, 0] = pd.Series(found[:, 0]).groupby(row).transform("mean")
            found[np.diff(row, prepend=-1) == 0] = np.nan
        return found


def by_fold(evaluations: Evaluations, name: Hashable) -> Floats:
    """A property by row of the table: in one column, or in one for each fold of a search."""
    table = evaluations.table
    if columns := table.about.folds.get(name):
        folds = table.frame[list(columns)].apply(pd.to_numeric, errors="coerce")
        return np.asarray(folds.to_numpy(float, na_value=np.nan))
    return evaluations.reported[name].by_row(len(table.frame))[:, None]


def test_ratio(table: Table, rows: Ints | slice) -> float | None:
    stated = table.about.test_ratio
    if not isinstance(stated, str):
        return stated
    ratios = pd.to_numeric(table.frame[stated].iloc[rows], errors="coerce")
    return float(ratios.mean()) if ratios.notna().all() else None


def draw_columns(table: Table, shared: Iterable[Hashable] = ()) -> list[Hashable]:
    """The repeat columns that make a run new evidence; its time, id or attempt do not."""
    folds = [name for name in table.repeat_columns if is_fold(name)]
    seeds = [name for name in table.repeat_columns if _SEED.search(str(name))]
    if any(len(column_key(table.frame[name]).names) > 1 for name in seeds):
        return folds + seeds
    rounds = [name for name in table.repeat_columns if _ROUND.search(str(name))]
    others = [name for name in shared if not (folds + seeds and _AGAIN.search(str(name)))]
    return list(dict.fromkeys(folds + seeds + rounds + others))


def _shared_columns(evaluations: Evaluations) -> dict[Hashable, Ints]:
    """The repeat columns that tell a method's runs apart and whose values recur across methods.

    A timestamp, or a seed that is new in every run, pairs nothing and would undo the folds.
    """
    table, of_run = evaluations.table, evaluations.of_run
    runs = np.flatnonzero((of_run >= 0) & (np.bincount(of_run + 1)[of_run + 1] > 1))
    own = of_run[runs]
    rivals = evaluations.sizes[evaluations.comparison[own]] > 1
    told, shared = combine(own), {}
    for name in sorted(table.repeat_columns, key=lambda name: not is_fold(name)):
        if _distinct(told) * _MUCH_MORE > len(runs):
            break
        codes = column_key(table.frame[name]).codes
        finer = combine(told, codes[runs])
        within, across = (
            _distinct(combine(group[rivals], codes[runs[rivals]]))
            for group in (own, evaluations.comparison[own])
        )
        if _distinct(finer) >= _MUCH_MORE * _distinct(told) and within >= _MUCH_MORE * across:
            told, shared[name] = finer, codes
    return {name: codes for name, codes in shared.items() if name in draw_columns(table, shared)}


def _distinct(numbered: Ints) -> int:
    return int(numbered.max(initial=-1)) + 1


def _draws(row: Ints, shared: list[Ints]) -> Ints:
    if not shared:
        return np.arange(len(row))
    key = combine(*shared)
    same = combine(row, key)
    if _distinct(same) == len(row):
        return key
    return combine(key, np.asarray(pd.Series(same).groupby(same).cumcount()))
