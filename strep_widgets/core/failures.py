"""What failed runs mean for their methods: a mean of fewer repeats, or no evaluation at all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .arrays import Ints, combine
from .errors import counted
from .evaluations import Evaluations
from .notices import Notice


@dataclass(frozen=True)
class Failures:
    lost_runs: Ints
    """For each evaluation, how many of its runs failed."""
    method: Ints
    comparison: Ints
    """Pairs of a method that is scored somewhere, and a comparison in which all its runs failed."""


def failures_of(evaluations: Evaluations) -> Failures:
    runs, keys = evaluations.failed_runs, evaluations.table.keys
    lost = np.zeros(len(evaluations), dtype=np.intp)
    if not len(runs):
        return Failures(lost, runs, runs)
    setting = combine(*(keys[role].codes for role in ("dataset", "task", "environment")))
    of_setting = np.full(setting.max() + 1, -1)
    of_setting[setting[evaluations.first_run]] = evaluations.comparison
    scored = evaluations.keys["method"]
    method = scored.names.get_indexer(keys["method"].at(runs))
    comparison = of_setting[setting[runs]]
    known = np.isin(method, scored.codes) & (comparison >= 0)
    count = len(scored.names)
    pairs, times = np.unique(comparison[known] * count + method[known], return_counts=True)
    row = pd.Index(evaluations.comparison * count + scored.codes).get_indexer(pd.Index(pairs))
    lost[row[row >= 0]] = times[row >= 0]
    return Failures(lost, pairs[row < 0] % count, pairs[row < 0] // count)


def runs_behind(evaluations: Evaluations) -> Ints:
    """For each evaluation, how many runs were averaged into it."""
    return np.bincount(evaluations.of_run[evaluations.of_run >= 0])


def about_failures(evaluations: Evaluations) -> Iterator[Notice]:
    lost = failures_of(evaluations).lost_runs
    rows = np.flatnonzero(lost)
    if len(rows):
        kept = runs_behind(evaluations)
        row = int(rows[np.argmin(kept[rows] / lost[rows])])
        method, dataset = (evaluations.keys[role].name(row) for role in ("method", "dataset"))
        where = f" on {dataset!r}" if evaluations.table.schema.dataset else ""
        message = (
            f"Failed runs leave {counted(len(rows), 'evaluation')} with fewer repeats, which may "
            f"flatter a method: {method!r}{where} rests on {kept[row]:,} of "
            f"{kept[row] + lost[row]:,} runs."
        )
        yield Notice("fewer_repeats", message, rows=tuple(evaluations.labels[rows]), warns=True)
