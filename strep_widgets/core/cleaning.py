"""Before scaling: failed measurements, task-independent values and failed runs."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

import numpy as np
import pandas as pd

from .arrays import EVERY, Bools, Floats, Ints, any_in_group, combine, marked, narrow, spread_out
from .errors import NoResultsYet, StrepError, counted, listing
from .notices import Notice, about_cells
from .schema import QUALITY, WHOLES
from .table import Cells, Measured, Table

_KEEP = "Pass keep_failed=True to score such rows."
_PLACEHOLDERS = {
    "infinite": ("Infinity is a failed measurement, and", ""),
    "placeholder": (
        "A zero or negative value that means 'not measured' would win, so it",
        "If a zero is real, use Property(zero_is_missing=False).",
    ),
}


def without_placeholders(table: Table, labels: pd.Index) -> tuple[Measured, list[Notice]]:
    """Drop infinities, and the zeros and negative values that stand for "not measured"."""
    found: dict[str, dict[Hashable, Ints]] = {kind: {} for kind in _PLACEHOLDERS}
    cleaned = {}
    for name, described in table.schema.properties.items():
        cells = table.cells[name]
        low, high = cells.values.min(initial=1), cells.values.max(initial=1)
        if np.isinf(low) or np.isinf(high):
            finite = np.isfinite(cells.values)
            found["infinite"][name] = narrow(cells.rows, ~finite)
            cells = cells.keep(finite)
        whole = WHOLES.get(described.unit or "", 100)
        if described.samples and (outside := (cells.values < 0) | (cells.values > whole)).any():
            raise StrepError(
                f"samples= is for a proportion such as an accuracy, but {name!r} holds "
                f"{cells.values[outside][0]:g}. Leave out samples=, or correct its unit."
            )
        if low <= 0 and (described.zero_is_missing or cells.never_negative):
            real = cells.values > 0 if described.zero_is_missing else cells.values >= 0
            if not real.all():
                found["placeholder"][name] = narrow(cells.rows, ~real)
                cells = cells.keep(real)
        cleaned[name] = cells
    notices: list[Notice] = []
    for kind, (cause, fix) in _PLACEHOLDERS.items():
        count = counted(sum(map(len, found[kind].values())), "cell")
        finding = f"{cause} counts as missing: {count} of {listing(found[kind])}."
        notices += about_cells(kind, found[kind], labels, finding, fix)
    return cleaned, notices


def _filled_across_tasks(table: Table, measured: Measured) -> Measured:
    """Fill in a task-independent property from the same method under another task."""
    names = [name for name, p in table.schema.properties.items() if p.independent_of_task]
    if not names or len(table.keys["task"].names) < 2:
        return measured
    same = combine(*(table.keys[role].codes for role in ("method", "dataset", "environment")))
    filled = dict(measured)
    # The same variant of the method is the best donor; failing that, the method as a whole.
    for alike in (combine(same, *table.variants()), same):
        per_task = combine(alike, table.keys["task"].codes)
        filled |= {name: _fill(filled[name], alike, per_task) for name in names}
    return filled


def _fill(cells: Cells, alike: Ints, per_task: Ints) -> Cells:
    size = len(alike)
    counts = np.bincount(alike[cells.rows], minlength=size)[alike]
    in_own_task = np.bincount(per_task[cells.rows], minlength=size)[per_task]
    gaps = (counts > 0) & (in_own_task == 0)
    if not gaps.any():
        return cells
    sums = np.bincount(alike[cells.rows], cells.values, size)[alike]
    whole = cells.changed(EVERY, lambda own: spread_out(cells.rows, own, size))
    whole.values[gaps] = sums[gaps] / counts[gaps]
    return whole.keep(~np.isnan(whole.values))


class UsableRows:
    """Which runs to score. Those that are left out are either `empty`, or failed."""

    def __init__(self, table: Table, comparison: Ints, labels: pd.Index) -> None:
        self.table, self.comparison, self.labels = table, comparison, labels
        self.reported, self.notices = without_placeholders(table, labels)
        self.measured = _filled_across_tasks(table, self.reported)
        self.kept = np.ones(len(comparison), dtype=bool)
        self.empty = ~self.kept
        self._size, properties = len(comparison), table.schema.properties
        self._qualities = [name for name in properties if properties[name].group == QUALITY]

    def leave_out_failures(self, keep_failed: bool, spot_failures: bool) -> None:
        table, measured = self.table, self.measured
        if table.unfinished is not None and not keep_failed:
            why = "marked as failed, pruned or running, since an unfinished run looks fast."
            self._leave_out(table.unfinished, "unfinished", why)
        if table.crashed is not None and spot_failures and not keep_failed:
            why = "whose exit code, flag or error message says that the run failed."
            self._leave_out(table.crashed, "unfinished", why)
        has_quality = marked((measured[name].rows for name in self._qualities), self._size)
        if not has_quality.all():
            blank = ~marked((cells.rows for cells in measured.values()), self._size)
            if spot_failures:
                failed = blank & self._says_failed()
                self._leave_out(failed, "failed", "in which the run failed.", fix="")
            self.empty = blank & self.kept
            self._leave_out(blank, "empty_rows", "with no measurement at all.", fix="")
        if not keep_failed and not has_quality.all():
            lacks = ~has_quality & any_in_group(has_quality & self.kept, self.comparison)
            why = "with no quality measurement where others have one"
            self._leave_out(lacks, "failed", f"{why}, since an unfinished run looks fast.")
        if spot_failures and not keep_failed:
            why = "whose errors are all exactly 0, as a crashed run's are."
            self._leave_out(self._crashed(), "crashed", why)
            why = "whose qualities and costs are all exactly 0, as a crashed run's are."
            self._leave_out(self._all_zero(), "crashed", why)
        if not self.kept.any():
            reasons = " ".join(notice.message for notice in self.notices)
            raise NoResultsYet(
                f"No row is left to score in {listing(table.schema.properties)}. {reasons} "
                "Name columns that hold measurements with properties=[...]."
            )

    def leave_out_failed_repeats(self, of_run: Ints) -> bool:
        """Those that would be averaged with a sound run. Says whether there were any."""
        failed = self._says_failed() & self.kept
        failed &= any_in_group(self.kept & ~failed, of_run + 1)
        self._leave_out(failed, "failed", "in which a cell says that the run failed.")
        return bool(failed.any())

    def failed_on_a_cost(self, of_run: Ints) -> Bools:
        """For each run, whether its evaluation has no sound run, and one that failed on a cost."""
        costs = self.table.schema.properties.keys() - set(self._qualities)
        failed = (rows for name, rows in self.table.failed_cells.items() if name in costs)
        has_sound = any_in_group(~self._says_failed(), of_run + 1)
        return any_in_group(marked(failed, self._size), of_run + 1) & ~has_sound

    def _says_failed(self) -> Bools:
        return marked(self.table.failed_cells.values(), self._size)

    def _leave_out(self, rows: Bools, kind: str, why: str, fix: str = _KEEP) -> None:
        dropped, keys = np.flatnonzero(rows & self.kept), self.table.keys
        if len(dropped):
            self.kept = self.kept & ~rows
            methods = listing(keys["method"].take(dropped).used(), 4)
            if len(keys["dataset"].names) > 1:
                methods += f", on {listing(keys['dataset'].take(dropped).used(), 3)}"
            finding = f"Left out {counted(len(dropped), 'row')} ({methods}) {why}"
            labels = tuple(self.labels[dropped])
            self.notices.append(Notice(kind, finding, rows=labels, warns=True, fix=fix))

    def _all_zero(self) -> Bools:
        """In a merit at least, and in a cost that is never 0 otherwise, as a free model's is."""
        properties = self.table.schema.properties
        merits = [name for name in self._qualities if properties[name].better == "higher"]
        costs = properties.keys() - {*self._qualities}
        # The table's own cells, which still have any zero that stands for a gap.
        rows_where = partial(self._rows_where, self.table.cells)
        if not (found := rows_where(merits, lambda values: values == 0)).any():
            return found
        measured = rows_where(properties, lambda values: values != 0)
        zeros = (rows_where([cost], lambda values: values == 0) for cost in costs)
        found &= marked((np.flatnonzero(z) for z in zeros if not (z & measured).any()), self._size)
        return found & ~measured & any_in_group(measured, self.comparison)

    def _rows_where(
        self, cells: Measured, names: Iterable[Hashable], test: Callable[[Floats], Bools]
    ) -> Bools:
        return marked((narrow(cells[n].rows, test(cells[n].values)) for n in names), self._size)

    def _crashed(self) -> Bools:
        """Errors that are all 0, beside a merit of 0 or rivals whose errors are all far from 0."""
        properties, measured = self.table.schema.properties, self.measured
        known = [name for name in self._qualities if not properties[name].guessed]
        errors = [name for name in known if properties[name].better == "lower"]
        rows_where = partial(self._rows_where, measured)
        perfect = rows_where(errors, lambda values: values == 0) & self.kept
        if not perfect.any():
            return perfect
        perfect &= ~rows_where(errors, lambda values: values != 0)
        merits = [name for name in known if name not in errors]
        useless = rows_where(merits, lambda values: values <= 0)
        useless &= any_in_group(rows_where(merits, lambda v: v > 0) & ~useless, self.comparison)
        # A perfect merit, such as an R² of 1, bears the zeros out.
        far = ~rows_where(merits, lambda values: (values == 1) | (values == 100))
        judged = np.zeros_like(perfect)
        for name in errors:
            cells, unit = measured[name], properties[name].unit or ""
            if (cells.values == 0).any():
                rivals = (self.kept & ~perfect)[cells.rows]
                own = self.comparison[cells.rows]
                far[cells.rows] &= _far_from_zero(cells.values, rivals, own, unit, len(errors) > 1)
                judged[cells.rows] = True
        return np.asarray(perfect & (useless | (far & judged)))


def _far_from_zero(values: Floats, rivals: Bools, groups: Ints, unit: str, several: bool) -> Bools:
    """For each cell, whether no error of its comparison's rivals makes a true 0 believable.

    A rate or a count does reach 0, so there the best rival must be well above it too.
    """
    errors = pd.Series(np.where(rivals, values, np.nan)).groupby(groups)
    least = errors.transform("min")
    floor = 0.05 * WHOLES[unit] if unit in WHOLES else 10 * (values == values.round()).all()
    apart = least > errors.transform("median") * (0.1 if several else 0.5)
    return (apart & (least >= floor) & (errors.transform("count") >= 3)).to_numpy()
