"""The scales of a whole table. Each is one function and a row of `SCALES`.

The twin of `js/src/core/scales.ts`. A property with a scale or a fixed end of its own keeps that.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from . import arrays, indices, weighing
from .arrays import Bools, Floats, Grades, Grouping, largest, rounded, smallest
from .evaluations import Column, Curve, Evaluations
from .schema import QUALITY, WHOLES, follows_table

COUNTS, CONSTANT, RESTATED, THIN = range(4)
"""Whether a property shares its group's weight on the balanced scale, or else why not."""
_CONTENDS_FROM = 0.8
_MIDDLE_QUALITY = 0.85
_STEEPEST = 20
_LEAST = 1e-9
"""Far behind a lone contender, a quality's power would vanish at 12 decimals, and all would tie."""


def _balanced(evaluations: Evaluations) -> Evaluations:
    """Ratios, bent round the middle of the rows that are good enough to be considered."""
    evaluations = replace(evaluations, standing=_standing(evaluations))
    complements = {column.name: _complement(column) for column in evaluations.columns}
    contends = _contenders(evaluations, lambda column: complements[column.name][0])
    shared = Grouping(evaluations.comparison, len(evaluations.sizes), np.flatnonzero(contends))

    def bent(column: Column) -> Column:
        (ratio, whole), is_quality = complements[column.name], column.group == QUALITY
        if not follows_table(column.described):
            return column
        rows = shared
        if not isinstance(column.rows, slice):
            rows = Grouping(column.slot, column.slots, np.flatnonzero(contends[column.rows]))
        middle = rows.geometric_medians(ratio)
        if (none := np.isnan(middle)).any():
            middle[none] = Grouping(column.slot, column.slots).geometric_medians(ratio)[none]
        power = np.log(_MIDDLE_QUALITY) / np.minimum(np.log(middle), -1e-9)
        bend = power.clip(1, _STEEPEST) if is_quality else middle
        index = np.empty_like(ratio)
        for part in arrays.in_parts(len(ratio)):
            own = bend[0] if column.slots == 1 else bend.take(column.slot[part])
            index[part] = curved(ratio[part], own, is_quality)
        departures = column.departures
        if whole is not None:
            plain = np.isnan(whole)[column.slot]
            departures = {kind: applied & plain for kind, applied in departures.items()}
        curve = Curve(bend, whole)
        return replace(column, scale="balanced", index=index, curve=curve, departures=departures)

    most = max(len(column.index) for column in evaluations.columns)
    return replace(evaluations, columns=tuple(arrays.in_parallel(bent, evaluations.columns, most)))


def _standing(evaluations: Evaluations) -> Grades:
    """For each slot, whether it counts, or why not."""
    slots, columns = evaluations.slots, evaluations.by_name
    standing = np.concatenate([_by_own_values(column, evaluations) for column in columns.values()])
    of_column = {column.name: own for column, own in slots.by_column(standing)}
    for (name, kept), where in evaluations.restated.items():
        if name in columns and kept in columns:
            counts = np.zeros_like(where)
            counts[columns[kept].comparisons] = of_column[kept] == COUNTS
            here = (where & counts)[columns[name].comparisons]
            of_column[name][here & (of_column[name] == COUNTS)] = RESTATED
    no_quality = slots.in_comparisons(slots.is_quality & (standing == COUNTS)) == 0
    standing[slots.is_quality & (standing == THIN) & no_quality[slots.comparison]] = COUNTS
    return standing


def _by_own_values(column: Column, evaluations: Evaluations) -> Grades:
    sizes, values = evaluations.sizes[column.comparisons], column.cells.values
    standing = np.full(column.slots, COUNTS, np.int8)
    if isinstance(column.rows, slice):  # a few rows clear nearly every comparison
        first = values.take(evaluations.sample)
        suspect = np.abs(first - first[0]).max(axis=0) <= 2 * indices.SAME * np.abs(first[0])
    else:
        reported = np.bincount(column.slot, minlength=column.slots)
        standing[2 * reported < sizes] = THIN
        suspect = reported == sizes
    if suspect.any():
        low, high = (end(values, column.slot, column.slots) for end in (smallest, largest))
        standing[suspect & (high <= low + indices.SAME * np.abs(high))] = CONSTANT
    return standing


def curved(ratio: Floats, bend: Floats | float, is_quality: bool) -> Floats:
    """From ratios to balanced indices. `bend` is a quality's power k, or a cost's middle m."""
    if is_quality:
        return np.asarray(np.maximum(ratio**bend, _LEAST * ratio))
    return np.asarray(np.cbrt(ratio / (ratio + bend)))


def _complement(column: Column) -> tuple[Floats, Floats | None]:
    """The ratios of an error rate's complement, and the whole in each comparison that has one."""
    whole = WHOLES.get(column.described.unit or "")
    is_error = column.group == QUALITY and not column.higher
    if whole is None or not is_error or not follows_table(column.described):
        return column.index, None
    values, slot = column.cells.values, column.slot
    low, high = smallest(values, slot, column.slots), largest(values, slot, column.slots)
    within = (low >= 0) & (low < whole) & (high <= whole)
    ratios = (whole - values) / np.where(within, whole - low, 1)[slot]
    return np.where(within[slot], ratios, column.index), np.where(within, whole, np.nan)


def _contenders(evaluations: Evaluations, ratios: Callable[[Column], Floats]) -> Bools:
    parts = weighing.default_parts(evaluations, evaluations.slots.is_quality)
    mean = weighing.weighted_sum(evaluations, weighing.normalised(evaluations, parts), ratios)
    least = rounded(_CONTENDS_FROM * largest(mean, evaluations.comparison, len(evaluations.sizes)))
    return rounded(mean, out=mean) >= least.take(evaluations.comparison)


def _percentile(evaluations: Evaluations) -> Evaluations:
    def ranked(column: Column) -> Column:
        if not follows_table(column.described):
            return column
        described = replace(column.described, scale="percentile")
        index, _ = indices.scale(column.cells.values, column.slot, column.slots, described)
        return replace(column, scale="percentile", index=index, departures={})

    return replace(evaluations, columns=tuple(map(ranked, evaluations.columns)))


class Scale(NamedTuple):
    title: str
    """On a control."""
    words: str
    """In a sentence or a caption."""
    apply: Callable[[Evaluations], Evaluations]
    """From the ratio scale to this one."""


SCALES = {
    "balanced": Scale("Balanced", "balanced scale", _balanced),
    "ratio": Scale("As in the paper", "ratio scale", lambda evaluations: evaluations),
    "percentile": Scale("Percentile", "percentile scale", _percentile),
}
DEFAULT_SCALE = "balanced"
