"""What shows that the rows of a run follow each other, rather than repeat each other."""

import math
from enum import Enum, auto

import numpy as np

from ...core.arrays import Floats, Ints, combine, first_rows, largest, smallest
from ...core.schema import QUALITY
from ..infer.column_kinds import Kinds
from ..infer.columns import Column
from ..infer.kind_words import words
from ..infer.moments import moments_of
from ..infer.reasons import Kind

_NO_CHANCE = math.log(1000)


class Rows(Enum):
    """What the rows of one run are."""

    HISTORY = auto()
    REPEATS = auto()
    UNRELATED = auto()


def rows_along(clock: Column, runs: Ints, kinds: Kinds, has_id: bool) -> Rows:
    """With `has_id`, a column of run ids vouches that `runs` are runs."""
    lengths = np.bincount(runs[first_rows(combine(runs, clock.codes))])
    if lengths.max() < 2 or ((lengths > 1).mean() < 0.5 and not has_id):
        return Rows.UNRELATED
    moments = moments_of(clock)
    if np.isnan(moments).mean() > 0.5:
        return Rows.UNRELATED
    costs = [c for c, kind in kinds.items() if kind is Kind.MEASURE and _is_cost(c)]
    totals = any(_rises(cost, runs, moments) for cost in costs if cost is not clock)
    if kinds[clock] is not Kind.PROGRESS:
        follows = _times_follow(clock, runs, lengths, has_id, totals)
        return Rows.HISTORY if follows else Rows.UNRELATED
    if not (has_id or _start_together(moments, runs, lengths)):
        return Rows.UNRELATED
    # A benchmark's iterations only measure the same cost again.
    return (
        Rows.HISTORY if totals or any(map(_may_be_quality, kinds, kinds.values())) else Rows.REPEATS
    )


def _start_together(moments: Floats, runs: Ints, lengths: Ints) -> bool:
    """Logs begin at the same step, unlike the epochs at which the trials of a sweep stopped."""
    starts = smallest(np.nan_to_num(moments, nan=np.inf), runs, len(lengths))[lengths > 1]
    together = np.unique(starts, return_counts=True)[1].max() >= 2 / 3 * len(starts)
    return bool(together and (lengths.max() > 2 or starts.max() <= 1))


def _times_follow(clock: Column, runs: Ints, lengths: Ints, has_id: bool, totals: bool) -> bool:
    if clock.header.kind != "measure":
        # A cost may also rise with the date by chance, unless the rows are known to be one run's.
        chance = sum(math.lgamma(length + 1) for length in lengths.tolist())
        return totals and (has_id or chance > _NO_CHANCE)
    # Repeats take about equally long, whereas a running time multiplies.
    times, several = np.nan_to_num(moments_of(clock)), lengths > 1
    grows = largest(times, runs, len(lengths)) >= 1.9 * smallest(times, runs, len(lengths))
    says_so = bool({*clock.header.keys} & words("cumulative"))
    signs = has_id + says_so + totals + (lengths.min() > 2)
    return bool(grows[several].all() and signs >= 2) or (has_id and says_so)


def _is_cost(column: Column) -> bool:
    measure = column.header.meaning.measure
    return measure is not None and measure.group != QUALITY and measure.better == "lower"


def _may_be_quality(column: Column, kind: Kind) -> bool:
    measure = column.header.meaning.measure
    return kind in (Kind.MEASURE, Kind.UNKNOWN) and (measure is None or measure.group == QUALITY)


def _rises(column: Column, runs: Ints, moments: Floats) -> bool:
    order = np.lexsort((moments, runs))
    steps = np.diff(moments_of(column)[order])[np.diff(runs[order]) == 0]
    return bool((steps > 0).all())
