"""What failed runs mean for their methods: a mean of fewer repeats, or no evaluation at all."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from .arrays import Ints, combine, first_rows
from .errors import counted, listing
from .evaluations import Evaluations
from .keys import Key, comparison_of, named
from .notices import Notice, about_cells
from .schema import ROLES

_FAILED_CELLS = {
    True: ("so there is no score or rank for", "To score such a row, empty that cell."),
    False: ("which counts as missing, for", ""),
}
"""By whether the evaluation has failed: what follows from a cell that says so, and the fix."""


class Failures(NamedTuple):
    lost_runs: Ints
    """For each evaluation, how many of its runs failed."""
    method: Ints
    comparison: Ints
    """Pairs of a method that is scored somewhere, and a comparison in which all its runs failed."""


def failures_of(evaluations: Evaluations) -> Failures:
    runs, table, scored = evaluations.failed_runs, evaluations.table, evaluations.keys["method"]
    lost = _stated_runs(evaluations, failed=True)
    if not len(runs):
        stated = _stated_failures(evaluations) if table.about.failed_in else (runs, runs)
        return Failures(lost, *stated)

    def of_alike(codes: Ints, values: Ints) -> Ints:
        """For each failed run, the value of an evaluation with the same code, or -1."""
        found = np.full(codes.max() + 1, -1)
        found[codes[evaluations.first_run]] = values
        return np.asarray(found[codes[runs]])

    setting = comparison_of(table.keys)
    comparison, plain = of_alike(setting, evaluations.comparison), table.keys["method"]
    # A run has the name of the evaluation whose settings it shares, with whatever was added to it.
    method = of_alike(combine(setting, plain.codes, *table.variants()), scored.codes)
    is_repeat = (method >= 0) & (evaluations.repeat_mode != "keep")
    method = np.where(is_repeat, method, scored.names.get_indexer(plain.at(runs)))
    known, count = np.isin(method, scored.codes) & (comparison >= 0), len(scored.names)
    pairs, times = np.unique(comparison[known] * count + method[known], return_counts=True)
    row = pd.Index(evaluations.comparison * count + scored.codes).get_indexer(pd.Index(pairs))
    lost[row[row >= 0]] += times[row >= 0]
    return Failures(lost, pairs[row < 0] % count, pairs[row < 0] // count)


def _stated_failures(evaluations: Evaluations) -> tuple[Ints, Ints]:
    """The methods and comparisons of `About.failed_in`, where both are here but not together."""
    stated, keys = pd.DataFrame(evaluations.table.about.failed_in), evaluations.keys
    scored, first, setting = keys["method"], first_rows(evaluations.comparison), [*ROLES[1:]]
    places = pd.MultiIndex.from_arrays([keys[role].at(first) for role in setting])
    comparison = places.get_indexer(pd.MultiIndex.from_frame(stated[setting]))
    method, count = scored.names.get_indexer(pd.Index(stated["method"])), len(scored.names)
    has_row = np.isin(comparison * count + method, evaluations.comparison * count + scored.codes)
    failed = np.isin(method, scored.codes) & (comparison >= 0) & ~has_row
    return method[failed], comparison[failed]


def runs_behind(evaluations: Evaluations) -> Ints:
    """For each evaluation, how many runs were averaged into it."""
    return _stated_runs(evaluations, failed=False)


def _stated_runs(evaluations: Evaluations, failed: bool) -> Ints:
    """A row is one sound run, unless its source says how many it stands for."""
    table, kept = evaluations.table, evaluations.of_run >= 0
    if table.about.run_counts:
        counts = table.frame[table.about.run_counts[failed]].to_numpy(float)
        return np.bincount(evaluations.of_run[kept], counts[kept]).astype(np.intp)
    return np.zeros(len(evaluations), np.intp) if failed else np.bincount(evaluations.of_run[kept])


def failure_notes(evaluations: Evaluations) -> Key:
    """For each evaluation a text such as "1 of 3 runs failed"; empty where nothing did."""
    kept, lost = runs_behind(evaluations), failures_of(evaluations).lost_runs
    causes, labels = np.zeros(len(evaluations), dtype=np.intp), [""]
    for name, rows in _with_failed_cells(evaluations).items():
        causes[rows] = len(labels)
        labels.append(f" ({evaluations.table.schema.properties[name].label or name})")

    def note(row: int) -> str:
        runs, cause = kept[row] + lost[row], labels[causes[row]]
        if evaluations.failed[row]:
            return f"All {runs:,} runs failed{cause}" if runs > 1 else f"The run failed{cause}"
        if lost[row]:
            return f"{lost[row]:,} of {runs:,} runs failed"
        return cause and f"A run failed{cause}"

    codes = combine(kept, lost, causes, evaluations.failed.astype(np.intp))
    return named(codes, [note(row) for row in first_rows(codes)])


def _with_failed_cells(evaluations: Evaluations) -> dict[Hashable, Ints]:
    """By property, the evaluations in which one of its cells says that a run failed."""
    cells, properties = evaluations.table.failed_cells, evaluations.table.schema.properties
    found = {name: evaluations.of_run[cells[name]] for name in cells if name in properties}
    return {name: rows[rows >= 0] for name, rows in found.items() if (rows >= 0).any()}


def about_failures(evaluations: Evaluations) -> Iterator[Notice]:
    found = _with_failed_cells(evaluations)
    for unscored, (result, fix) in _FAILED_CELLS.items():
        own = {name: rows[evaluations.failed[rows] == unscored] for name, rows in found.items()}
        if own := {name: rows for name, rows in own.items() if len(rows)}:
            rows = np.unique(np.concatenate([*own.values()]))
            methods = listing(evaluations.keys["method"].take(rows).used(), 4)
            finding = f"A cell of {listing(own)} says that the run failed, {result} {methods}."
            yield from about_cells("failed_cells", own, evaluations.labels, finding, fix)
    if not len(evaluations.failed_runs) and not evaluations.table.about.run_counts:
        return
    lost = failures_of(evaluations).lost_runs
    if len(rows := np.flatnonzero(lost)):
        kept = runs_behind(evaluations)
        row = int(rows[np.argmin(kept[rows] / lost[rows])])
        method, dataset = (evaluations.keys[role].name(row) for role in ("method", "dataset"))
        where = f" on {dataset!r}" if evaluations.table.schema.dataset else ""
        finding = (
            f"Failed runs leave {counted(len(rows), 'evaluation')} with fewer repeats, which may "
            f"flatter a method: {method!r}{where} rests on {kept[row]:,} of "
            f"{kept[row] + lost[row]:,} runs."
        )
        yield Notice("fewer_repeats", finding, rows=tuple(evaluations.labels[rows]), warns=True)
