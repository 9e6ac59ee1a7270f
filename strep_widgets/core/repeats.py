"""Rows that share method, dataset, task and environment: averaged, or told apart by name."""

from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .arrays import (
    EVERY,
    Bools,
    Floats,
    Ints,
    Rows,
    any_in_group,
    combine,
    first_rows,
    numbered_in_order,
    varies_in_group,
)
from .errors import counted, listing, shorten
from .keys import UNKNOWN, Key, column_key, joined, named
from .notices import Notice
from .table import Cells, Measured, Table

REPEATS = ("auto", "mean", "keep")
_AVERAGE = "Pass repeats='mean' to average them."
_KEEP = "Pass repeats='keep' to keep each."


@dataclass(frozen=True)
class Repeats:
    method: Key
    """Each row's method, with what tells it apart added to the name."""
    evaluation: Ints | None
    """The evaluation that each row is averaged into; None where nothing is averaged."""
    notices: list[Notice]


def resolve(table: Table, rows: Rows, comparison: Ints, labels: pd.Index, mode: str) -> Repeats:
    """Decide what becomes of the repeats among `rows`, whose comparisons and labels are given."""
    method = table.keys["method"].take(rows)
    if _are_distinct(joint := comparison * len(method.names) + method.codes):
        return Repeats(method, None, [])

    def keys(columns: Sequence[Hashable]) -> dict[Hashable, Key]:
        return {name: column_key(table.frame[name]).take(rows) for name in columns}

    same, notices = combine(joint), []
    if mode != "mean":
        telling = table.variant_columns + (table.repeat_columns if mode == "keep" else ())
        renamed, same, used = _tell_apart(method, same, keys(telling))
        if used:
            changed = np.asarray(renamed.at(EVERY) != method.at(EVERY))
            finding = f"Rows of one method that differ in {listing(used)} are kept apart, with that"
            named_rows = tuple(labels[changed].tolist())
            notices.append(
                Notice(
                    "variants",
                    f"{finding} added to the name.",
                    tuple(used),
                    named_rows,
                    fix=_AVERAGE,
                )
            )
        method = renamed

    repeated = (np.bincount(same) > 1).take(same)
    averaged, across = repeated & (mode == "mean"), []
    if mode == "auto" and repeated.any():
        for name, key in keys(table.repeat_columns).items():
            differs = varies_in_group(key.codes, same)
            across += [name] if differs.any() else []
            averaged |= differs
    numbered = repeated & ~averaged
    if numbered.any():
        method = _number(method, same, numbered)
        finding = (
            f"Nothing tells {counted(int(numbered.sum()), 'row')} apart from others of the same "
            "method, so they are numbered."
        )
        notices.append(
            Notice("numbered", finding, rows=tuple(labels[numbered].tolist()), fix=_AVERAGE)
        )
    if not averaged.any():
        return Repeats(method, None, notices)
    evaluation = same
    if numbered.any():
        evaluation = combine(np.where(averaged, same, len(same) + np.arange(len(same))))
    merged = int(evaluation.max()) + 1 - np.count_nonzero(~averaged)
    finding = (
        f"Averaged {counted(int(averaged.sum()), 'repeated row')} into "
        f"{counted(int(merged), 'evaluation')}"
        f"{f', across {listing(across)}' if across else ''}."
    )
    concerned = labels if averaged.all() else labels[averaged]
    notices.append(Notice("averaged", finding, tuple(across), tuple(concerned.tolist()), fix=_KEEP))
    return Repeats(method, evaluation, notices)


def _are_distinct(codes: Ints) -> bool:
    if codes.max() + 1 < len(codes):
        return False
    ordered = np.sort(codes)
    return bool((ordered[1:] != ordered[:-1]).all())


def _tell_apart(
    method: Key, same: Ints, columns: Mapping[Hashable, Key]
) -> tuple[Key, Ints, list[Hashable]]:
    """Add to each method's name the columns that split its rows further, and only those."""
    parts, used = [], []
    for name, key in columns.items():
        # All rows of the method get the addition, so that it has one name in every comparison.
        needed = any_in_group(varies_in_group(key.codes, same), method.codes)
        if needed.any():
            used.append(name)
            same = combine(same, np.where(needed, key.codes, 0))
            texts = [
                "" if text == UNKNOWN else f", {name}={shorten(text, 200)}" for text in key.names
            ]
            parts.append(named(np.where(needed, key.codes + 1, 0), ["", *texts]))
    if not parts:
        return method, same, used
    addition = joined(parts, "")
    in_brackets = [f" ({text[2:]})" if text else "" for text in addition.names]
    method = joined([method, named(addition.codes, in_brackets)], "")
    return method, combine(same, method.codes), used


def _number(method: Key, same: Ints, numbered: Bools) -> Key:
    place = np.where(numbered, pd.Series(same).groupby(same).cumcount().to_numpy() + 1, 0)
    numbers = ["", *(f" #{number}" for number in range(1, place.max() + 1))]
    return joined([method, named(place, numbers)], "")


def average(measured: Measured, evaluation: Ints, first: Ints, once: Container[object]) -> Measured:
    """The mean of each evaluation's repeats, with their count and standard deviation.

    `first` is each evaluation's first row. The properties in `once` have no repeats of their own.
    """
    count, averaged = np.bincount(evaluation).astype(float), {}
    for name, cells in measured.items():
        if isinstance(cells.rows, slice):
            averaged[name] = _mean(cells, evaluation, first, count.copy())
        else:
            rows, slot = numbered_in_order(evaluation[cells.rows], len(first))
            mean = _mean(cells, slot, first_rows(slot), np.bincount(slot).astype(float))
            averaged[name] = replace(mean, rows=rows)
        if name in once:
            averaged[name] = replace(averaged[name], spread=None, count=None)
    return averaged


def _mean(cells: Cells, slot: Ints, first: Ints, count: Floats) -> Cells:
    # Measured from the first repeat, so that equal repeats have exactly their own mean.
    start = cells.values[first]
    with np.errstate(all="ignore"):
        offset, spread = _offset_and_spread(cells.values, start, slot, count)
        mean = start + offset
        if (overflown := ~np.isfinite(mean)).any():
            mean[overflown] = np.bincount(slot, cells.values / count[slot])[overflown]
    alone = count == 1
    spread[alone] = np.nan if cells.spread is None else cells.spread[first[alone]]
    if cells.count is not None:
        count[alone] = cells.count[first[alone]]
    spread[np.isinf(spread)] = np.nan
    return replace(cells, values=mean, spread=spread, count=count)


def _offset_and_spread(
    values: Floats, start: Floats, slot: Ints, count: Floats
) -> tuple[Floats, Floats]:
    """Each mean's distance from `start`, and the standard deviation, in one pass over the rows."""
    distance = start.take(slot)
    np.subtract(values, distance, out=distance)
    total = np.bincount(slot, distance)
    distance *= distance
    squares = np.bincount(slot, distance) - total * total / count
    return total / count, np.sqrt(np.maximum(squares, 0) / (count - 1))
