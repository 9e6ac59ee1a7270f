"""What reading hands to the core: a results table with its meaning settled."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from .arrays import EVERY, Bools, Floats, Ints, Rows, narrow, spread_out
from .keys import Key, column_key
from .notices import Notice
from .schema import Schema


@dataclass(frozen=True, eq=False, repr=False)
class Cells:
    """The filled cells of one property. Empty ones cost nothing, so `values` holds no NaN."""

    rows: Rows
    values: Floats
    spread: Floats | None = None
    """Beside each value, its ± figure or the standard deviation of its repeats; else NaN."""
    count: Floats | None = None
    """Beside each value, how many repeats it is the mean of, where known."""
    negated: bool = False
    """The name says that the values are negated, so turning them round needs no notice."""
    never_negative: bool = False
    """A time or a price, say: 0 is real, but a negative value is a placeholder."""

    def by_row(self, size: int) -> Floats:
        """The values in a column of `size` rows, with NaN in the gaps. Not to be written to."""
        if isinstance(self.rows, slice):
            return self.values
        return spread_out(self.rows, self.values, size)

    def changed(self, rows: Rows, change: Callable[[Floats], Floats]) -> "Cells":
        """In other rows, with the same change to the values and to what stands beside them."""
        spread, count = (None if own is None else change(own) for own in (self.spread, self.count))
        return replace(self, rows=rows, values=change(self.values), spread=spread, count=count)

    def keep(self, kept: Bools) -> "Cells":
        return self if kept.all() else self.changed(narrow(self.rows, kept), lambda own: own[kept])

    def among(self, kept: Bools, renumbered: Ints) -> "Cells":
        """The cells of the kept rows, where old row `i` is now row `renumbered[i]`."""
        cells = self.keep(kept[self.rows])
        full = len(cells.values) == renumbered[-1] + 1
        return replace(cells, rows=EVERY if full else renumbered[cells.rows])


Measured = Mapping[Hashable, Cells]
RUN_COUNTS = ("sound_runs", "failed_runs")


@dataclass(frozen=True)
class About:
    """What is known of the methods and datasets beyond the table."""

    methods: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    datasets: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    caveat: str = ""
    """One sentence on a fault of the whole database, which every label repeats."""
    measured: Mapping[Hashable, str] = field(default_factory=dict)
    """How this library got a property: "measured", "sampled", "counted" or "estimated"."""
    measured_once: frozenset[Hashable] = frozenset()
    """Properties whose one value stands in all repeats of a method, and is one measurement."""
    folds: Mapping[Hashable, tuple[Hashable, ...]] = field(default_factory=dict)
    """For a property that is a mean over folds, the unscored columns that hold each fold."""
    test_ratio: float | str | None = None
    """A fold's test size over its training size, or the unscored column that holds it."""
    run_counts: tuple[str, ...] = ()
    """For rows that are already means, the unscored columns of their sound and failed runs."""
    failed_in: tuple[Mapping[str, str], ...] = ()
    """By the names of its roles, each evaluation whose runs all failed and that has no row."""
    gap_counts: Mapping[Hashable, str] = field(default_factory=dict)
    """Beside `run_counts` and by property, the column of the sound runs that lack it."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Table:
    source: pd.DataFrame
    """The user's own rows, as `model.selected` returns them."""
    frame: pd.DataFrame
    """One row per run, with the user's row labels and the distinct names that `schema` uses."""
    source_rows: Ints | None = None
    """For each row of `source`, its row of `frame` or -1; None where they are the same rows."""
    schema: Schema
    """Complete: every property has its group, direction, unit, label, description and icon."""
    keys: Mapping[str, Key]
    """The method, dataset, task and environment of each row."""
    cells: Measured
    unfinished: Bools | None = None
    """Rows whose own status says failed, pruned or running."""
    crashed: Bools | None = None
    """Rows with another mark of failure, such as an exit code or an error message."""
    failed_cells: Mapping[Hashable, Ints] = field(default_factory=dict)
    """By property, the rows whose cell holds a word such as "OOM" or "timeout" for a number."""
    repeat_columns: tuple[Hashable, ...] = ()
    """Seed, fold, run id and timestamp: rows that differ only in these are repeats."""
    variant_columns: tuple[Hashable, ...] = ()
    """Settings that make two rows of one method different things, the most telling first."""
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The columns that describe a run, typed, in the order of `frame`. None is from `ignore=`."""
    left_out: tuple[Hashable, ...] = ()
    """The columns from `ignore=`, whose cells never leave the kernel."""
    not_given: tuple[Hashable, ...] = ()
    """The measurements that `properties=` leaves out."""
    links: Key | None = None
    """Each row's http or https link; the empty name where it has none."""
    about: About = field(default_factory=About)
    notices: tuple[Notice, ...] = ()

    def variants(self) -> list[Ints]:
        return [column_key(self.frame[name]).codes for name in self.variant_columns]
