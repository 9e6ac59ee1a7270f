"""What unscored columns add to a property: its spread, its number of repeats, its missing cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...core.arrays import EVERY, Floats, positions, spread_out
from ...core.table import Cells
from ...core.units import conversion
from ..data import listed
from ..profile import MEASURED, Column
from ..profile.pairs import inverse_of
from ..profile.values import values_at
from .decisions import Decisions
from .properties import Scored

_MOST_COMPARED = 60


def with_gaps_filled(made: Decisions, found: dict[Column, Scored]) -> dict[Column, Scored]:
    """From its complement or reciprocal. Where the caller lists the properties, nothing is."""
    unused = [] if "property" in made.closed else made.having("unused")
    others = [c for c in unused if c.header.kind in MEASURED and c.form == "number"]
    others, fullest = others[:_MOST_COMPARED], sorted(found, key=lambda c: -len(c.cells.values))
    filled, size = dict(found), len(made.profile.frame)
    for kept in fullest[:_MOST_COMPARED] if others else ():
        cells = found[kept].cells
        as_read = cells.values is kept.cells.values
        inverses = tuple(one for column in others if as_read and (one := inverse_of(column, kept)))
        if inverses and not isinstance(cells.rows, slice):
            values = kept.numbers()
            for one in inverses:
                values = np.where(np.isnan(values), one.as_kept(one.column.numbers()), values)
            spread = None if cells.spread is None else spread_out(cells.rows, cells.spread, size)
            cells = replace(cells, rows=EVERY, values=values, spread=spread).keep(~np.isnan(values))
        filled[kept] = found[kept]._replace(cells=cells, inverses=inverses)
    return filled


def with_spreads(made: Decisions, found: dict[Column, Scored]) -> dict[Column, Scored]:
    """A spread's reason then names its owner."""
    unused, result = sorted(made.having("unused"), key=lambda column: column.at), dict(found)
    by_stem = {column.header.stem: column for column in found}
    left_of = {column: before for before, column in pairwise(made.profile.columns.values())}
    siblings: dict[tuple[str, ...], list[Column]] = defaultdict(list)
    for column in unused:
        siblings[column.header.stem].append(column)
    of_all = [column for column in unused if _counts_repeats(column)]
    # A bare "std" belongs to a bare "mean", or else to the column on its left.
    means = [c for c in found if not c.header.stem and "mean" in c.header.keys]
    for spread in sorted(filter(_is_spread, unused), key=lambda c: not c.says("deviations")):
        stem, left = spread.header.stem, left_of.get(spread)
        owner = by_stem.get(stem) if stem else means[0] if len(means) == 1 else left
        owner = left if stem and left in found and left.header.stem == stem else owner
        if owner in result and (one := result[owner]).cells.spread is None:
            own = spread.parsed.unit or spread.meaning.unit
            # "Accuracy std (%)" is in the unit of the accuracy, even where that is a fraction.
            factor = 1 if own == "%" else float(conversion(own, one.described.unit))
            count = _count(siblings[stem], of_all, one.cells) if spread.says("deviations") else None
            cells = replace(one.cells, spread=abs(_at(spread, one.cells)) * factor, count=count)
            result[owner] = one._replace(cells=cells)
            reason = f"the spread of {owner.name!r}"
            made.roles[spread] = made.roles[spread]._replace(rule="owned spread", reason=reason)
    return result


def _is_spread(column: Column) -> bool:
    is_other = column.says("extreme") or {*column.header.keys} & {"var", "variance", "iqr"}
    return column.header.kind == "spread" and not is_other and column.form == "number"


def _counts_repeats(column: Column) -> bool:
    first, *others = column.header.keys or ("",)
    return first in ("n", "num") and set() < {*others} <= listed("repeats") and column.is_whole


def _at(column: Column, cells: Cells) -> Floats:
    values = values_at(column.cells, positions(cells.rows, len(cells.values)))
    return np.where(np.isfinite(values), values, np.nan)


def _count(siblings: Sequence[Column], of_all: Sequence[Column], cells: Cells) -> Floats | None:
    """How many repeats lie behind a standard deviation."""
    numbers = [column for column in siblings if column.form == "number"]
    if parts := [column for column in numbers if column.header.statistic == "part"]:
        return np.sum([~np.isnan(_at(part, cells)) for part in parts], axis=0, dtype=float)  # type: ignore[no-any-return]
    counts = [*(column for column in numbers if column.header.statistic == "count"), *of_all]
    return _at(counts[0], cells) if counts else None
