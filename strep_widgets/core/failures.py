"""What failed runs mean for their methods: a mean of fewer repeats, or no evaluation at all."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .arrays import Ints, combine, first_rows
from .errors import counted, listing
from .evaluations import Evaluations
from .keys import Key, column_key, named
from .notices import Notice


@dataclass(frozen=True)
class Failures:
    lost_runs: Ints
    """For each evaluation, how many of its runs failed."""
    method: Ints
    comparison: Ints
    """Pairs of a method that is scored somewhere, and a comparison in which all its runs failed."""


def failures_of(evaluations: Evaluations) -> Failures:
    runs, keys = evaluations.failed_runs, evaluations.table.keys
    lost = _counted(evaluations, failed=True)
    if not len(runs):
        return Failures(lost, runs, runs)
    setting = combine(*(keys[role].codes for role in ("dataset", "task", "environment")))
    of_setting = np.full(setting.max() + 1, -1)
    of_setting[setting[evaluations.first_run]] = evaluations.comparison
    scored = evaluations.keys["method"]
    # A run has the name of the evaluation whose settings it shares, with whatever was added to it.
    variants = (
        column_key(evaluations.table.frame[name]).codes
        for name in evaluations.table.variant_columns
    )
    variant = combine(setting, keys["method"].codes, *variants)
    of_variant = np.full(variant.max() + 1, -1)
    of_variant[variant[evaluations.first_run]] = scored.codes
    by_name = scored.names.get_indexer(keys["method"].at(runs))
    is_repeat = (of_variant[variant[runs]] >= 0) & (evaluations.repeat_mode != "keep")
    method = np.where(is_repeat, of_variant[variant[runs]], by_name)
    comparison = of_setting[setting[runs]]
    known = np.isin(method, scored.codes) & (comparison >= 0)
    count = len(scored.names)
    pairs, times = np.unique(comparison[known] * count + method[known], return_counts=True)
    row = pd.Index(evaluations.comparison * count + scored.codes).get_indexer(pd.Index(pairs))
    lost[row[row >= 0]] += times[row >= 0]
    return Failures(lost, pairs[row < 0] % count, pairs[row < 0] // count)


def runs_behind(evaluations: Evaluations) -> Ints:
    """For each evaluation, how many runs were averaged into it."""
    return _counted(evaluations, failed=False)


def _counted(evaluations: Evaluations, failed: bool) -> Ints:
    """A row is one sound run, unless its source says how many it stands for."""
    table, kept = evaluations.table, evaluations.of_run >= 0
    if not table.about.run_counts:
        return (
            np.zeros(len(evaluations), np.intp) if failed else np.bincount(evaluations.of_run[kept])
        )
    counts = table.frame[table.about.run_counts[failed]].to_numpy(float)
    return np.bincount(evaluations.of_run[kept], counts[kept]).astype(np.intp)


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
    yield from _about_failed_cells(evaluations)
    yield from _about_lost_runs(evaluations)


def _about_failed_cells(evaluations: Evaluations) -> Iterator[Notice]:
    found = _with_failed_cells(evaluations)
    for unscored, result, fix in (
        (True, "so there is no score or rank for", "Pass keep_failed=True to score such rows."),
        (False, "which counts as missing, for", ""),
    ):
        own = {name: rows[evaluations.failed[rows] == unscored] for name, rows in found.items()}
        if columns := tuple(name for name, rows in own.items() if len(rows)):
            rows = np.unique(np.concatenate([*own.values()]))
            methods = listing(evaluations.keys["method"].take(rows).used(), 4)
            finding = f"A cell of {listing(columns)} says that the run failed, {result} {methods}."
            labels = tuple(evaluations.labels[rows])
            yield Notice("failed_cells", finding, columns, labels, warns=True, fix=fix)


def _about_lost_runs(evaluations: Evaluations) -> Iterator[Notice]:
    if not len(evaluations.failed_runs) and not evaluations.table.about.run_counts:
        return
    lost = failures_of(evaluations).lost_runs
    rows = np.flatnonzero(lost)
    if len(rows):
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
