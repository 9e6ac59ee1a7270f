"""One side of a join: a table as `score` reads it, with its repeats averaged, and its keys."""

import os
import re
import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Ints, combine, first_rows, in_parallel, spread_out
from ..core.errors import StrepError, counted, listing, unknown
from ..core.evaluations import Evaluations
from ..core.failures import failures_of, runs_behind
from ..core.keys import column_key, of_evaluations
from ..core.notices import Notice
from ..core.schema import ROLES, Property
from ..core.table import About, Table
from ..scoring import read_and_scale
from .names import folded

SETTING, ATTRIBUTE, ERROR = "setting", "attribute", "error"
KEY_ROLES = (*ROLES, SETTING)
_BYTES_A_ROW = 10
_PHASE = re.compile(r"(?<![a-z])(infer(ence)?|train(ing)?|test|eval|val|predict(ion)?)(?![a-z])")


@dataclass(frozen=True)
class Side:
    frame: pd.DataFrame
    """A row per evaluation, with its measurements as numbers."""
    roles: dict[Hashable, str]
    """For each column that is no property: one of `KEY_ROLES`, or `ATTRIBUTE` or `ERROR`."""
    properties: dict[Hashable, Property]
    origins: pd.DataFrame
    """For each row, and each table by its position, the row that it came from."""
    runs: Ints
    """For each row, how many sound runs are behind it, and how many failed."""
    about: About
    notices: tuple[Notice, ...]

    def named(self, *roles: str) -> list[Hashable]:
        return [name for role in roles for name, own in self.roles.items() if own == role]

    def rows(self, rows: Ints) -> "Side":
        index = pd.RangeIndex(len(rows))
        frame, origins = (own.take(rows).set_axis(index) for own in (self.frame, self.origins))
        return replace(self, frame=frame, origins=origins, runs=self.runs.take(rows, axis=0))


def error_of(name: Hashable) -> str:
    return f"{name}_stderr"


def evaluated(tables: Sequence[Any]) -> list[Evaluations]:
    """Long files are read side by side. A caller's function or study stays on its own thread."""

    def read(position: int) -> Evaluations:
        try:
            return read_and_scale(tables[position], {"repeats": "auto"})[0]
        except StrepError as error:
            raise type(error)(f"Table {position} of the join cannot be read. {error}") from error

    if not all(isinstance(own, str | os.PathLike) and os.path.isfile(own) for own in tables):  # noqa: PTH113
        return [*map(read, range(len(tables)))]
    rows = min(map(os.path.getsize, tables)) // _BYTES_A_ROW
    # The parsers' own filters would cross between threads, and outlive the call.
    with warnings.catch_warnings(action="ignore"):
        return in_parallel(read, range(len(tables)), rows)


def side_of(
    evaluations: Evaluations, position: int, on: Sequence[Hashable]
) -> tuple[Side, pd.Index]:
    """The table's side, and the method of each row; none where it was averaged into another."""
    table, size = evaluations.table, len(evaluations)
    roles = _roles(table, position, on)
    columns: dict[Hashable, Any] = {}
    for name, role in roles.items():
        own = table.attributes[name] if name in table.attributes else table.frame[name]
        if role in ROLES and len(getattr(table.schema, role)) == 1 and own.dtype.kind == "O":
            own = pd.Series(table.keys[role].spelled)  # without the links and marks of its cells
        columns[name] = of_evaluations(own, evaluations.of_run, evaluations.first_run)
    for name, column in evaluations.by_name.items():
        cells = column.cells
        columns[name] = spread_out(cells.rows, cells.values, size)
        if cells.spread is not None and error_of(name) not in columns:
            count = 1 if cells.count is None else np.nan_to_num(cells.count, nan=1)
            columns[error_of(name)] = spread_out(cells.rows, cells.spread / np.sqrt(count), size)
            roles[error_of(name)] = ERROR
    properties = {name: table.schema.properties[name] for name in evaluations.by_name}
    kept = [n for n in evaluations.row_notices if n.warns or n.kind == "averaged"]
    notices = tuple(replace(notice, rows=()) for notice in kept)
    frame, origins = pd.DataFrame(columns, copy=False), pd.DataFrame({position: range(size)})
    runs = np.column_stack([runs_behind(evaluations), failures_of(evaluations).lost_runs])
    side = Side(frame, roles, properties, origins, runs, table.about, notices)
    methods = pd.Index(table.keys["method"].spelled)
    methods = methods if len(methods) == size else methods.take(evaluations.first_run)
    # Beside another table's costs, a run that ran out of memory would look sound.
    side = side.rows(np.flatnonzero(~evaluations.failed)) if evaluations.failed.any() else side
    if any(notice.kind == "numbered" for notice in evaluations.row_notices):
        side = _averaged(side, position)
        merged = np.setdiff1d(np.flatnonzero(~evaluations.failed), side.origins[position])
        methods = methods.where(~np.isin(np.arange(size), merged))
    return side, methods


def _roles(table: Table, position: int, on: Sequence[Hashable]) -> dict[Hashable, str]:
    for name in on:
        if name not in table.frame or name in table.left_out:
            raise unknown(f"key for table {position}:", name, [*table.frame])
    schema = table.schema
    roles: dict[Hashable, str] = {name: role for role in ROLES for name in getattr(schema, role)}
    roles |= {name: SETTING for name in table.variant_columns if name not in roles}
    others = (name for name in (*table.attributes, *on) if name not in schema.properties)
    return roles | {name: ATTRIBUTE for name in others if name not in roles}


def _averaged(side: Side, position: int) -> Side:
    """Rows that nothing tells apart would each meet every partner."""
    keys = [column_key(side.frame[name]).codes for name in side.named(*KEY_ROLES)]
    same = combine(*keys) if keys else np.arange(len(side.frame))
    means = side.frame[pd.Index([*side.properties])].groupby(same).mean()
    count = int((np.bincount(same)[same] > 1).sum())
    finding = (
        f"Nothing tells {counted(count, 'row')} of table {position} apart, so they are averaged."
    )
    notice = Notice("join_averaged", finding, warns=True, fix="Add a column that does.")
    side = side.rows(first_rows(same))
    side.frame[means.columns] = means.to_numpy()
    return replace(side, notices=(*side.notices, notice))


def shared_keys(left: Side, right: Side) -> dict[Hashable, Hashable]:
    """The method, and every dataset, task, environment or setting that both have."""
    pairs: dict[Hashable, Hashable] = {}

    def pair_by(likeness: Any, *roles: str) -> None:
        own, theirs = (
            [name for name in side.named(*roles) if name not in taken]
            for side, taken in ((left, pairs), (right, pairs.values()))
        )
        # Of train_size and test_size, the other table's size is the one that results are about.
        theirs.sort(key=lambda name: "train" in str(name).lower())
        for name in sorted(own, key=lambda name: "train" in str(name).lower()):
            if alike := [other for other in theirs if likeness(other) == likeness(name)]:
                pairs[name] = alike[0]
                theirs.remove(alike[0])

    pair_by(folded, *KEY_ROLES)
    pair_by(lambda name: folded(_PHASE.sub("", str(name).lower())), *KEY_ROLES)
    for role in ROLES:
        if not pairs.keys() & left.named(role) or not {*pairs.values()} & {*right.named(role)}:
            pair_by(lambda _: role, role)  # noqa: B023
    methods = pairs.keys() & left.named("method") or {*pairs.values()} & {*right.named("method")}
    if not pairs or (not methods and left.named("method") + right.named("method")):
        raise StrepError(
            f"The tables have no common key: one has {listing(left.frame)}, and the other "
            f"{listing(right.frame)}. Name a column of each, as in on=['model', 'name']."
        )
    return pairs
