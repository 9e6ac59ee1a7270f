"""Tables with a row per step of each run, or per reading of its running totals."""

from collections.abc import Hashable, Iterator, Sequence, Set
from dataclasses import replace

from ...core.arrays import Ints, combine, positions
from ...core.schema import ROLES, Schema
from ..infer.column_kinds import Kinds
from ..infer.columns import Column, Columns
from ..infer.groupings import count, count_with, grouped, is_unique, recurs, split_by, splits
from ..infer.kind_words import words
from ..infer.method_columns import can_name
from ..infer.moments import moments_of
from ..infer.options import Options
from ..infer.own_kind import kind_of
from ..infer.questions import Decision, Question
from ..infer.reasons import Kind
from . import logs
from .history_signs import Rows, rows_along
from .shape import Shape

_MEASURED = (Kind.MEASURE, Kind.UNKNOWN)
_MAY_TELL = (
    *(Kind.METHOD, Kind.DATASET, Kind.TASK, Kind.ENVIRONMENT, Kind.SETTING, Kind.TEXT),
    *(Kind.METRIC, Kind.ID, Kind.WHOLE, Kind.INCIDENTAL, Kind.NOTE),
)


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
    has_id = any(kinds[column] is Kind.RUN and column.form == "text" for column in named)
    for clock, runs in _readings(clocks, named, kinds, measures, has_id):
        if count(runs) == 1 and kinds[clock] is Kind.PROGRESS:
            return logs.by_step(shape, clocks, measures)
        if not options.settles_repeats and (other := _along(shape, clock, runs, kinds, has_id)):
            return other
    return shape


def _readings(
    clocks: Sequence[Column],
    named: Sequence[Column],
    kinds: Kinds,
    measures: Sequence[Column],
    has_id: bool,
) -> Iterator[tuple[Column, Ints]]:
    """Each clock with the runs that it would be the clock of."""
    runs = grouped(named, len(clocks[0].series))
    for clock in _clocks(clocks, kinds) if count(runs) * 1.5 <= len(runs) else ():
        counts = kinds[clock] is Kind.PROGRESS
        found = _runs(clock, runs, kinds, measures) if counts else _alike(runs, kinds, has_id)
        if found is not None:
            yield clock, found


def _along(shape: Shape, clock: Column, runs: Ints, kinds: Kinds, has_id: bool) -> Shape | None:
    rows = rows_along(clock, runs, kinds, has_id)
    if rows is Rows.REPEATS:
        header = replace(clock.header, kind="fold")
        return replace(shape, columns=shape.columns.reread({clock.name: header}))
    return _collapsed(shape, clock, runs, kinds) if rows is Rows.HISTORY else None


def _alike(runs: Ints, kinds: Kinds, has_id: bool) -> Ints | None:
    """Any two rows differ in their time, so only those that differ in no setting are one run's."""
    for column, kind in kinds.items():
        is_size = kind is Kind.MEASURE and column.header.keys == ("size",)
        tells = kind in (*_MAY_TELL, Kind.UNDIRECTED, Kind.PROGRESS) and kind is not Kind.NOTE
        if (tells or is_size) and (not has_id or (column.form != "number" and recurs(column))):
            runs = split_by(runs, [column])
            if count(runs) * 1.5 > len(runs):
                return None
    return runs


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
    """Most tables have a duration, which is no clock where seeds or folds explain the rows."""
    return clock.header.kind != "measure" or bool(
        columns.of_kind("run") or not columns.of_kind("fold")
    )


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
