"""The single runs behind averaged evaluations, and the folds or seeds that methods share.

Scoring keeps only means and spreads, so the runs are looked up again when an analysis asks.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from .arrays import Floats, Ints, combine, spread_out
from .blocks import Block
from .cleaning import without_placeholders
from .evaluations import Evaluations
from .keys import column_key
from .outcome import Outcome
from .table import Measured

_FOLD = re.compile(r"fold|split|(?<![a-z])cv(?![a-z])", re.IGNORECASE)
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

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.row, prepend=-1))

    @cached_property
    def counts(self) -> Ints:
        """For each row and property, how many runs report it."""
        return np.add.reduceat(~np.isnan(self.values), self.starts, dtype=np.intp)

    def residuals(self, means: Floats) -> Floats:
        """How far each run lies from its evaluation's mean; 0 where it reports nothing."""
        return np.nan_to_num(self.values - means[self.row], posinf=0, neginf=0)


class RunFinder:
    """Looks up the runs of an outcome's comparisons, doing what they have in common once."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._table = outcome.evaluations.table
        self._columns: dict[Hashable, Floats] = {}

    def count(self, block: Block) -> int:
        """How many runs the block has; 0 where nothing in it was repeated."""
        if not self.anything_repeated:
            return 0
        total = int(self._counts[block.rows].sum())
        return total if total > len(block.rows) else 0

    def of(self, block: Block) -> Runs | None:
        """None where nothing in the block was repeated."""
        if not self.count(block):
            return None
        order, starts = self._by_evaluation
        counts = self._counts[block.rows]
        row = np.repeat(np.arange(len(counts)), counts)
        shift = starts[block.rows] - (np.cumsum(counts) - counts)
        runs = order[np.arange(len(row)) + shift[row]]
        shared = self._shared
        fold = next((codes for name, codes in shared.items() if is_fold(name)), None)
        return Runs(
            row=row,
            draw=_draws(row, [codes[runs] for codes in shared.values()]),
            fold=None if fold is None else fold[runs],
            values=np.stack([self._column(column.name)[runs] for column in block.columns], axis=1),
        )

    @cached_property
    def anything_repeated(self) -> bool:
        return bool(np.count_nonzero(self._outcome.evaluations.of_run >= 0) > len(self._counts))

    @cached_property
    def _counts(self) -> Ints:
        return np.bincount(self._outcome.evaluations.of_run + 1)[1:]

    @cached_property
    def _by_evaluation(self) -> tuple[Ints, Ints]:
        order = np.argsort(self._outcome.evaluations.of_run, kind="stable")
        return order, len(order) - np.cumsum(self._counts[::-1])[::-1]

    @cached_property
    def _shared(self) -> dict[Hashable, Ints]:
        return _shared_columns(self._outcome.whole)

    def _column(self, name: Hashable) -> Floats:
        if name not in self._columns:
            cells = self._measured[name]
            self._columns[name] = spread_out(cells.rows, cells.values, len(self._table.frame))
        return self._columns[name]

    @cached_property
    def _measured(self) -> Measured:
        return without_placeholders(self._table, pd.RangeIndex(len(self._table.frame)))[0]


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
    return shared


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
