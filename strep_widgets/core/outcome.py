"""Evaluations under rules: scores, ranks and ratings as arrays, each computed when first asked."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from . import weighing
from .arrays import EVERY, Bools, Floats, Ints, positions, rounded, spread_out
from .errors import unknown
from .evaluations import Column, Evaluations
from .filters import kept_by, passing
from .keys import text_of
from .ranking import Rated, together
from .rules import Cuts, Rules, score_key
from .scales import SCALES
from .schema import QUALITY

Highlight = Iterable[str] | str | None
"""The methods that a chart or a table marks as the author's own."""


class Outcome:
    def __init__(self, evaluations: Evaluations, rules: Rules) -> None:
        self.whole = evaluations.whole
        """The evaluations before the filters, on their properties' own scales."""
        self.evaluations = _compared(self.whole, rules)
        """Those that pass the filters, scaled among themselves."""
        self.rules = rules
        self._within: dict[str, Floats] = {}
        self._scores: dict[str | None, Rated] = {}
        self._indices: dict[Hashable, Rated] = {}

    @property
    def kept(self) -> Ints:
        """The position of each of `evaluations` in `whole`."""
        return positions(self.evaluations.kept, len(self.whole))

    @cached_property
    def shares(self) -> Floats:
        """Each slot's share of the weight in its comparison."""
        return weighing.share_out(self.evaluations, self.rules.weights)

    @cached_property
    def default_parts(self) -> Floats:
        return weighing.default_parts(self.evaluations)

    def shares_within(self, group: str) -> Floats:
        """A group's own shares. Where it has no weight, they are those that it has by default."""
        if group not in self._within:
            members = self.evaluations.slots.each(lambda column: column.group == group)
            options = members * self.shares, members * self.default_parts, members
            self._within[group] = weighing.normalised(self.evaluations, *options)
        return self._within[group]

    def score(self, group: str | None = None) -> Rated:
        """The overall score, or a group's, with a value for every row."""
        if group not in self._scores:
            evaluations, rules = self.evaluations, self.rules
            fixed = self.fixed_cuts(score_key(evaluations, group), score_key(evaluations))
            # Unless the weights name one of its properties, no weight changes a group's score.
            named = {column.group for column in evaluations.columns if column.name in rules.weights}
            shared = evaluations.derived if group and group not in named else {}
            key = group, rules.aggregate, rules.missing, fixed
            if (rated := shared.get(key)) is None:
                shares = self.shares if group is None else self.shares_within(group)
                values = weighing.scores(evaluations, shares, rules.aggregate, rules.skips)
                rated = Rated(values, evaluations.comparison, evaluations.sizes, fixed)
            self._scores[group] = shared[key] = rated
        return self._scores[group]

    def index(self, column: Column) -> Rated:
        """A property's rounded indices, with a value for each of its filled cells."""
        if column.name not in self._indices:
            values, fixed = rounded(column.index), self.index_cuts(column)
            self._indices[column.name] = Rated(values, column.slot, np.bincount(column.slot), fixed)
        return self._indices[column.name]

    def index_cuts(self, column: Column) -> Cuts | None:
        """A property's boundaries, where they do not come from the comparison."""
        if self.rules.boundaries == "database":
            return tuple(together(column.index).cuts[0].tolist())
        return self.fixed_cuts(column.name)

    def fixed_cuts(self, *names: Hashable) -> Cuts | None:
        """The fixed boundaries for all, or those of the first of `names` that has its own."""
        boundaries = self.rules.boundaries
        if isinstance(boundaries, Mapping):
            return next((boundaries[name] for name in names if name in boundaries), None)
        return None if isinstance(boundaries, str) else boundaries

    @cached_property
    def coverage(self) -> Floats:
        covered = weighing.coverage(self.evaluations, self.shares)
        return rounded(covered, out=covered)

    @cached_property
    def meets(self) -> dict[Hashable, Bools]:
        """For each limit, the rows that report the property and lie within it."""
        limits = self.rules.limits.items()
        return {name: passing(self.evaluations, name, ends) for name, ends in limits}

    @cached_property
    def eligible(self) -> Bools:
        """The rows that did not fail and are within every limit."""
        return np.asarray(np.logical_and.reduce([~self.evaluations.failed, *self.meets.values()]))

    @cached_property
    def rank(self) -> Ints:
        """0 where a row has no score or is outside the limits."""
        if not self.rules.limits:
            return self.score().ranks()
        values = np.where(self.eligible, self.score().values, np.nan)
        return Rated(values, self.evaluations.comparison, self.evaluations.sizes).ranks()

    @cached_property
    def order(self) -> Ints:
        """All rows by comparison and rank, the unranked last. Quality settles a tie for first."""
        quality = np.where(self.rank == 1, self.score(QUALITY).values, 0)
        keys = -np.nan_to_num(quality), -np.nan_to_num(self.score().values, nan=-1), self.rank == 0
        return np.lexsort((*keys, self.evaluations.comparison))

    def baseline(self, column: Column) -> Floats:
        """The baseline's measurement in each slot of a column; NaN where nothing has a ratio."""
        method = self.evaluations.keys["method"]
        own = method.codes[column.rows] == method.names.get_loc(self.rules.baseline)
        base = spread_out(column.slot[own], column.cells.values[own], column.slots)
        return np.where(base == 0, np.nan, base)


def _compared(whole: Evaluations, rules: Rules) -> Evaluations:
    """Shared by all outcomes with the same scale and filters, so new weights scale nothing anew."""
    if rules.scale == "ratio" and not rules.filters:
        return whole
    key = rules.scale, repr(rules.filters)  # as text, since a range and a list may hash alike
    if (found := whole.derived.get(key)) is None:
        kept = kept_by(whole, rules.filters)
        own, rows = (whole, EVERY) if kept.all() else (whole.among(kept), np.flatnonzero(kept))
        found = SCALES[rules.scale].apply(replace(own, origin=whole, kept=rows))
        whole.derived[key] = found
    return found


def highlighted_names(outcome: Outcome, highlight: Highlight) -> frozenset[str]:
    """Each must be a method of the table, though a filter may have taken it out."""
    several = isinstance(highlight, Iterable) and not isinstance(highlight, str)
    given = () if highlight is None else highlight if several else [highlight]
    names, known = [text_of(name) for name in given], outcome.whole.keys["method"].names
    for name in names:
        if name not in known:
            raise unknown("method in highlight:", name, known)
    return frozenset(names)
