"""The same evaluation and the same property in two tables, also under another name."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

import numpy as np
import pandas as pd

from ..core.arrays import Ints, spread_out
from ..core.evaluations import Column, Evaluations
from ..core.keys import column_key
from ..core.outcome import Outcome
from ..core.schema import ROLES
from ..core.units import convertible


@dataclass(frozen=True)
class Matched:
    """The evaluations of two outcomes, numbered alike. Those that both filter out are -1."""

    keys: pd.DataFrame
    before: Ints
    after: Ints
    """For each evaluation before the filters, its row of `keys`."""


def matched(before: Outcome, after: Outcome) -> Matched:
    """A row that only crosses a filter has changed, and has neither come nor gone."""
    sides = [
        pd.DataFrame({role: one.whole.keys[role].spelled for role in ROLES})
        for one in (after, before)
    ]
    sides[1]["method"] = _as_named_in(after.whole, before.whole)
    both = pd.concat(sides, ignore_index=True)
    numbers = both.groupby(list(ROLES), sort=False).ngroup().to_numpy()
    new, old = np.split(numbers, [len(after.whole)])
    compared = np.zeros(len(both), dtype=bool)
    compared[old[before.kept]] = compared[new[after.kept]] = True
    keys = both.drop_duplicates(ignore_index=True)
    return Matched(keys, np.where(compared[old], old, -1), np.where(compared[new], new, -1))


def paired(
    before: Evaluations, after: Evaluations
) -> Iterator[tuple[Column | None, Column | None]]:
    """Each property in both tables, or in the one that has it."""
    left, earlier = dict(before.by_name), _earlier_names(before, after)
    for column in after.columns:
        old = left.get(earlier.get(column.name, column.name))
        if old and _is_comparable(old.described.unit, column.described.unit):
            yield left.pop(old.name), column
        else:
            yield None, column
    yield from ((column, None) for column in left.values())


def _earlier_names(before: Evaluations, after: Evaluations) -> dict[Hashable, Hashable]:
    """For each renamed property that can be only one of those that have gone, that one's name."""
    gone = [column for column in before.columns if column.name not in after.by_name]
    come = [column for column in after.columns if column.name not in before.by_name]
    pairs = [(old.name, new.name) for old, new in product(gone, come) if _is_renamed(old, new)]
    uses = Counter(chain(*pairs))
    return {new: old for old, new in pairs if uses[old] == uses[new] == 1}


def _is_comparable(old: str | None, new: str | None) -> bool:
    return not old or not new or convertible(old, new)


def _is_renamed(old: Column, new: Column) -> bool:
    same = (old.label.casefold(), old.higher) == (new.label.casefold(), new.higher)
    return same and convertible(old.described.unit, new.described.unit)


def _as_named_in(after: Evaluations, before: Evaluations) -> "pd.Series[str]":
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
