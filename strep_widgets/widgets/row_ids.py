"""Finding rows by their method, dataset, task and environment, which survive a change of data."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ..core.arrays import Ints, combine
from ..core.evaluations import Evaluations
from ..core.schema import ROLES
from .view import rows_of


def rows_named(evaluations: Evaluations, names: Mapping[str, pd.Index | Sequence[str]]) -> Ints:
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


def same_rows(before: Evaluations, rows: Ints, after: Evaluations) -> Ints:
    """Where some rows of one table are in another, less those that it lacks."""
    found = rows_named(after, {role: before.keys[role].at(rows) for role in ROLES})
    # More runs may lengthen a name, from "forest" to "forest (depth=3)". The row's label tells.
    missing = np.flatnonzero(found < 0)
    labelled = rows_of(after, before.labels[rows[missing]])
    missing, labelled = missing[labelled >= 0], labelled[labelled >= 0]
    alike = np.ones(len(missing), dtype=bool)
    for role in ROLES:
        old = before.table.keys[role].at(before.first_run[rows[missing]])
        alike &= old == after.table.keys[role].at(after.first_run[labelled])
    old_names, new_names = (
        before.keys["method"].at(rows[missing]),
        after.keys["method"].at(labelled),
    )
    for place, (old_name, new_name) in enumerate(zip(old_names, new_names, strict=True)):
        alike[place] &= _within(old_name, new_name) or _within(new_name, old_name)
    found[missing[alike]] = labelled[alike]
    return found[found >= 0]


def _within(short: str, long: str) -> bool:
    """Whether a name says nothing that the other does not."""

    def words(name: str) -> set[str]:
        return set(name.replace("(", " ").replace(")", " ").replace(",", " ").split())

    return words(short) <= words(long)
