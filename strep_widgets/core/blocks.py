"""Dense views of a few rows, holding only the properties reported there.

Analyses, charts, labels and the browser all work on these, so a sparse database never has to be
laid out in full.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from .arrays import Bools, Floats, Grades, Ints, positions, rounded
from .errors import StrepError, counted, listing, unknown
from .evaluations import Column, Evaluations
from .findings import SETTING
from .keys import UNKNOWN, text_of
from .outcome import Outcome
from .schema import QUALITY, WHOLES
from .units import Display, display_of
from .weighing import aggregate

Where = Mapping[str, object]


@dataclass(frozen=True)
class Block:
    """Matrices have a row per evaluation and a column per property; NaN is "not reported"."""

    outcome: Outcome
    rows: Ints
    """Positions among all evaluations, ascending."""
    members: Ints
    """Positions among all columns, ascending."""
    cells: Ints
    """For each row and property, the position among that column's filled cells, or -1."""

    @cached_property
    def columns(self) -> list[Column]:
        return [self.outcome.evaluations.columns[member] for member in self.members]

    def _matrix(self, sources: list[Floats | None]) -> Floats:
        matrix = np.full(self.cells.shape, np.nan, order="F")
        for j, source in enumerate(sources):
            if source is not None:
                matrix[:, j] = source[self.cells[:, j]]
        matrix[self.cells < 0] = np.nan
        return matrix

    @cached_property
    def values(self) -> Floats:
        return self._matrix([column.cells.values for column in self.columns])

    @cached_property
    def indices(self) -> Floats:
        return self._matrix([column.index for column in self.columns])

    @cached_property
    def errors(self) -> Floats:
        """The standard error of a mean of repeats, a ± figure as given, or else a binomial one.

        Few repeats understate the spread, so the error is widened by the ratio of Student's 97.5 %
        quantile to the normal one: its Cornish-Fisher series, closed so that two repeats fit too.
        """
        count = self._matrix([column.cells.count for column in self.columns])
        count[count < 2] = np.nan
        series = [0.382, 0.336, 0.811, 1.304, 1.440, 1.210, 1]
        widening = np.polyval(series, 1 / (count - 1)) / np.sqrt(count)
        spread = self._matrix([column.cells.spread for column in self.columns])
        errors = spread * np.nan_to_num(widening, nan=1)
        for j, column in enumerate(self.columns):
            if samples := column.described.samples:
                whole = self.whole(j)
                rate = (self.values[:, j] / whole).clip(1 / (samples + 2), 1 - 1 / (samples + 2))
                binomial = whole * np.sqrt(rate * (1 - rate) / samples)
                errors[:, j] = np.where(np.isnan(errors[:, j]), binomial, errors[:, j])
        return np.asarray(errors)

    def whole(self, place: int) -> float:
        """For a proportion: 1 or 100, by its unit or else by its values."""
        by_values = 100.0 if np.nanmax(self.values[:, place]) > 1 else 1.0
        return WHOLES.get(self.columns[place].described.unit or "", by_values)

    @cached_property
    def grades(self) -> Grades:
        rated = [self.outcome.index(c).grades[self.cells[:, j]] for j, c in enumerate(self.columns)]
        return np.where(self.cells >= 0, np.stack(rated, axis=1), -1).astype(np.int8)

    @cached_property
    def slots(self) -> list[int]:
        """For a block of one comparison: its slot in each column."""
        filled = self.cells.max(axis=0).tolist()
        return [int(c.slot[cell]) for c, cell in zip(self.columns, filled, strict=True)]

    @cached_property
    def _numbers(self) -> Ints:
        """The same slots, among all."""
        return np.asarray(self.outcome.evaluations.slots.starts[self.members] + self.slots)

    @cached_property
    def shares(self) -> Floats:
        """For a block of one comparison: each property's share of the weight."""
        return self.outcome.shares[self._numbers]

    def shares_within(self, group: str) -> Floats:
        return self.outcome.shares_within(group)[self._numbers]

    @property
    def default_parts(self) -> Floats:
        return self.outcome.default_parts[self._numbers]

    @cached_property
    def displays(self) -> list[Display]:
        """For a block of one comparison: each property's unit, which no filter changes."""
        whole = self.outcome.whole
        own = whole.comparison == whole.comparison[self.outcome.kept[self.rows[0]]]
        columns = (whole.by_name[column.name] for column in self.columns)
        return [display_of(c.described.unit, c.cells.values[own[c.rows]]) for c in columns]

    @cached_property
    def restates(self) -> list[Hashable | None]:
        """For a block of one comparison: the cost that each property only restates, if any."""
        evaluations, names = self.outcome.evaluations, [column.name for column in self.columns]
        here = evaluations.comparison[self.rows[0]]
        pairs = evaluations.restated.items()
        found = {name: kept for (name, kept), where in pairs if where[here] and kept in names}
        return [found.get(name) for name in names]

    @cached_property
    def eligible(self) -> Bools:
        return self.outcome.eligible[self.rows]

    @cached_property
    def ranked(self) -> Bools:
        """The rows that are within the limits and have a score."""
        return self.outcome.rank[self.rows] > 0

    @cached_property
    def winner(self) -> int:
        """For a block of one comparison in which some row has a rank: the first of them."""
        first = self.outcome.rank[self.rows] == 1
        quality = np.nan_to_num(self.outcome.score(QUALITY).values[self.rows])
        return int(np.where(first, quality, -1).argmax())

    def aggregate(self, indices: Floats, shares: Floats) -> Floats:
        """Rounded scores under the current rules; the last axis of both is the properties."""
        rules = self.outcome.rules
        return rounded(aggregate(indices, shares, rules.aggregate, rules.skips))

    def names(self, role: str = "method") -> list[str]:
        return self.outcome.evaluations.keys[role].at(self.rows).tolist()

    def setting(self, role: str) -> str:
        """The dataset, task or environment of the block's first row."""
        return self.outcome.evaluations.keys[role].name(int(self.rows[0]))

    def position(self, name: Hashable) -> int:
        """A property's column in the matrices."""
        names = [column.name for column in self.columns]
        if name not in names:
            raise unknown("property here:", name, names)
        return names.index(name)


def split(outcome: Outcome, part: Ints) -> Iterator[Block]:
    """A block for each number in `part`, ascending; rows marked -1 are in none."""
    evaluations = outcome.evaluations
    count = int(part.max()) + 1
    if not count:
        return
    order = np.argsort(part, kind="stable")
    edges = np.searchsorted(part[order], np.arange(count + 1))
    place = np.empty_like(order)
    place[order] = np.arange(len(order)) - edges[part[order]]
    found: list[list[tuple[int, Ints, Ints]]] = [[] for _ in range(count)]
    for member, column in enumerate(evaluations.columns):
        rows = positions(column.rows, len(evaluations))
        cells = np.flatnonzero(part[rows] >= 0)
        cells = cells[np.argsort(part[rows[cells]], kind="stable")]
        own, places = part[rows[cells]], place[rows[cells]]
        starts = np.flatnonzero(np.diff(own, prepend=-1))
        runs = pairwise([*starts.tolist(), len(cells)])
        for number, (start, end) in zip(own[starts].tolist(), runs, strict=True):
            found[number].append((member, places[start:end], cells[start:end]))
    for start, end, columns in zip(edges[:-1], edges[1:], found, strict=True):
        if end > start:
            matrix = np.full((end - start, len(columns)), -1, order="F")
            for j, (_, places, run) in enumerate(columns):
                matrix[places, j] = run
            yield Block(outcome, order[start:end], np.array([c[0] for c in columns]), matrix)


def comparisons(outcome: Outcome, among: Bools | None = None) -> Iterator[Block]:
    """Every comparison, or those of the rows marked in `among`."""
    part = outcome.evaluations.comparison
    return split(outcome, part if among is None else np.where(among, part, -1))


def block_of(outcome: Outcome, rows: Bools) -> Block:
    return next(split(outcome, np.where(rows, 0, -1)))


def matching(evaluations: Evaluations, where: Where | None) -> Bools:
    """The rows in the named dataset, task and environment; a list names several."""
    rows = np.ones(len(evaluations), dtype=bool)
    if where is None:
        return rows
    if not isinstance(where, Mapping):
        raise StrepError(f"where is a mapping, not {where!r}. Write where={{'dataset': ...}}.")
    schema = evaluations.table.schema
    own_names = {getattr(schema, r)[0]: r for r in SETTING if len(getattr(schema, r)) == 1}
    for name, given in where.items():
        names = [text_of(one) for one in (given if isinstance(given, list | tuple) else [given])]
        # "task" may be the column that names datasets, while the role of that name stays unknown.
        is_role = name in SETTING and (getattr(schema, name) or names == [UNKNOWN])
        role = name if is_role else own_names.get(name, name)
        if role not in SETTING:
            raise unknown("key in where:", name, SETTING)
        key = evaluations.keys[role]
        present = key.take(np.flatnonzero(rows)).used()
        for one in names or [""]:
            if one not in present:
                raise unknown(role, one, present)
        rows &= key.names.isin(names)[key.codes]
    return rows


def single(
    evaluations: Evaluations, rows: Bools, roles: tuple[str, ...] = SETTING, what: str = "This"
) -> Bools:
    """`rows`, if they all share the given roles; otherwise an error that shows how to narrow."""
    found = {role: evaluations.keys[role].take(np.flatnonzero(rows)).used() for role in roles}
    several = {role: names for role, names in found.items() if len(names) > 1}
    if several:
        options = "; ".join(f"{counted(len(n), r)}: {listing(n)}" for r, n in several.items())
        example = {role: names[0] for role, names in several.items()}
        raise StrepError(f"{what} could mean {options}. Narrow it, as in where={example!r}.")
    return rows


def one_comparison(outcome: Outcome, where: Where | None, what: str = "This") -> Block:
    evaluations = outcome.evaluations
    return block_of(outcome, single(evaluations, matching(evaluations, where), what=what))
