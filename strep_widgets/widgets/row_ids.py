"""Finding rows by their method, dataset, task and environment, which survive a change of data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Ints, combine, spread_out
from ..core.evaluations import Evaluations
from ..core.schema import ROLES
from .view import rows_of


def _rows_named(evaluations: Evaluations, names: Mapping[str, pd.Index | Sequence[str]]) -> Ints:
    """For each entry of the four roles' names, its position among the evaluations, or -1."""
    if not len(names["method"]):
        return np.empty(0, dtype=np.intp)
    size, columns = len(evaluations), []
    for role in ROLES:
        key = evaluations.keys[role]
        columns.append(np.concatenate([key.codes, key.names.get_indexer(pd.Index(names[role]))]))
    codes = combine(*(column + 1 for column in columns))
    rows = np.full(codes.max() + 1, -1)
    rows[codes[:size]] = np.arange(size)
    return rows[codes[size:]]


def rows_named(
    evaluations: Evaluations, names: Mapping[str, Any], renamed: Mapping[str, str]
) -> Ints:
    """The rows that have or had these names, less those that are gone."""
    found = _rows_named(evaluations, names)
    if renamed:
        methods = [renamed.get(name, name) for name in list(names["method"])]
        now = _rows_named(evaluations, {**names, "method": methods})
        found = np.where(now >= 0, now, found)
    return found[found >= 0]


def renamed_methods(
    before: Evaluations, after: Evaluations, earlier: Mapping[str, str]
) -> dict[str, str]:
    """Methods' former names, `earlier` ones included, to those that they have now.

    A name made of settings changes as runs arrive, from "forest" to "forest (depth=3)". The row
    keeps its label and its measurements.
    """
    old, new = before.keys["method"], after.keys["method"]
    rows = np.flatnonzero(~new.names.isin(old.names)[new.codes])
    were = rows_of(before, after.labels[rows])
    rows, were = rows[were >= 0], were[were >= 0]
    alike = _measured_alike(before, were, after, rows)
    found = dict(zip(old.at(were[alike]).tolist(), new.at(rows[alike]).tolist(), strict=True))
    older = {former: name for former, name in earlier.items() if former not in old.names}
    return {former: found.get(name, name) for former, name in older.items()} | found


def _measured_alike(before: Evaluations, rows: Ints, after: Evaluations, others: Ints) -> Bools:
    """Whether the first run of each row and of its counterpart agree in every shared property."""
    shared = [name for name in before.by_name if name in after.by_name] if len(rows) else []
    alike = np.full(len(rows), bool(shared))
    for name in shared:
        first, second = (
            spread_out(cells.rows, cells.values, len(own.of_run))[own.first_run[at]]
            for own, at in ((before, rows), (after, others))
            for cells in [own.table.cells[name]]
        )
        alike &= (first == second) | (np.isnan(first) & np.isnan(second))
    return alike
