"""Everything about a table that no weight changes: its evaluations and their indices."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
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
    narrow,
    numbered_in_order,
)
from .attributes import of_evaluations
from .errors import NoResultsYet, StrepError, choose, listing, unknown
from .grouping import Grouping
from .keys import Key
from .notices import Notice
from .restated import Restated, percentile_families, restated_costs
from .schema import QUALITY, WHOLES, Property, follows_table
from .table import Cells, Measured, Table

_DEPARTURES = {
    "negated": (
        "Where no value of {} in a comparison is above 0, they are scaled by their size, "
        "direction turned."
    ),
    "negative": "Negative values of {} get the index 0. Property(scale='range') tells them apart.",
    "zero_best": (
        "The best value of {} is 0, to which nothing has a ratio, so the others are scaled "
        "against half the smallest positive value."
    ),
    "mixed_signs": "The values of {} have mixed signs, so they are scaled from worst to best.",
    "no_logarithm": (
        "Values of {} at or below 0 have no logarithm, so they count as half the smallest "
        "positive value."
    ),
}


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
    scale_notices: tuple[Notice, ...]
    repeat_mode: str
    keep_failed: bool
    origin: "Evaluations | None" = None
    kept: Rows = field(default_factory=lambda: EVERY)
    """The position of each evaluation in `whole`."""

    def __len__(self) -> int:
        return len(self.comparison)

    @cached_property
    def sizes(self) -> Ints:
        """The number of evaluations in each comparison."""
        return np.bincount(self.comparison)

    @cached_property
    def first_rows_by_comparison(self) -> Ints:
        return _first_few(self.comparison)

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

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.row_notices, *self.scale_notices)

    @cached_property
    def derived(self) -> "WeakValueDictionary[Hashable, Evaluations]":
        """These evaluations under the filters and on the scales that are still in use."""
        return WeakValueDictionary()

    def attribute(self, name: Hashable) -> pd.Series:
        return of_evaluations(self.table.attributes[name], self.of_run, self.first_run)

    @cached_property
    def attributes(self) -> pd.DataFrame:
        """A row per evaluation. Where averaged repeats disagree, it has no value."""
        names = self.table.attributes.columns
        found = {place: self.attribute(name).array for place, name in enumerate(names)}
        return pd.DataFrame(found, self.labels, copy=False).set_axis(names, axis=1)

    def among(self, kept: Bools) -> "Evaluations":
        """These evaluations on the ratio scale afresh, as if the others had never been."""
        renumbered, rows = np.cumsum(kept) - 1, np.flatnonzero(kept)
        comparison, labels = combine(self.comparison[rows]), self.labels[rows]
        measured = {column.name: column.cells.among(kept, renumbered) for column in self.columns}
        columns, departures = _scaled(self.table, measured, comparison, labels)
        before = self.comparison[rows[first_rows(comparison)]]
        return replace(
            self,
            labels=labels,
            keys={role: key.take(rows) for role, key in self.keys.items()},
            comparison=comparison,
            first_run=self.first_run[rows],
            of_run=np.where((self.of_run >= 0) & kept[self.of_run], renumbered[self.of_run], -1),
            failed=self.failed[rows],
            restated={pair: where[before] for pair, where in self.restated.items()},
            columns=columns,
            scale_notices=departures,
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
    columns, departures = _scaled(table, measured, comparison, labels)
    return Evaluations(
        table=table,
        labels=labels,
        keys=keys | {"method": method},
        comparison=comparison,
        first_run=runs,
        of_run=of_run,
        failed_runs=np.flatnonzero(~kept & ~usable.empty),
        failed=np.zeros(len(runs), dtype=bool),
        restated=restated_costs(table, measured, comparison, _first_few(comparison)),
        columns=columns,
        row_notices=(*table.notices, *notices, *repeated.notices),
        scale_notices=departures,
        repeat_mode=repeat_mode,
        keep_failed=bool(keep_failed),
    )


def _scaled(
    table: Table, measured: Measured, comparison: Ints, labels: pd.Index
) -> tuple[tuple[Column, ...], tuple[Notice, ...]]:
    count, columns = int(comparison.max()) + 1, []
    departed: dict[str, dict[Hashable, Ints]] = {}
    for name, cells in measured.items():
        if not len(cells.values):
            continue
        described = table.schema.properties[name]
        comparisons, slot, slots = _slots(cells.rows, comparison, count)
        index, departures = indices.scale(cells.values, slot, slots, described)
        ratio = index
        if not follows_table(described):
            ratio = indices.ratios(cells.values, slot, slots, described.better == "higher")
        columns.append(
            Column(name, described, cells, described.scale, index, ratio, comparisons, slot, slots)
        )
        for kind, applied in departures.items():
            if applied.any() and not (kind == "negated" and cells.negated):
                departed.setdefault(kind, {})[name] = narrow(cells.rows, applied)
    notices = [
        Notice(
            kind,
            _DEPARTURES[kind].format(listing(found)),
            tuple(found),
            tuple(labels[np.unique(np.concatenate(list(found.values())))]),
            warns=True,
        )
        for kind, found in departed.items()
    ]
    return tuple(columns), tuple(notices)


def _first_few(comparison: Ints) -> Ints:
    """Four rows of each comparison, in a column each. They rule out most that needs all rows."""
    return Grouping(comparison, int(comparison.max()) + 1).first(4).T


def _slots(rows: Rows, comparison: Ints, count: int) -> tuple[Rows, Ints, int]:
    """Number only the comparisons that a property is in, so a sparse one costs little."""
    if isinstance(rows, slice):
        return EVERY, comparison, count
    comparisons, slot = numbered_in_order(comparison[rows], count)
    return comparisons, slot, count if isinstance(comparisons, slice) else len(comparisons)
