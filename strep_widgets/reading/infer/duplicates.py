"""Columns that only repeat others, and so must not be counted twice."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import permutations

import numpy as np

from ...core.arrays import Floats
from ...core.schema import QUALITY
from ..headers.vocabulary import GENERIC, kind_of_word, listed
from .columns import Column
from .mirrors import Mirror, mirror_of
from .samples import rounding, side_by_side, some_rows, values_at

_FEWEST_ROWS = 3
_MOST_COMPARED = 60
_LATEST = {"this", "last", "current"}


class Repetition(Enum):
    """How a column repeats another, with the reason that the schema gives."""

    ONE_REPEAT = "one repeat behind {!r}"
    BOUND = "a bound or a part of {!r}"
    TRAINING = "measured on the training data, unlike {!r}"
    COPY = "repeats {!r}"
    OTHER_UNIT = "is {!r} in another unit"
    RELATIVE = "is {!r} relative to one row"
    LAST_STEP = "the last step's part of {!r}"
    ROW_COPY = "repeats another column in each row"
    SUMMARY = "sums up other columns"


@dataclass(frozen=True)
class Repeat:
    column: Column
    kind: Repetition
    kept: Column | None = None

    def __str__(self) -> str:
        return self.kind.value.format(self.kept and self.kept.name)


_Found = Iterator[Repeat | Mirror]


def among(
    columns: Sequence[Column], removable: Collection[Column]
) -> dict[Column, Repeat | Mirror]:
    """The removable columns that repeat others. As text, each record is the reason."""
    found: dict[Column, Repeat | Mirror] = {}
    for search in (_by_name, _on_training_data, _last_steps, _by_value, _summaries):
        with np.errstate(all="ignore"):
            repeats = list(search([c for c in columns if c not in found]))
        for repeat in repeats:
            if repeat.column in removable:
                found.setdefault(repeat.column, repeat)
    return found


def _section(column: Column) -> str:
    measure = column.header.meaning.measure
    return measure.section if measure else ""


def _is_quality(column: Column) -> bool:
    measure = column.header.meaning.measure
    return measure is None or measure.group == QUALITY


def _by_name(columns: Sequence[Column]) -> _Found:
    whole = {c.header.stem: c for c in columns if c.header.statistic in ("", "centre")}
    for column in columns:
        header = column.header
        peak = "max" in header.keys and _section(column) == "memory"
        if header.statistic in ("part", "extreme") and header.stem in whole and not peak:
            kind = Repetition.ONE_REPEAT if header.statistic == "part" else Repetition.BOUND
            yield Repeat(column, kind, whole[header.stem])


def _on_training_data(columns: Sequence[Column]) -> _Found:
    phases = listed("training") | listed("held_out") | {"validation"}

    def stem(column: Column) -> tuple[str, ...]:
        return tuple(word for word in column.header.stem if word not in phases)

    quality = [column for column in columns if _is_quality(column)]
    held_out = {stem(c): c for c in quality if listed("held_out") & {*c.header.keys}}
    for column in quality:
        keys = {*column.header.keys}
        if keys & listed("training") and not keys & listed("held_out") and stem(column) in held_out:
            yield Repeat(column, Repetition.TRAINING, held_out[stem(column)])


def _last_steps(columns: Sequence[Column]) -> _Found:
    """Beside a run's total time, the time of "this iteration" or "since restore" is a part."""
    times = [column for column in columns if _section(column) == "time"]
    total = next((column for column in times if "total" in column.header.keys), None)
    for column in times if total else ():
        keys = {*column.header.keys}
        of_a_step = any(kind_of_word(key) == "progress" for key in keys)
        if column is not total and ("since" in keys or (of_a_step and keys & _LATEST)):
            yield Repeat(column, Repetition.LAST_STEP, total)


def _by_value(columns: Sequence[Column]) -> _Found:
    varying = [column for column in columns if column.reading.low < column.reading.high]
    # A wide, sparse table has its few common columns compared.
    fullest = {*sorted(varying, key=lambda c: -len(c.reading.cells.values))[:_MOST_COMPARED]}
    gone: set[Column] = set()
    for kept, other in permutations([column for column in varying if column in fullest], 2):
        if kept in gone or other in gone:
            continue
        if found := mirror_of(other, kept) or _repeat(other, kept) or _relative(other, kept):
            gone.add(other)
            yield found


def _repeat(column: Column, kept: Column) -> Repeat | None:
    mine, other = column.header.meaning, kept.header.meaning
    # Both sides of a merge or a concatenation had the column, perhaps rounded differently.
    twins = column.text in (kept.text, f"{kept.text}.1", f"{kept.text} (2)")
    vague = _is_vague(column) and not _is_vague(kept)
    converted = column.header.stem == kept.header.stem and mine.unit != other.unit
    if not (twins or vague or converted) or not _fill_the_same_rows(column, kept):
        return None
    values, theirs = column.some_values, kept.some_values
    if twins and np.isclose(values, theirs, rtol=1e-3, atol=0).mean() > 0.75:
        return Repeat(column, Repetition.COPY, kept)
    if vague:
        return Repeat(column, Repetition.COPY, kept) if (values == theirs).all() else None
    in_step = converted and _are_in_proportion(column, kept)
    return Repeat(column, Repetition.OTHER_UNIT, kept) if in_step else None


def _relative(column: Column, kept: Column) -> Repeat | None:
    """A bare "ratio" that is another column divided by a baseline's value."""
    if column.header.keys not in (("ratio",), ("relative",)) or kept.reading.low <= 0:
        return None
    ratios, theirs = side_by_side(column.reading.cells, kept.reading.cells)
    if len(ratios) < _FEWEST_ROWS or 1 not in ratios:
        return None
    expected = theirs / theirs[ratios == 1].mean()
    close = np.abs(ratios - expected) <= rounding(ratios) + 0.03 * expected
    return Repeat(column, Repetition.RELATIVE, kept) if close.all() else None


def _is_vague(column: Column) -> bool:
    measure = column.header.meaning.measure
    return measure is None or measure.strength == GENERIC


def _fill_the_same_rows(first: Column, second: Column) -> bool:
    mine, theirs = first.reading.cells, second.reading.cells
    if not len(mine.values) == len(theirs.values) >= _FEWEST_ROWS:
        return False
    return isinstance(mine.rows, slice) or np.array_equal(mine.rows, theirs.rows)  # type: ignore[arg-type]


def _are_in_proportion(first: Column, second: Column) -> bool:
    values, theirs = side_by_side(first.reading.cells, second.reading.cells)
    if len(values) < _FEWEST_ROWS or not theirs.all():
        return False
    ratios = values / theirs
    return bool(np.ptp(ratios) <= 0.01 * np.abs(ratios).max())


def _summaries(columns: Sequence[Column]) -> _Found:
    """An average of other columns, or a column that copies one of them in each row."""
    quality = [column for column in columns if _is_quality(column)]
    suspects = [c for c in quality if c.header.kind == "value" or _names_a_summary(c)]
    parts = [column for column in quality if column not in suspects[:_MOST_COMPARED]]
    if not 0 < len(parts) <= _MOST_COMPARED * 5 or len(suspects) > _MOST_COMPARED:
        return
    for column in suspects:
        values, others = _beside(column, parts)
        if not len(values) or np.isinf(others).any():
            continue
        if column.header.kind == "value":
            if np.isclose(abs(others), abs(values), rtol=1e-5).any(axis=0).mean() > 0.95:
                yield Repeat(column, Repetition.ROW_COPY)
        elif _sums_up(values, others, is_named=column.header.kind == "measure"):
            yield Repeat(column, Repetition.SUMMARY)


def _names_a_summary(column: Column) -> bool:
    keys = {*column.header.keys}
    if not keys & listed("summary"):
        return False
    return not keys - listed("summary") - listed("qualifier") - {"score", "task", "type", "%"}


def _sums_up(values: Floats, others: Floats, is_named: bool) -> bool:
    if len(others) < 2:
        return False
    totals = (np.nanmean(others, axis=0), np.nansum(others, axis=0))
    if any(np.isclose(total, values, rtol=0.01).mean() > 0.8 for total in totals):
        return True
    within = (np.nanmin(others, axis=0) <= values) & (values <= np.nanmax(others, axis=0))
    return len(others) > 2 and bool(within.all()) and not is_named


def _beside(column: Column, others: Sequence[Column]) -> tuple[Floats, Floats]:
    """Some values of a column, and those of the others in the same rows, where they have any."""
    rows = some_rows(column.reading.cells, 200)
    table = np.array([values_at(other.reading.cells, rows) for other in others])
    present = ~np.isnan(table).all(axis=0)
    return values_at(column.reading.cells, rows)[present], table[:, present]
