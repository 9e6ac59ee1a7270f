"""The columns that are neither role nor property: settings, repeats, status and the rest."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Bools, Ints, combine
from ...core.keys import Key
from ...core.schema import QUALITY, ROLES
from ..headers.vocabulary import key_of_name, listed, vocabulary
from .columns import Column

REASONS = {
    "setting": "a setting",
    "progress": "how far training went",
    "incidental": "background information",
    "fold": "tells repeats apart",
    "run": "identifies the run",
    "date": "a date",
    "id": "an identifier",
    "note": "a note",
    "status": "the run's status",
    "rank": "a rank, which follows from other columns",
    "spread": "a spread",
    "undirected": "neither higher nor lower is clearly better",
    "metric": "names the metric",
    "text": "holds text",
    "whole": "whole numbers with no known name",
    "empty": "holds no value",
    **{role: f"describes the {role}" for role in ROLES},
}
_TELLING = ("method", "dataset", "task", "setting", "environment", "metric", "text", "progress")
_BITS = (1, 2, 3, 4, 8, 16, 32, 64)


def kind_of(column: Column) -> str:
    """What a column is, by its header and its cells: "measure", "unknown", or one of `REASONS`."""
    kind, form = column.header.kind, column.form
    if form == "empty":
        return "empty"
    if form == "date" and kind != "setting":
        return "date"
    if form == "number":
        return _of_numbers(column)
    if kind == "measure":
        measure = column.header.meaning.measure
        if measure and measure.section == "parameters":
            return "incidental"
        of_quality = measure is not None and measure.group == QUALITY
        is_outcome = of_quality if form == "flag" else column.header.keys[-1] in ("error", "err")
        return "note" if is_outcome else "text"
    if kind == "knob":
        return "setting"
    return "text" if kind in ("unknown", "value", "undirected") else kind


def _of_numbers(column: Column) -> str:
    header = column.header
    kind, keys, measure = header.kind, header.keys, header.meaning.measure
    if kind == "measure" and measure and not header.meaning.unit:
        return _of_measure(column)
    if kind == "knob":
        return "setting"
    if kind == "value" or keys == ("test",) or (kind in (*ROLES, "metric") and not column.is_whole):
        return "unknown"
    if kind in ("run", "fold") and not column.is_whole:
        return "unknown"
    if kind in ROLES:
        return "fold" if keys == ("split",) else "setting"
    if kind == "undirected" and keys[-1] in ("n", "sample"):
        return "whole"
    if kind != "unknown" or column.reading.unit is not None or header.meaning.unit:
        return kind
    distinct = np.unique(column.some_values)
    few = len(distinct) <= min(6, len(column.some_values) // 3)
    if few and (distinct == distinct.round(4)).all() and not column.is_whole:
        return "setting"
    return "whole" if column.is_whole else kind


def _of_measure(column: Column) -> str:
    """Some names of measurements are names of settings too, and the values tell which."""
    header, reading = column.header, column.reading
    word, measure = header.keys[header.meaning.at], header.meaning.measure
    if reading.unit is not None:
        return "measure"
    if header.keys == ("time",) and any(
        k <= reading.low < reading.high < 3 * k for k in (1e9, 1e12)
    ):
        return "date"
    last = vocabulary().kinds.get(header.keys[-1], ("",))[0]
    if word not in ("precision", "size", "r", "p") and last != "progress":
        return "measure"
    if not column.is_whole:
        return "measure"
    if word == "precision" and reading.high > 1 and np.isin(column.some_values, _BITS).all():
        return "setting"
    if word in ("r", "p") or (word == "size" and not (column.some_values % 8).any()):
        return "setting"
    quality = measure is not None and measure.group == QUALITY
    return "undirected" if last == "progress" and quality else "measure"


@dataclass(frozen=True)
class Extras:
    repeats: tuple[Hashable, ...]
    variants: tuple[Hashable, ...]
    unfinished: Bools | None


def sort_out(rest: Sequence[Column], keys: Mapping[str, Key]) -> Extras:
    """Find the repeats, the settings and the status among the unused columns."""
    kinds = {column: kind_of(column) for column in rest}

    def of(*wanted: str) -> list[Column]:
        return [
            column
            for kind in wanted
            for column in sorted(
                (c for c in rest if kinds[c] == kind), key=lambda c: c.header.preference
            )
        ]

    variants = of(*_TELLING, "whole", "incidental")
    uncertain = of("text", "progress", "whole", "incidental")
    if folds := of("fold"):
        names = [c for c in variants if c not in uncertain and _names_runs(c, folds[0])]
        uncertain, kinds = uncertain + names, kinds | dict.fromkeys(names, "text")
    if uncertain and folds:
        same = combine(*(key.codes for key in keys.values()))
        sure = [column.key.codes for column in variants if column not in uncertain]
        variants = [c for c in variants if c not in uncertain] + _needed(
            uncertain, kinds, combine(same, *sure), folds
        )
    unfinished = [found for column in of("status") if (found := _unfinished(column)).any()]
    return Extras(
        repeats=tuple(column.name for column in of("fold", "run", "date")),
        variants=tuple(column.name for column in variants),
        unfinished=np.logical_or.reduce(unfinished) if unfinished else None,
    )


def _names_runs(column: Column, fold: Column) -> bool:
    """Text that is new in every row while the seeds recur, as a run's name or checkpoint is."""
    size = len(column.series)
    return column.form == "text" and len(column.key.names) == size >= 2 * len(fold.key.names)


def _needed(
    uncertain: list[Column], kinds: Mapping[Column, str], same: Ints, folds: list[Column]
) -> list[Column]:
    """Those that are settings, rather than things that happen to differ between repeats."""
    # A seed is often new for every run, so where there is a fold, that shows what was repeated.
    told = combine(same, folds[0].key.codes)
    needed = []
    for column in uncertain:
        codes = column.key.codes
        groups = combine(same, codes)
        finer = combine(told, codes) if told.max() + 1 < len(told) else told
        clashes = finer.max() > told.max()
        repeated = kinds[column] == "text" and (groups.max() + 1) * 2 <= len(same)
        # What tells nearly every row from the others is an outcome, unless the rows need it.
        if (clashes and (groups.max() < finer.max() or kinds[column] == "text")) or repeated:
            needed.append(column)
            same, told = groups, finer
    return needed


def _unfinished(column: Column) -> Bools:
    names = [key_of_name(name.rpartition(".")[2] or name) for name in column.key.names]
    if column.header.keys[-1] in ("failed", "crashed"):
        flags = [name in ("true", "yes", "1") for name in names]
    else:
        flags = [name.partition(":")[0] in listed("unfinished") for name in names]
    found: Bools = np.array(flags, dtype=bool)[column.key.codes]
    return found
