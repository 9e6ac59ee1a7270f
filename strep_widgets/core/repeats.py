"""Rows that share method, dataset, task and environment: averaged, or told apart by name."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from . import arrays
from .arrays import EVERY, Bools, Floats, Ints, Rows, any_in_group, combine, first_rows
from .errors import counted, listing, shorten
from .keys import UNKNOWN, Key, column_key, joined, named
from .notices import Notice
from .table import Cells, Measured, Table

REPEATS = ("auto", "mean", "keep")
_AVERAGE = "Pass repeats='mean' to average them."
_KEEP = "Pass repeats='keep' to keep each."


class Repeats:
    """What becomes of the repeats among the `kept` rows of a table."""

    def __init__(
        self, table: Table, kept: Bools, comparison: Ints, labels: pd.Index, mode: str
    ) -> None:
        self._table, self._kept = table, kept
        self.first_run = self.of_run = self._renumbered = np.arange(len(kept))
        self._rows: Rows = EVERY
        if not kept.all():
            self._rows = self.first_run = np.flatnonzero(kept)
            self._renumbered = np.cumsum(kept) - 1
            self.of_run = np.where(kept, self._renumbered, -1)
        self._labels, self.notices = labels, list[Notice]()
        self.method = table.keys["method"].take(self._rows)
        """Of each evaluation, with what tells it apart added to the name."""
        self._merged: tuple[Ints, Ints] | None = None
        joint = comparison[self._rows] * len(self.method.names) + self.method.codes
        if _are_distinct(joint):
            return
        same = combine(joint)
        if mode != "mean":
            telling = table.variant_columns + (table.repeat_columns if mode == "keep" else ())
            same = self._tell_apart(same, telling)
        if (into := self._evaluations(same, mode)) is not None:
            self._merged = into, (first := first_rows(into))
            self.method, self.first_run = self.method.take(first), self.first_run[first]
            self.of_run = into if kept.all() else np.where(kept, into[self.of_run], -1)

    def _key(self, name: Hashable) -> Key:
        return column_key(self._table.frame[name]).take(self._rows)

    def _note(self, kind: str, finding: str, columns: Iterable[Hashable], rows: Bools) -> None:
        labels = self._labels[self._rows][EVERY if rows.all() else rows]
        fix = _KEEP if kind == "averaged" else _AVERAGE
        self.notices.append(Notice(kind, finding, tuple(columns), tuple(labels.tolist()), fix=fix))

    def _tell_apart(self, same: Ints, columns: Iterable[Hashable]) -> Ints:
        """Add to each method's name the columns that split its rows further, and only those."""
        method, parts = self.method, {}
        for name in columns:
            key = self._key(name)
            # All rows of the method get the addition, so that it has one name in every comparison.
            needed = any_in_group(arrays.varies_in_group(key.codes, same), method.codes)
            if needed.any():
                same = combine(same, np.where(needed, key.codes, 0))
                texts = ("" if t == UNKNOWN else f", {name}={shorten(t, 200)}" for t in key.names)
                parts[name] = named(np.where(needed, key.codes + 1, 0), ["", *texts])
        if not parts:
            return same
        addition = joined([*parts.values()], "")
        in_brackets = [f" ({text[2:]})" if text else "" for text in addition.names]
        self.method = joined([method, named(addition.codes, in_brackets)], "")
        finding = f"Rows of one method that differ in {listing(parts)} are kept apart, with that"
        changed = np.asarray(self.method.at(EVERY) != method.at(EVERY))
        self._note("variants", f"{finding} added to the name.", parts, changed)
        return combine(same, self.method.codes)

    def _evaluations(self, same: Ints, mode: str) -> Ints | None:
        """The one that each row is averaged into, if any is. Other repeats are numbered."""
        repeated = (np.bincount(same) > 1).take(same)
        averaged, across = repeated & (mode == "mean"), []
        for name in self._table.repeat_columns if mode == "auto" and repeated.any() else ():
            differs = arrays.varies_in_group(self._key(name).codes, same)
            across += [name] if differs.any() else []
            averaged |= differs
        if (numbered := repeated & ~averaged).any():
            place = np.where(numbered, pd.Series(same).groupby(same).cumcount().to_numpy() + 1, 0)
            numbers = ["", *(f" #{number}" for number in range(1, place.max() + 1))]
            self.method = joined([self.method, named(place, numbers)], "")
            finding = f"Nothing tells {counted(int(numbered.sum()), 'row')} apart from others of "
            finding += "the same method, so they are numbered."
            self._note("numbered", finding, (), numbered)
            same = combine(same, place)
        if not averaged.any():
            return None
        merged = int(same.max()) + 1 - np.count_nonzero(~averaged)
        finding = f"Averaged {counted(int(averaged.sum()), 'repeated row')} into "
        finding += counted(int(merged), "evaluation")
        finding += f", across {listing(across)}." if across else "."
        self._note("averaged", finding, across, averaged)
        return same

    def measured(self, of_runs: Measured) -> Measured:
        """For each evaluation: the mean of its repeats, with their count and standard deviation."""
        if self._rows is not EVERY:
            of_runs = {n: cells.among(self._kept, self._renumbered) for n, cells in of_runs.items()}
        if self._merged is None:
            return of_runs
        (into, first), found = self._merged, {}
        count = np.bincount(into).astype(float)
        for name, cells in of_runs.items():
            if isinstance(cells.rows, slice):
                found[name] = _mean(cells, into, first, count.copy())
            else:
                rows, slot = arrays.numbered_in_order(into[cells.rows], len(first))
                mean = _mean(cells, slot, first_rows(slot), np.bincount(slot).astype(float))
                found[name] = replace(mean, rows=rows)
            if name in self._table.about.measured_once:
                found[name] = replace(found[name], spread=None, count=None)
        return found


def _are_distinct(codes: Ints) -> bool:
    if (count := codes.max() + 1) <= len(codes):
        return bool(count == len(codes) and np.bincount(codes).all())
    ordered = np.sort(codes)
    return bool((ordered[1:] != ordered[:-1]).all())


@np.errstate(all="ignore")
def _mean(cells: Cells, slot: Ints, first: Ints, count: Floats) -> Cells:
    # Measured from the first repeat, so that equal repeats have exactly their own mean.
    start = cells.values[first]
    distance = start.take(slot)
    np.subtract(cells.values, distance, out=distance)
    total = np.bincount(slot, distance)
    distance *= distance
    squares = np.bincount(slot, distance) - total * total / count
    mean, spread = start + total / count, np.sqrt(np.maximum(squares, 0) / (count - 1))
    if (overflown := ~np.isfinite(mean)).any():
        mean[overflown] = np.bincount(slot, cells.values / count[slot])[overflown]
    alone = count == 1
    spread[alone] = np.nan if cells.spread is None else cells.spread[first[alone]]
    if cells.count is not None:
        count[alone] = cells.count[first[alone]]
    spread[np.isinf(spread)] = np.nan
    return replace(cells, values=mean, spread=spread, count=count)
