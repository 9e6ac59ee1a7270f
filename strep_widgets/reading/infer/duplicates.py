"""Columns that only repeat others, and so must not be counted twice."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import permutations

import numpy as np

from ...core.arrays import Floats, positions
from ...core.schema import QUALITY
from ..headers.vocabulary import GENERIC, listed, vocabulary
from .columns import Column

_FEWEST_ROWS = 3
_MOST_COMPARED = 60
_PARTS = {"part": "one repeat behind {!r}", "extreme": "a bound or a part of {!r}"}
_Found = Iterator[tuple[Column, str]]


def among(columns: Sequence[Column], removable: Collection[Column]) -> dict[Column, str]:
    """The removable columns that repeat others, each with the reason."""
    found: dict[Column, str] = {}
    for search in (_by_name, _on_training_data, _by_value, _summaries):
        for column, why in search([c for c in columns if c not in found]):
            if column in removable:
                found.setdefault(column, why)
    return found


def _by_name(columns: Sequence[Column]) -> _Found:
    whole = {c.header.stem: c for c in columns if c.header.statistic in ("", "centre")}
    for column in columns:
        header = column.header
        if header.statistic in _PARTS and header.stem in whole:
            peak = "max" in header.keys and _section(column) == "memory"
            if not peak:
                yield column, _PARTS[header.statistic].format(whole[header.stem].name)


def _section(column: Column) -> str:
    measure = column.header.meaning.measure
    return measure.section if measure else ""


def _is_quality(column: Column) -> bool:
    measure = column.header.meaning.measure
    return measure is None or measure.group == QUALITY


def _on_training_data(columns: Sequence[Column]) -> _Found:
    phases = listed("training") | listed("held_out") | {"validation"}

    def stem(column: Column) -> tuple[str, ...]:
        return tuple(word for word in column.header.stem if word not in phases)

    quality = [column for column in columns if _is_quality(column)]
    held_out = {stem(c): c for c in quality if listed("held_out") & {*c.header.keys}}
    for column in quality:
        keys = {*column.header.keys}
        if stem(column) in held_out and keys & listed("training") and not keys & listed("held_out"):
            yield column, f"measured on the training data, unlike {held_out[stem(column)].name!r}"


def _by_value(columns: Sequence[Column]) -> _Found:
    """Compare the columns that are filled in the same rows, on a sample of those."""
    alike: dict[Hashable, list[Column]] = defaultdict(list)
    for column in columns:
        rows, reading = column.reading.cells.rows, column.reading
        finite = np.isfinite(reading.high - reading.low) and reading.low < reading.high
        if finite and len(reading.cells.values) >= _FEWEST_ROWS:
            alike[None if isinstance(rows, slice) else rows.tobytes()].append(column)
    for group in alike.values():
        gone: set[Column] = set()
        for kept, other in permutations(group[:_MOST_COMPARED], 2):
            if kept not in gone and other not in gone and (why := _repeats(other, kept)):
                gone.add(other)
                yield other, why


def _close(first: Floats, second: Floats | float, within: float) -> bool:
    with np.errstate(all="ignore"):
        return bool((np.abs(first - second) <= within).all())


def _repeats(column: Column, kept: Column) -> str:
    values, theirs = column.some_values, kept.some_values
    mine, other = column.header.meaning, kept.header.meaning
    if _is_quality(column) and other.better == "higher" and mine.better != "higher":
        # Recall and the miss rate, say; but not two rates that happen to add up in a few rows.
        related = len(values) > 4 or _section(column) in ("loss", "mistakes")
        for total in (1, 100):
            if (
                related
                and "loss" not in column.header.keys
                and _close(values + theirs, total, total * 2e-4)
            ):
                return f"is {total} minus {kept.name!r}"
    # Both sides of a merge or a concatenation had the column, perhaps rounded differently.
    twins = column.text in (kept.text, f"{kept.text}.1", f"{kept.text} (2)")
    if twins and np.isclose(values, theirs, rtol=1e-3, atol=0).mean() > 0.75:
        return f"repeats {kept.name!r}"
    vague = mine.measure is None or mine.measure.strength == GENERIC
    if vague and other.measure and other.measure.strength > GENERIC:
        return f"repeats {kept.name!r}" if _close(values, theirs, 0) else ""
    if column.header.stem == kept.header.stem and mine.unit != other.unit and theirs.all():
        ratio = values / theirs
        if _close(ratio, float(ratio[0]), abs(ratio[0]) * 0.01):
            return f"is {kept.name!r} in another unit"
    return ""


def _summaries(columns: Sequence[Column]) -> _Found:
    """An average of other columns, or a column that copies one of them in each row."""
    words = listed("summary") | vocabulary().lists["qualifier"] | {"score", "task", "type", "%"}
    quality = [column for column in columns if _is_quality(column)]
    averages = [
        c for c in quality if listed("summary") & {*c.header.keys} and words >= {*c.header.keys}
    ]
    copies = [column for column in quality if column.header.kind == "value"]
    parts = [column for column in quality if column not in averages and column not in copies]
    if not (averages or copies) or not 0 < len(parts) <= _MOST_COMPARED * 5:
        return
    for column in averages + copies:
        values, others = _beside(column, parts)
        present = ~np.isnan(others).all(axis=0)
        values, others = values[present], others[:, present]
        if not len(values) or np.isinf(others).any():
            continue
        if column in copies:
            if np.isclose(abs(others), abs(values), rtol=1e-5).any(axis=0).mean() > 0.95:
                yield column, "repeats another column in each row"
        elif len(parts) > 1:
            within = (np.nanmin(others, axis=0) <= values) & (values <= np.nanmax(others, axis=0))
            is_mean = np.isclose(np.nanmean(others, axis=0), values, rtol=0.01).mean() > 0.8
            is_sum = np.isclose(np.nansum(others, axis=0), values, rtol=0.01).mean() > 0.8
            if (
                is_mean
                or is_sum
                or (len(parts) > 2 and within.all() and column.header.kind != "measure")
            ):
                yield column, "sums up other columns"


def _beside(column: Column, others: Sequence[Column]) -> tuple[Floats, Floats]:
    """The first values of a column, and those of the others in the same rows."""
    size = len(column.series)
    rows = positions(column.reading.cells.rows, size)[:200]
    table = np.full((len(others), len(rows)), np.nan)
    for line, other in zip(table, others, strict=True):
        cells = other.reading.cells
        theirs = positions(cells.rows, int(rows[-1]) + 1)
        _, here, there = np.intersect1d(rows, theirs[theirs <= rows[-1]], True, True)
        line[here] = cells.values[there]
    return column.reading.cells.values[:200], table
