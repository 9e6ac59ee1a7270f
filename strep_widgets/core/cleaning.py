"""Before scaling: failed measurements, task-independent values and failed runs."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from .arrays import EVERY, Bools, Ints, any_in_group, combine, narrow, spread_out
from .errors import counted, listing
from .keys import column_key
from .notices import Notice
from .schema import QUALITY
from .table import Cells, Measured, Table


def without_placeholders(table: Table, labels: pd.Index) -> tuple[Measured, list[Notice]]:
    """Drop infinities, and the zeros and negative values that stand for "not measured"."""
    found: dict[str, dict[Hashable, Ints]] = {"infinite": {}, "placeholder": {}}
    cleaned = {}
    for name, described in table.schema.properties.items():
        cells = table.cells[name]
        low, high = cells.values.min(initial=1), cells.values.max(initial=1)
        if np.isinf(low) or np.isinf(high):
            finite = np.isfinite(cells.values)
            found["infinite"][name] = narrow(cells.rows, ~finite)
            cells = cells.keep(finite)
        if low <= 0 and (described.zero_is_missing or cells.never_negative):
            real = cells.values > 0 if described.zero_is_missing else cells.values >= 0
            if not real.all():
                found["placeholder"][name] = narrow(cells.rows, ~real)
                cells = cells.keep(real)
        cleaned[name] = cells
    wording = {
        "infinite": "Infinity is a failed measurement, and counts as missing: {cells} of {names}.",
        "placeholder": (
            "A zero or negative value that means 'not measured' would win, so it counts as "
            "missing: {cells} of {names}. If a zero is real, use Property(zero_is_missing=False)."
        ),
    }
    notices = []
    for kind, columns in found.items():
        if columns:
            rows = np.concatenate(list(columns.values()))
            message = wording[kind].format(cells=counted(len(rows), "cell"), names=listing(columns))
            concerned = tuple(labels[np.unique(rows)])
            notices.append(Notice(kind, message, tuple(columns), concerned, warns=True))
    return cleaned, notices


def filled_across_tasks(table: Table, measured: Measured) -> Measured:
    """Fill in a task-independent property from the same method under another task."""
    names = [name for name, p in table.schema.properties.items() if p.independent_of_task]
    if not names or len(table.keys["task"].names) < 2:
        return measured
    same = combine(*(table.keys[role].codes for role in ("method", "dataset", "environment")))
    variants = (column_key(table.frame[name]).codes for name in table.variant_columns)
    filled = dict(measured)
    # The same variant of the method is the best donor; failing that, the method as a whole.
    for alike in (combine(same, *variants), same):
        per_task = combine(alike, table.keys["task"].codes)
        filled |= {name: _fill(filled[name], alike, per_task) for name in names}
    return filled


def _fill(cells: Cells, alike: Ints, per_task: Ints) -> Cells:
    size = len(alike)
    counts = np.bincount(alike[cells.rows], minlength=size)[alike]
    in_own_task = np.bincount(per_task[cells.rows], minlength=size)[per_task]
    wanted = (counts > 0) & (in_own_task == 0)
    if not wanted.any():
        return cells
    values = spread_out(cells.rows, cells.values, size)
    sums = np.bincount(alike[cells.rows], cells.values, size)[alike]
    values[wanted] = sums[wanted] / counts[wanted]
    spread = None if cells.spread is None else spread_out(cells.rows, cells.spread, size)
    count = None if cells.count is None else spread_out(cells.rows, cells.count, size)
    whole = replace(cells, rows=EVERY, values=values, spread=spread)
    return replace(whole, count=count).keep(~np.isnan(values))


def usable_rows(
    table: Table, measured: Measured, comparison: Ints, labels: pd.Index, keep_failed: bool
) -> tuple[Bools, Ints, list[Notice]]:
    """Which rows to score, and which are left out as failed. Empty rows are neither."""
    has_any = np.zeros(len(comparison), dtype=bool)
    has_quality = has_any.copy()
    for name, cells in measured.items():
        has_any[cells.rows] = True
        if table.schema.properties[name].group == QUALITY:
            has_quality[cells.rows] = True
    keep, notices = np.ones_like(has_any), []

    def leave_out(rows: Bools, kind: str, why: str) -> None:
        dropped = np.flatnonzero(rows & keep)
        if len(dropped):
            keep[dropped] = False
            methods = listing(table.keys["method"].take(dropped).used(), 4)
            if len(table.keys["dataset"].names) > 1:
                methods += f", on {listing(table.keys['dataset'].take(dropped).used(), 3)}"
            message = f"Left out {counted(len(dropped), 'row')} ({methods}) {why}"
            notices.append(Notice(kind, message, rows=tuple(labels[dropped]), warns=True))

    mend = "since an unfinished run looks fast. Pass keep_failed=True to score such rows."
    if table.unfinished is not None and not keep_failed:
        leave_out(table.unfinished, "unfinished", f"marked as failed, pruned or running, {mend}")
    empty = ~has_any & keep
    leave_out(empty, "empty_rows", "with no measurement at all.")
    if not keep_failed and not has_quality.all():
        failed = ~has_quality & any_in_group(has_quality & keep, comparison)
        leave_out(failed, "failed", f"with no quality measurement where others have one, {mend}")
    return keep, np.flatnonzero(~keep & ~empty), notices
