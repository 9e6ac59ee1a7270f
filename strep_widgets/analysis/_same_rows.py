"""The same evaluation in two tables, although its generated name differs between them."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..core.arrays import spread_out
from ..core.evaluations import Evaluations
from ..core.keys import column_key
from ..core.schema import ROLES


def as_named_in(after: Evaluations, before: Evaluations) -> "pd.Series[str]":
    """The methods of `before`, under the names that they have in `after`.

    "oak" becomes "oak (batch_size=1)" once a second variant comes, and "oak #1" is only a place.
    """
    names = pd.Series(before.keys["method"].spelled)
    if not (_has_additions(before) or _has_additions(after)):
        return names
    telling = dict.fromkeys([*before.table.variant_columns, *after.table.variant_columns])
    shared = [name for name in telling if name in before.table.frame and name in after.table.frame]
    places = _identities(after, shared).get_indexer(_identities(before, shared))
    found = pd.Series(after.keys["method"].spelled.take(places)).where(places >= 0, names)
    # A row whose settings have changed keeps its name, unless another has come to that.
    displaced = (places < 0) & _keys(before, found).duplicated(keep=False)
    return found.where(~displaced, names + " (earlier)")


def _has_additions(evaluations: Evaluations) -> bool:
    plain = evaluations.table.keys["method"].at(evaluations.first_run)
    return bool((plain != evaluations.keys["method"].spelled).any())


def _keys(evaluations: Evaluations, methods: "pd.Series[str]") -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([methods, *(evaluations.keys[r].spelled for r in ROLES[1:])])


def _identities(evaluations: Evaluations, settings: Sequence[Hashable]) -> pd.MultiIndex:
    """Rows that nothing else tells apart are told by the order of their measurements."""
    table, first, size = evaluations.table, evaluations.first_run, len(evaluations)
    keys = [*(table.keys[role] for role in ROLES), *(column_key(table.frame[n]) for n in settings)]
    frame = pd.DataFrame({place: key.at(first) for place, key in enumerate(keys)})
    columns = sorted(evaluations.columns, key=lambda column: column.label)
    order = np.lexsort([spread_out(column.rows, column.cells.values, size) for column in columns])
    place = frame.iloc[order].groupby(list(frame.columns), sort=False).cumcount()
    return pd.MultiIndex.from_frame(frame.assign(place=place))
