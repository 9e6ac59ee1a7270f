"""Everything about a table that no weight changes: its evaluations and their indices."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from . import arrays, indices
from .arrays import EVERY, Bools, Floats, Grades, Grouping, Ints, Rows, combine, first_rows
from .cleaning import UsableRows
from .errors import StrepError, choose, unknown
from .keys import Key, comparison_of, of_evaluations
from .notices import Notice
from .repeats import REPEATS, Repeats
from .restated import Restated, percentile_families, restated_costs
from .schema import QUALITY, ROLES, Property, follows_table
from .table import Cells, Measured, Table

_OUT_OF_STEP = 0.01
_SORTED_WHOLE = 80
"""Where comparisons have more rows than this, their samples come from a random draw."""


class Curve(NamedTuple):
    """What makes a property's balanced index, in each comparison that reports it."""

    bend: Floats
    """A quality's power k, or a cost's middle m."""
    whole: Floats | None
    """For an error rate that is scaled as its complement, 1 or 100; else NaN."""


@dataclass(frozen=True, eq=False, repr=False)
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


class Slots:
    """A slot is a property in a comparison that reports it. They are listed column by column.

    Whatever varies by both, such as a share of the weight, is one array with a value per slot.
    """

    def __init__(self, columns: Sequence[Column], count: int) -> None:
        self._columns, self._sizes, every = columns, [c.slots for c in columns], np.arange(count)
        self.starts, self._count = np.cumsum([0, *self._sizes]), count
        self.comparison = np.concatenate([every[:0], *(every[c.comparisons] for c in columns)])
        self.is_quality: Bools = self.where(lambda column: column.group == QUALITY)

    def each(self, value: Callable[[Column], object], dtype: type = float) -> np.ndarray:
        """A value for every column, in each of its slots."""
        return np.array([*map(value, self._columns)], dtype).repeat(self._sizes)

    def where(self, test: Callable[[Column], object]) -> Bools:
        return self.each(test, bool)

    def in_comparisons(self, values: Floats | Bools) -> Floats:
        """For each comparison, the sum over its slots."""
        return np.asarray(np.bincount(self.comparison, values, self._count), float)

    def by_column(self, values: np.ndarray) -> Iterator[tuple[Column, np.ndarray]]:
        parts = (values[start:end] for start, end in pairwise(self.starts.tolist()))
        return zip(self._columns, parts, strict=True)


@dataclass(frozen=True, eq=False, repr=False)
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
    reported: Measured
    """The cells of `table`, less those that only stand for a missing measurement."""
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
    standing: Grades | None = None
    """For each slot, 0 or why it does not count. None on a scale where every property counts."""

    def __len__(self) -> int:
        return len(self.comparison)

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.columns, len(self.sizes))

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

    def reporting(self, names: Collection[Hashable]) -> Bools:
        """The comparisons that report all of these properties."""
        return self.slots.in_comparisons(self.slots.where(lambda c: c.name in names)) >= len(names)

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
        values = self.by_name[name].cells.by_row(len(self)).copy()
        stays = abs(value - values[row]) <= _OUT_OF_STEP * abs(values[row])
        values[row] = value
        cells = Cells(EVERY, values).keep(~np.isnan(values))
        (changed,) = _scaled(self.table, {name: cells}, self.comparison)
        columns = tuple(changed if own.name == name else own for own in self.columns)
        restated = {pair: own for pair, own in self.restated.items() if stays or name not in pair}
        return replace(self, columns=columns, restated=restated)

    def among(self, kept: Bools) -> "Evaluations":
        """These evaluations on the ratio scale afresh, as if the others had never been."""
        renumbered, rows = np.cumsum(kept) - 1, np.flatnonzero(kept)
        comparison = combine(self.comparison[rows])
        measured = {column.name: column.cells.among(kept, renumbered) for column in self.columns}
        before = self.comparison[rows[first_rows(comparison)]]
        return replace(
            self,
            labels=self.labels[rows],
            keys={role: key.take(rows) for role, key in self.keys.items()},
            comparison=comparison,
            sizes=(sizes := np.bincount(comparison)),
            sample=_sample(comparison, sizes),
            first_run=self.first_run[rows],
            of_run=np.where((self.of_run >= 0) & kept[self.of_run], renumbered[self.of_run], -1),
            failed=self.failed[rows],
            restated={pair: where[before] for pair, where in self.restated.items()},
            columns=_scaled(self.table, measured, comparison),
            origin=None,
            kept=EVERY,
            standing=None,
        )


def evaluate(
    table: Table, repeat_mode: str, keep_failed: bool, spot_failures: bool = True
) -> Evaluations:
    """Clean the table, settle its repeats and put every property on the ratio scale.

    Labels of version 1 were made without `spot_failures`: only a status or a gap was a failure.
    """
    choose("repeats", repeat_mode, REPEATS)
    if not isinstance(keep_failed, bool | np.bool_):
        raise StrepError(f"keep_failed is True or False, not {keep_failed!r}.")
    labels = table.frame.index if table.frame.index.is_unique else pd.RangeIndex(len(table.frame))
    comparison = comparison_of(table.keys)
    usable = UsableRows(table, comparison, labels)
    usable.leave_out_failures(keep_failed, spot_failures)
    repeats = Repeats(table, usable.kept, comparison, labels, repeat_mode)
    failed = np.zeros(len(labels), dtype=bool)
    if spot_failures and table.failed_cells:
        if not keep_failed and usable.leave_out_failed_repeats(repeats.of_run):
            repeats = Repeats(table, usable.kept, comparison, labels, repeat_mode)
        failed = usable.failed_on_a_cost(repeats.of_run)

    first = EVERY if len(repeats.first_run) == len(labels) else repeats.first_run
    comparison = comparison[first] if usable.kept.all() else combine(comparison[first])
    setting = {role: table.keys[role].take(first) for role in ROLES[1:]}
    measured, sizes = repeats.measured(usable.measured), np.bincount(comparison)
    return Evaluations(
        table=table,
        labels=labels[first],
        keys={"method": repeats.method, **setting},
        comparison=comparison,
        sizes=sizes,
        sample=(sample := _sample(comparison, sizes)),
        first_run=repeats.first_run,
        of_run=repeats.of_run,
        reported=usable.reported,
        failed_runs=np.flatnonzero(~usable.kept & ~usable.empty),
        failed=failed[first],
        restated=restated_costs(table, measured, comparison, sample),
        columns=_scaled(table, measured, comparison),
        row_notices=(*table.notices, *usable.notices, *repeats.notices),
        repeat_mode=repeat_mode,
        keep_failed=bool(keep_failed),
    )


def _scaled(table: Table, measured: Measured, comparison: Ints) -> tuple[Column, ...]:
    count = int(comparison.max()) + 1

    def column(name: Hashable) -> Column:
        cells, described = measured[name], table.schema.properties[name]
        # Only the comparisons that it is in are numbered, so a sparse property costs little.
        comparisons, slot = cells.rows, comparison
        if not isinstance(cells.rows, slice):
            comparisons, slot = arrays.numbered_in_order(comparison[cells.rows], count)
        slots = count if isinstance(comparisons, slice) else len(comparisons)
        index, departures = indices.scale(cells.values, slot, slots, described)
        ratio = index
        if not follows_table(described):
            ratio = indices.scale(cells.values, slot, slots, Property(better=described.better))[0]
        scaled = described.scale, index, ratio
        return Column(name, described, cells, *scaled, comparisons, slot, slots, departures)

    filled = {name: len(cells.values) for name, cells in measured.items() if len(cells.values)}
    return tuple(arrays.in_parallel(column, filled, max(filled.values(), default=0)))


def _sample(comparison: Ints, sizes: Ints) -> Ints:
    rows, most = None, _SORTED_WHOLE * len(sizes)
    if len(comparison) > most:
        rows = np.random.default_rng(0).integers(len(comparison), size=most // 4)
        drawn = np.bincount(comparison[rows], minlength=len(sizes))
        if not drawn.all():
            rows = np.append(rows, np.flatnonzero((drawn == 0)[comparison]))
    return Grouping(comparison, len(sizes), rows).first(4).T
