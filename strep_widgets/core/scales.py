"""The scales of a whole table. Each is one function and a row of `SCALES`.

The twin of `js/src/core/scales.ts`. A property with a scale or a fixed end of its own keeps that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from . import counting, indices
from .arrays import Bools, Floats, add_product_at, in_parallel, in_parts, largest, rounded, smallest
from .evaluations import Column, Curve, Evaluations
from .grouping import Grouping
from .schema import QUALITY, WHOLES, follows_table

_CONTENDS_FROM = 0.8
_MIDDLE_QUALITY = 0.85
_STEEPEST = 20
_LEAST = 1e-9
"""Far behind a lone contender, a quality's power would vanish at 12 decimals, and all would tie."""


def _balanced(evaluations: Evaluations) -> list[Column]:
    """Ratios, bent round the middle of the rows that are good enough to be considered."""
    columns = counting.counted_columns(evaluations)
    complements = [_complement(column) for column in columns]
    ratios = [ratio for ratio, _ in complements]
    contends = _contenders(evaluations, columns, ratios)
    shared = Grouping(evaluations.comparison, len(evaluations.sizes), np.flatnonzero(contends))

    def bent(j: int) -> Column:
        column, (ratio, whole) = columns[j], complements[j]
        if not follows_table(column.described):
            return column
        rows = shared
        if not isinstance(column.rows, slice):
            rows = Grouping(column.slot, column.slots, np.flatnonzero(contends[column.rows]))
        middle = rows.geometric_medians(ratio)
        if (none := np.isnan(middle)).any():
            middle[none] = Grouping(column.slot, column.slots).geometric_medians(ratio)[none]
        bend = _bend(middle, column.group == QUALITY)
        index = np.empty_like(ratio)
        for part in in_parts(len(ratio)):
            own = bend[0] if column.slots == 1 else bend.take(column.slot[part])
            index[part] = curved(ratio[part], own, column.group == QUALITY)
        departures = column.departures
        if whole is not None:
            plain = np.isnan(whole)[column.slot]
            departures = {kind: applied & plain for kind, applied in departures.items()}
        curve = Curve(bend, whole)
        return replace(column, scale="balanced", index=index, curve=curve, departures=departures)

    return in_parallel(bent, range(len(columns)), max(map(len, ratios)))


def _bend(middle: Floats, is_quality: bool) -> Floats:
    if not is_quality:
        return middle
    power = np.log(_MIDDLE_QUALITY) / np.minimum(np.log(middle), -1e-9)
    return np.asarray(power.clip(1, _STEEPEST))


def curved(ratio: Floats, bend: Floats | float, is_quality: bool) -> Floats:
    """From ratios to balanced indices. `bend` is a quality's power k, or a cost's middle m."""
    if is_quality:
        return np.asarray(np.maximum(ratio**bend, _LEAST * ratio))
    return np.asarray(np.cbrt(ratio / (ratio + bend)))


def _complement(column: Column) -> tuple[Floats, Floats | None]:
    """The ratios of an error rate's complement, and the whole in each comparison that has one."""
    whole = WHOLES.get(column.described.unit or "")
    if (
        whole is None
        or column.higher
        or column.group != QUALITY
        or not follows_table(column.described)
    ):
        return column.index, None
    values, slot = column.cells.values, column.slot
    low, high = smallest(values, slot, column.slots), largest(values, slot, column.slots)
    within = (low >= 0) & (low < whole) & (high <= whole)
    ratios = (whole - values) / np.where(within, whole - low, 1)[slot]
    return np.where(within[slot], ratios, column.index), np.where(within, whole, np.nan)


def _contenders(evaluations: Evaluations, columns: list[Column], ratios: list[Floats]) -> Bools:
    count, comparison = len(evaluations.sizes), evaluations.comparison
    places = [j for j, column in enumerate(columns) if column.group == QUALITY]
    parts = counting.parts(evaluations, [columns[j] for j in places])
    total, mean = np.zeros(count), np.zeros(len(evaluations))
    for j, part in zip(places, parts, strict=True):
        total[columns[j].comparisons] += part
    total[total == 0] = 1
    for j, part in zip(places, parts, strict=True):
        share = columns[j].per_cell(part / total[columns[j].comparisons])
        add_product_at(mean, columns[j].rows, ratios[j], share)
    least = rounded(_CONTENDS_FROM * largest(mean, comparison, count))
    return rounded(mean, out=mean) >= least.take(comparison)


def _percentile(evaluations: Evaluations) -> list[Column]:
    def ranked(column: Column) -> Column:
        index = indices.percentiles(column.cells.values, column.slot, column.slots, column.higher)
        return replace(column, scale="percentile", index=index, departures={})

    return [
        ranked(column) if follows_table(column.described) else column
        for column in evaluations.columns
    ]


@dataclass(frozen=True)
class Scale:
    title: str
    """On a control."""
    words: str
    """In a sentence or a caption."""
    columns: Callable[[Evaluations], Sequence[Column]]
    """From evaluations on the ratio scale to their columns on this one."""


SCALES = {
    "balanced": Scale("Balanced", "balanced scale", _balanced),
    "ratio": Scale("As in the paper", "ratio scale", lambda evaluations: evaluations.columns),
    "percentile": Scale("Percentile", "percentile scale", _percentile),
}
DEFAULT_SCALE = "balanced"
