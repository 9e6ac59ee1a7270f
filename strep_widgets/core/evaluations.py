"""Everything about a table that no weight changes: its evaluations and their indices."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from . import cleaning, indices, repeats
from .arrays import (
    EVERY,
    Bools,
    Floats,
    Grades,
    Ints,
    Rows,
    combine,
    first_rows,
    in_parallel,
    numbered_in_order,
    spread_out,
)
from .errors import NoResultsYet, StrepError, choose, listing, unknown
from .grouping import Grouping
from .keys import Key, of_evaluations
from .notices import Notice
from .restated import Restated, percentile_families, restated_costs
from .schema import QUALITY, WHOLES, Property, follows_table
from .table import Cells, Measured, Table

_OUT_OF_STEP = 0.01
_SORTED_WHOLE = 80
"""Where comparisons have more rows than this, their samples come from a random draw."""
COUNTS, CONSTANT, RESTATED, THIN = range(4)


@dataclass(frozen=True)
class Curve:
    """What makes a property's balanced index, in each comparison that reports it."""

    bend: Floats
    """A quality's power k, or a cost's middle m."""
    whole: Floats | None
    """For an error rate that is scaled as its complement, 1 or 100; else NaN."""


@dataclass(frozen=True)
class Column:
    """One property's filled cells and their indices."""

    name: Hashable
    described: Property
    cells: Cells
    scale: str
    """The one in force: the property's own, or else the table's."""
    index: Floats
    ratio: Floats
    """The paper's index with no fixed end, whatever the scale."""
    comparisons: Rows
    """The comparisons that report it."""
    slot: Ints
    """For each cell, the position of its comparison in `comparisons`."""
    slots: int
    departures: indices.Departures
    standing: Grades | None = None
    """In each slot, `COUNTS` or why it does not. None on a scale where every property counts."""
    curve: Curve | None = None

    def per_cell(self, per_slot: Floats) -> Floats | float:
        return float(per_slot[0]) if (per_slot == per_slot[0]).all() else per_slot[self.slot]

    @property
    def has_noise(self) -> bool:
        return self.cells.spread is not None or self.described.samples is not None

    @property
    def group(self) -> str:
        return self.described.group or QUALITY

    @property
    def label(self) -> str:
        return self.described.label or str(self.name)

    @property
    def higher(self) -> bool:
        return self.described.better == "higher"

    @property
    def rows(self) -> Rows:
        return self.cells.rows


@dataclass(frozen=True, eq=False)
class Evaluations:
    table: Table
    labels: pd.Index
    keys: Mapping[str, Key]
    comparison: Ints
    """Each evaluation's comparison, numbered from 0 in order of appearance."""
    sizes: Ints
    """The number of evaluations in each comparison."""
    sample: Ints
    """Four rows of each comparison, in a column each, to try costly tests on first."""
    first_run: Ints
    """Each evaluation's first row in `table.frame`."""
    of_run: Ints
    """For each row of `table.frame`, its evaluation, or -1 where it was left out."""
    failed_runs: Ints
    """The rows of `table.frame` that were left out as failed or unfinished."""
    failed: Bools
    """The evaluations that have no score, since a cost says that their every run failed."""
    restated: Restated
    columns: tuple[Column, ...]
    """The properties that have a value somewhere."""
    row_notices: tuple[Notice, ...]
    """What was decided on the way from the table to its evaluations."""
    repeat_mode: str
    keep_failed: bool
    origin: "Evaluations | None" = None
    kept: Rows = field(default_factory=lambda: EVERY)
    """The position of each evaluation in `whole`."""

    def __len__(self) -> int:
        return len(self.comparison)

    @cached_property
    def families(self) -> Mapping[Hashable, str]:
        return percentile_families(self.table.schema.properties)

    @cached_property
    def benchmark(self) -> Ints:
        """Each evaluation's benchmark, numbered from 0 in order of appearance."""
        return combine(self.keys["dataset"].codes, self.keys["task"].codes)

    @cached_property
    def groups(self) -> tuple[str, ...]:
        """Quality first, then the others in order of appearance."""
        found = dict.fromkeys(p.group or QUALITY for p in self.table.schema.properties.values())
        return tuple(sorted(found, key=lambda group: group != QUALITY))

    @cached_property
    def by_name(self) -> dict[Hashable, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: Hashable) -> Column:
        if not isinstance(name, Hashable) or name not in self.by_name:
            raise unknown("property", name, self.by_name)
        return self.by_name[name]

    @property
    def whole(self) -> "Evaluations":
        return self if self.origin is None else self.origin

    @cached_property
    def derived(self) -> "WeakValueDictionary[Hashable, Any]":
        """What outcomes have made of these evaluations, for as long as one of them uses it."""
        return WeakValueDictionary()

    def attribute(self, name: Hashable) -> pd.Series:
        return of_evaluations(self.table.attributes[name], self.of_run, self.first_run)

    @cached_property
    def attributes(self) -> pd.DataFrame:
        """A row per evaluation. Where averaged repeats disagree, it has no value."""
        names = self.table.attributes.columns
        found = {place: self.attribute(name).array for place, name in enumerate(names)}
        return pd.DataFrame(found, self.labels, copy=False).set_axis(names, axis=1)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "derived"}

    def with_value(self, name: Hashable, row: int, value: float) -> "Evaluations":
        """With one measurement changed. A cost that moves is out of step with any other."""
        values = spread_out(self.by_name[name].rows, self.by_name[name].cells.values, len(self))
        stays = abs(value - values[row]) <= _OUT_OF_STEP * abs(values[row])
        values[row] = value
        cells = Cells(EVERY, values).keep(~np.isnan(values))
        (changed,) = _scaled(self.table, {name: cells}, self.comparison)
        return replace(
            self,
            columns=tuple(changed if own.name == name else own for own in self.columns),
            restated={
                pair: own for pair, own in self.restated.items() if stays or name not in pair
            },
        )

    def among(self, kept: Bools) -> "Evaluations":
        """These evaluations on the ratio scale afresh, as if the others had never been."""
        renumbered, rows = np.cumsum(kept) - 1, np.flatnonzero(kept)
        comparison, labels = combine(self.comparison[rows]), self.labels[rows]
        measured = {column.name: column.cells.among(kept, renumbered) for column in self.columns}
        columns = _scaled(self.table, measured, comparison)
        before = self.comparison[rows[first_rows(comparison)]]
        return replace(
            self,
            labels=labels,
            keys={role: key.take(rows) for role, key in self.keys.items()},
            comparison=comparison,
            sizes=(sizes := np.bincount(comparison)),
            sample=_sample(comparison, sizes),
            first_run=self.first_run[rows],
            of_run=np.where((self.of_run >= 0) & kept[self.of_run], renumbered[self.of_run], -1),
            failed=self.failed[rows],
            restated={pair: where[before] for pair, where in self.restated.items()},
            columns=columns,
            origin=None,
            kept=EVERY,
        )


def evaluate(
    table: Table, repeat_mode: str, keep_failed: bool, spot_failures: bool = True
) -> Evaluations:
    """Clean the table, settle its repeats and put every property on the ratio scale.

    Labels of version 1 were made without `spot_failures`: only a status or a gap was a failure.
    """
    choose("repeats", repeat_mode, repeats.REPEATS)
    if not isinstance(keep_failed, bool | np.bool_):
        raise StrepError(f"keep_failed is True or False, not {keep_failed!r}.")
    _check_proportions(table)
    labels = table.frame.index if table.frame.index.is_unique else pd.RangeIndex(len(table.frame))
    comparison = combine(*(table.keys[role].codes for role in ("dataset", "task", "environment")))
    measured, notices = cleaning.without_placeholders(table, labels)
    measured = cleaning.filled_across_tasks(table, measured)
    usable = cleaning.UsableRows(table, measured, comparison, labels)
    usable.check(keep_failed, spot_failures)
    evaluations = _evaluated(usable, notices, repeat_mode, keep_failed)
    if keep_failed or not spot_failures or not table.failed_cells:
        return evaluations
    if usable.leave_out_failed_repeats(evaluations.of_run):
        evaluations = _evaluated(usable, notices, repeat_mode, keep_failed)
    return replace(evaluations, failed=usable.failed_on_a_cost[evaluations.first_run])


def _check_proportions(table: Table) -> None:
    for name, described in table.schema.properties.items():
        if described.samples is not None:
            values = table.cells[name].values
            outside = (values < 0) | (values > WHOLES.get(described.unit or "", 100))
            if (outside := outside & np.isfinite(values)).any():
                raise StrepError(
                    f"samples= is for a proportion such as an accuracy, but {name!r} holds "
                    f"{values[outside][0]:g}. Leave out samples=, or correct its unit."
                )


def _evaluated(
    usable: cleaning.UsableRows, earlier: list[Notice], repeat_mode: str, keep_failed: bool
) -> Evaluations:
    table, measured, kept = usable.table, usable.measured, usable.kept
    comparison, labels, notices = usable.comparison, usable.labels, [*earlier, *usable.notices]
    if not kept.any():
        reasons = " ".join(notice.message for notice in notices)
        raise NoResultsYet(
            f"No row is left to score in {listing(table.schema.properties)}. {reasons} "
            "Name columns that hold measurements with properties=[...]."
        )

    runs = of_run = np.arange(len(kept))
    if not kept.all():
        runs, renumbered = np.flatnonzero(kept), np.cumsum(kept) - 1
        measured = {name: cells.among(kept, renumbered) for name, cells in measured.items()}
        labels, comparison = labels[kept], combine(comparison[kept])
        of_run = np.where(kept, renumbered, -1)

    repeated = repeats.resolve(
        table, EVERY if kept.all() else runs, comparison, labels, repeat_mode
    )
    method = repeated.method
    if (into := repeated.evaluation) is not None:
        first = first_rows(into)
        measured = repeats.average(measured, into, first, table.about.measured_once)
        runs, labels, comparison = runs[first], labels[first], comparison[first]
        method, of_run = method.take(first), np.where(kept, into[of_run], -1)

    whole = len(runs) == len(kept)
    keys = {role: key if whole else key.take(runs) for role, key in table.keys.items()}
    sizes = np.bincount(comparison)
    sample = _sample(comparison, sizes)
    return Evaluations(
        table=table,
        labels=labels,
        keys=keys | {"method": method},
        comparison=comparison,
        sizes=sizes,
        sample=sample,
        first_run=runs,
        of_run=of_run,
        failed_runs=np.flatnonzero(~kept & ~usable.empty),
        failed=np.zeros(len(runs), dtype=bool),
        restated=restated_costs(table, measured, comparison, sample),
        columns=_scaled(table, measured, comparison),
        row_notices=(*table.notices, *notices, *repeated.notices),
        repeat_mode=repeat_mode,
        keep_failed=bool(keep_failed),
    )


def _scaled(table: Table, measured: Measured, comparison: Ints) -> tuple[Column, ...]:
    count = int(comparison.max()) + 1

    def column(name: Hashable) -> Column:
        cells, described = measured[name], table.schema.properties[name]
        comparisons, slot, slots = _slots(cells.rows, comparison, count)
        index, departures = indices.scale(cells.values, slot, slots, described)
        ratio = index
        if not follows_table(described):
            ratio = indices.ratios(cells.values, slot, slots, described.better == "higher")
        scaled = described.scale, index, ratio
        return Column(name, described, cells, *scaled, comparisons, slot, slots, departures)

    filled = {name: len(cells.values) for name, cells in measured.items() if len(cells.values)}
    return tuple(in_parallel(column, filled, max(filled.values(), default=0)))


def _sample(comparison: Ints, sizes: Ints) -> Ints:
    rows = None
    if len(comparison) > _SORTED_WHOLE * len(sizes):
        rows = np.random.default_rng(0).integers(
            len(comparison), size=_SORTED_WHOLE // 4 * len(sizes)
        )
        drawn = np.bincount(comparison[rows], minlength=len(sizes))
        if not drawn.all():
            rows = np.append(rows, np.flatnonzero((drawn == 0)[comparison]))
    return Grouping(comparison, len(sizes), rows).first(4).T


def _slots(rows: Rows, comparison: Ints, count: int) -> tuple[Rows, Ints, int]:
    """Number only the comparisons that a property is in, so a sparse one costs little."""
    if isinstance(rows, slice):
        return EVERY, comparison, count
    comparisons, slot = numbered_in_order(comparison[rows], count)
    return comparisons, slot, count if isinstance(comparisons, slice) else len(comparisons)
