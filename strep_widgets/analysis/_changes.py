"""What differs between two tables of results, measurement by measurement."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints, marked
from ..core.errors import listing
from ..core.evaluations import Column, Evaluations
from ..core.filters import SLACK
from ..core.keys import column_key
from ..core.notices import Notice, warn
from ..core.outcome import Outcome
from ..core.schema import QUALITY, ROLES
from ..core.scores import Scores, outcome_of
from ..core.units import conversion, convertible
from ._change_noise import TableRuns, margin, newly_failed

_SHARES = ("fraction", "%")
_ABOUT = 4 / 3
"""Two values within this ratio of each other are in the same unit."""
_LEAST_MEMORY = 1e6
"""The kernel's count of a process's bytes is noise below this."""
_PUBLIC = ["property", "before", "after", "change", "unit", "relative", "within_noise"]


class Matched(NamedTuple):
    """The evaluations of two outcomes, numbered alike. Those that both filter out are -1."""

    keys: pd.DataFrame
    before: Ints
    after: Ints
    """For each evaluation before the filters, its row of `keys`."""


class Compared(NamedTuple):
    rows: Matched
    tables: tuple[TableRuns, TableRuns]
    cells: pd.DataFrame
    """The columns of `changes` by row of `rows.keys`, with `change` "same" too, and four more:
    `failed` runs that are new, whether the change is `too_fine` to be measured, whether the unit
    is `in_doubt`, and whether it was `rescaled`."""

    @property
    def notices(self) -> list[Notice]:
        sentences = {
            "rescaled": "The values of {} changed between fraction and per cent, and are compared "
            "in one unit.",
            "in_doubt": "Some values of {} may be a fraction or per cent, and count as the worse.",
        }
        named = {kind: self.cells["property"][self.cells[kind]].unique() for kind in sentences}
        return [
            Notice(kind, sentences[kind].format(listing(names)), tuple(names), warns=True)
            for kind, names in named.items()
            if len(names)
        ]


def changes(before: Scores, after: Scores) -> pd.DataFrame:
    """A row per evaluation and property that got better or worse, or that came or went.

    Only measurements are compared, so a rival that moves the scale changes nothing. A property
    is matched by its name, or else by what it measures (`latency_ms` and `latency_s`).

    Returns:
        `method`, `dataset`, `task`, `environment`, `property`, `before`, `after` and `change`
        ("better", "worse", "added" or "removed"). Both values are in `unit`, that of `after`.
        `relative` is their difference as a share of `before`. `within_noise` says whether repeats
        or ± figures explain it at 95 %, and is missing without them. The test is Nadeau and
        Bengio's on the same folds, and otherwise Welch's, and the earlier spread alone must explain
        it too. The spread of single calls, such as `latency_std`, does not count.
    """
    found = compared(outcome_of(before), outcome_of(after))
    warn(found.notices)
    cells = found.cells.loc[found.cells["change"] != "same", _PUBLIC]
    return pd.concat([found.rows.keys.loc[cells.index], cells], axis=1).reset_index(drop=True)


def compared(before: Outcome, after: Outcome) -> Compared:
    rows = _matched(before, after)
    tables = TableRuns(before.whole, rows.before), TableRuns(after.whole, rows.after)
    parts = [_of_property(tables, *pair) for pair in _paired(before.whole, after.whole)]
    return Compared(rows, tables, pd.concat(parts).sort_index(kind="stable"))


@np.errstate(all="ignore")
def _factors(old: Column, new: Column, was: Floats, now: Floats) -> tuple[Floats, Bools, bool]:
    """What puts each earlier value in the later unit, where that is a guess, and if all changed.

    Reading tells fractions from per cent by their size, which a broken model upsets. So here the
    unit has changed only if every value says so, and elsewhere a doubt counts against the change.
    """
    units, ones = (old.described.unit, new.described.unit), np.ones(len(was))
    ratio, both = now / was, np.isfinite(now / was)
    shares = any(unit in _SHARES for unit in units)
    if not (shares or (not any(units) and new.group == QUALITY and old.higher)):
        return ones * float(conversion(*units)), ones < 0, False
    if all(re.search("%|pct|per ?cent", str(column.name).lower()) for column in (old, new)):
        return ones, ones < 0, False
    for factor, fractions in ((100, was), (0.01, now)) if both.any() else ():
        in_step = abs(np.log(ratio[both] / factor)) < np.log(_ABOUT)
        if in_step.all() and abs(fractions[both]).min() <= 1:
            return ones * factor, ones < 0, True
    if not shares or units == ("%", "%"):
        return ones, ones < 0, False
    other = np.select([(was <= 1) & (now > 1), (was > 1) & (now <= 1)], [100, 0.01], 1)
    in_doubt = (other != 1) & ~(abs(np.log(ratio)) < np.log(2))
    return np.where(in_doubt & ((other > 1) == old.higher), other, 1.0), in_doubt, False


@np.errstate(all="ignore")
def _of_property(
    tables: tuple[TableRuns, TableRuns], old: Column | None, new: Column | None
) -> pd.DataFrame:
    column = new or old
    assert column is not None
    rows = np.union1d(tables[0].rows_with(old), tables[1].rows_with(new))
    was, now = tables[0].side(old, rows), tables[1].side(new, rows)
    factors, in_doubt, rescaled = _factors(old or column, column, was.values, now.values)
    was = was.times(pd.Series(factors, rows))
    difference, noise = now.values - was.values, margin(was, now, rows, tables)
    counted = column.name in tables[1].about.measured and column.described.icon == "memory"
    too_fine = (abs(difference) <= _LEAST_MEMORY) & (counted and column.described.unit == "B")
    kinds = {
        "added": np.isnan(was.values),
        "removed": np.isnan(now.values),
        "same": np.isclose(was.values, now.values, rtol=SLACK, atol=0),
        "better": (difference > 0) == (old or column).higher,
    }
    unit: object = column.described.unit or ""
    if old and old.described.unit in _SHARES and unit in _SHARES:
        # A value that is compared as it stands keeps the unit that it had.
        unit = np.select([factors > 1, factors < 1], ["%", "fraction"], old.described.unit)
    explained, unknown = abs(difference) <= noise, np.isnan(difference + noise)
    columns = {
        "property": pd.Series([column.name] * len(rows), rows, dtype=object),
        "before": was.values,
        "after": now.values,
        "change": np.select([*kinds.values()], [*kinds], "worse"),
        "unit": unit,
        "relative": difference / np.abs(was.values),
        "within_noise": pd.arrays.BooleanArray(explained | too_fine, unknown & ~too_fine),
        "failed": newly_failed(was, now, rows, tables),
    }
    doubts = {"too_fine": too_fine, "in_doubt": in_doubt, "rescaled": rescaled}
    return pd.DataFrame(columns | doubts, index=rows)


def _matched(before: Outcome, after: Outcome) -> Matched:
    """A row that only crosses a filter has changed, and has neither come nor gone."""
    keys = after.whole.keys, before.whole.keys
    sides = [pd.DataFrame({role: own[role].spelled for role in ROLES}) for own in keys]
    sides[1]["method"] = _as_named_in(after.whole, before.whole)
    both = pd.concat(sides, ignore_index=True)
    numbers = both.groupby(list(ROLES), sort=False).ngroup().to_numpy()
    new, old = np.split(numbers.astype(np.intp), [len(after.whole)])
    compared = marked([old[before.kept], new[after.kept]], len(both))
    rows = both.drop_duplicates(ignore_index=True)
    return Matched(rows, np.where(compared[old], old, -1), np.where(compared[new], new, -1))


def _paired(before: Evaluations, after: Evaluations) -> Iterator[tuple[Column | None, ...]]:
    """Each property in both tables, or in the one that has it."""
    gone = [column for column in before.columns if column.name not in after.by_name]
    come = [column for column in after.columns if column.name not in before.by_name]
    pairs = [(old.name, new.name) for old, new in product(gone, come) if _is_renamed(old, new)]
    uses, left = Counter(chain(*pairs)), dict(before.by_name)
    earlier = {new: old for old, new in pairs if uses[old] == uses[new] == 1}
    for column in after.columns:
        old = left.get(earlier.get(column.name, column.name))
        units = old.described.unit if old else None, column.described.unit
        is_comparable = not all(units) or convertible(*units)
        yield left.pop(old.name) if old and is_comparable else None, column
    yield from ((column, None) for column in left.values())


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
    displaced = (places < 0) & found.to_frame().assign(at=before.comparison).duplicated(keep=False)
    return found.where(~displaced, names + " (earlier)")


def _has_additions(evaluations: Evaluations) -> bool:
    plain = evaluations.table.keys["method"].at(evaluations.first_run)
    return bool((plain != evaluations.keys["method"].spelled).any())


def _identities(evaluations: Evaluations, settings: Sequence[Hashable]) -> pd.MultiIndex:
    """Rows that nothing else tells apart are told by the order of their measurements."""
    table, first, size = evaluations.table, evaluations.first_run, len(evaluations)
    keys = [*(table.keys[role] for role in ROLES), *(column_key(table.frame[n]) for n in settings)]
    frame = pd.DataFrame({place: key.at(first) for place, key in enumerate(keys)})
    columns = sorted(evaluations.columns, key=lambda column: column.label)
    order = np.lexsort([column.cells.by_row(size) for column in columns])
    place = frame.iloc[order].groupby(list(frame.columns), sort=False).cumcount()
    return pd.MultiIndex.from_frame(frame.assign(place=place))
