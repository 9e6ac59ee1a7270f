"""Tables with a row per step of each run, or per reading of its running totals."""

import math
from collections.abc import Hashable, Iterator, Sequence, Set
from dataclasses import replace

import numpy as np

from ...core.arrays import Floats, Ints, combine, first_rows, positions, smallest
from ...core.schema import QUALITY, ROLES, Schema
from ..infer.column_kinds import Kinds
from ..infer.columns import Column, Columns
from ..infer.groupings import count, count_with, grouped, is_unique, recurs, splits
from ..infer.kind_words import words
from ..infer.method_columns import can_name
from ..infer.moments import moments_of
from ..infer.options import Options
from ..infer.own_kind import kind_of
from ..infer.questions import Decision, Question
from ..infer.reasons import Kind
from . import logs
from .shape import Shape

_MEASURED = (Kind.MEASURE, Kind.UNKNOWN)
_MAY_TELL = (
    *(Kind.METHOD, Kind.DATASET, Kind.TASK, Kind.ENVIRONMENT, Kind.SETTING, Kind.TEXT),
    *(Kind.METRIC, Kind.ID, Kind.WHOLE, Kind.INCIDENTAL, Kind.NOTE),
)
_NO_CHANCE = math.log(1000)


def last_values(shape: Shape, options: Options, own: Schema | None) -> Shape:
    """A history of several runs becomes a row per run. One run's steps stay, to be compared."""
    columns = shape.columns
    if not (clocks := _possible_clocks(columns, options.left_out | _stated(options, own))):
        return shape
    kinds = {c: kind_of(c) for c in columns.values() if c.name not in options.left_out}
    measures = [column for column, kind in kinds.items() if kind in _MEASURED]
    named = _naming_runs(columns, kinds, options, own)
    if not measures or any(map(is_unique, named)):
        return shape
    named_runs = grouped(named, len(columns.frame))
    for clock in _clocks(clocks, kinds) if count(named_runs) * 1.5 <= len(named_runs) else ():
        runs = _runs(clock, named_runs, kinds, measures)
        if runs is not None and count(runs) == 1 and kinds[clock] is Kind.PROGRESS:
            return logs.by_step(shape, clocks, measures)
        if (
            runs is not None
            and not options.settles_repeats
            and _is_history(clock, runs, named, kinds)
        ):
            return _collapsed(shape, clock, runs, kinds)
    return shape


def _possible_clocks(columns: Columns, taken: Set[Hashable]) -> list[Column]:
    clocks = [c for c in columns.values() if c.name not in taken and _may_be_clock(c)]
    worth_it = len(columns.frame) > 2 and any(_is_worth_a_look(c, columns) for c in clocks)
    return clocks if worth_it else []


def _stated(options: Options, own: Schema | None) -> frozenset[Hashable]:
    """The columns stated to say which run a row is. A schema lists any date as a repeat."""
    return options.naming(*ROLES, own=own) | replace(options, schema=None).naming("repeat")


def _may_be_clock(column: Column) -> bool:
    header = column.header
    if header.kind == "progress":
        # "Epochs" and "n_steps" are how long a run was set to last.
        planned = column.text.lower().endswith(("epochs", "steps", "iters", "ions", "rounds"))
        return header.keys[-1:] == ("timesteps",) or not (planned or header.setting)
    return header.kind == "date" or _is_elapsed(column) or column.series.dtype.kind == "M"


def _is_worth_a_look(clock: Column, columns: Columns) -> bool:
    """Most tables have a duration, which only a run's id or its own name makes a clock."""
    says_so = bool({*clock.header.keys} & words("cumulative"))
    return clock.header.kind != "measure" or says_so or bool(columns.of_kind("run"))


def _is_elapsed(column: Column) -> bool:
    measure = column.header.meaning.measure
    is_time = measure is not None and measure.family == "time" and column.header.kind == "measure"
    return is_time and column.header.keys[0] in words("cumulative") | {"time", "duration"}


def _clocks(clocks: Sequence[Column], kinds: Kinds) -> Iterator[Column]:
    """Steps before times, and the finest of each first."""
    for kind in (Kind.PROGRESS, Kind.DATE, Kind.MEASURE):
        found = [
            c for c in clocks if kinds[c] is kind and (kind is Kind.DATE or c.form == "number")
        ]
        yield from sorted(filter(lambda c: c.varies, found), key=lambda c: -c.distinct)[:2]


def _naming_runs(
    columns: Columns, kinds: Kinds, options: Options, own: Schema | None
) -> list[Column]:
    """The columns that surely say which run a row is."""
    stated = _stated(options, own)
    found = [c for c, kind in kinds.items() if c.name in stated or kind in (Kind.FOLD, Kind.RUN)]
    for role in ROLES:
        if not options.naming(role, own=own):
            headed = [c for c in columns.of_kind(role) if c in kinds and c.header.exact]
            headed.sort(key=lambda column: (is_unique(column), column.header.preference))
            found += [*filter(can_name, headed)][: 1 if role in ROLES[:2] else 0]
    found.sort(key=lambda column: kinds[column] is not Kind.RUN)  # the quickest to rule it out
    return found + [c for c, kind in kinds.items() if kind is Kind.SETTING and _is_fixed(c)]


def _is_fixed(setting: Column) -> bool:
    """A learning rate may follow a schedule; what a tracker files as a parameter does not."""
    return bool(setting.header.setting)


def _runs(clock: Column, runs: Ints, kinds: Kinds, measures: Sequence[Column]) -> Ints | None:
    """Each row's run, such that no run has two values at one moment; None if there is no such."""
    size = len(clock.series)
    fullest = max(measures, key=lambda column: len(column.reading.cells.values))
    rows = positions(fullest.reading.cells.rows, size)

    def clashes(groups: Ints) -> int:
        return len(rows) - count(combine(groups[rows], clock.codes[rows]))

    left = clashes(runs)
    others = [c for c, kind in kinds.items() if left and kind in _MAY_TELL and recurs(c)]
    for column in sorted(others, key=lambda c: (c.distinct, c.text)):
        if left and count_with(runs, column) * 1.5 <= size:
            finer = combine(runs, column.codes)
            runs, left = min((runs, left), (finer, clashes(finer)), key=lambda pair: pair[1])
    return runs if left <= 0.1 * len(rows) else None


def _is_history(clock: Column, runs: Ints, named: Sequence[Column], kinds: Kinds) -> bool:
    lengths = np.bincount(runs[first_rows(combine(runs, clock.codes))])
    has_id = any(kinds[c] is Kind.RUN and c.form == "text" for c in named)
    if lengths.max() < 2 or ((lengths > 1).mean() < 0.5 and not has_id):
        return False
    moments = moments_of(clock)
    if np.isnan(moments).mean() > 0.5:
        return False
    if kinds[clock] is Kind.PROGRESS:
        return has_id or _start_together(moments, runs, lengths)
    # Rows may also rise by chance, unless they are known to be of one run.
    sure = has_id or sum(math.lgamma(length + 1) for length in lengths.tolist()) > _NO_CHANCE
    return sure and _has_running_total(clock, runs, moments, kinds, has_id)


def _start_together(moments: Floats, runs: Ints, lengths: Ints) -> bool:
    """Logs begin at the same step, unlike the epochs at which the trials of a sweep stopped."""
    starts = smallest(np.nan_to_num(moments, nan=np.inf), runs, len(lengths))[lengths > 1]
    together = np.unique(starts, return_counts=True)[1].max() >= 2 / 3 * len(starts)
    return bool(together and (lengths.max() > 2 or starts.max() <= 1))


def _has_running_total(
    clock: Column, runs: Ints, moments: Floats, kinds: Kinds, has_id: bool
) -> bool:
    if kinds[clock] is Kind.MEASURE:
        in_order = np.arange(len(runs), dtype=float)
        says_so = bool({*clock.header.keys} & words("cumulative"))
        return (has_id and says_so) or ((has_id or says_so) and _rises(clock, runs, in_order))
    costs = [column for column, kind in kinds.items() if kind is Kind.MEASURE and _is_cost(column)]
    return any(_rises(column, runs, moments) for column in costs)


def _is_cost(column: Column) -> bool:
    measure = column.header.meaning.measure
    return measure is not None and measure.group != QUALITY and measure.better == "lower"


def _rises(column: Column, runs: Ints, moments: Floats) -> bool:
    order = np.lexsort((moments, runs))
    steps = np.diff(moments_of(column)[order])[np.diff(runs[order]) == 0]
    return bool((steps > 0).all())


def _collapsed(shape: Shape, clock: Column, runs: Ints, kinds: Kinds) -> Shape:
    # What changed along a run, such as its step or its learning rate, is no part of its name.
    passing = [column for column, kind in kinds.items() if kind in (*_MAY_TELL, Kind.PROGRESS)]
    passing = [
        c for c in passing if kinds[c] not in (Kind.NOTE, Kind.WHOLE) and splits(c, runs, 1.001)
    ]
    headers = {c.name: replace(c.header, kind="passing", setting="") for c in passing}
    shape = logs.merged(shape, runs, moments_of(clock))
    question = Question(Decision.HISTORY, (clock.name,), {"repeats": "keep"})
    return replace(
        shape, columns=shape.columns.reread(headers), questions=(*shape.questions, question)
    )
