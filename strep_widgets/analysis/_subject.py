"""What `on=` names: the score, a group's score or one property."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, spread_out
from ..core.blocks import Block
from ..core.errors import unknown
from ..core.evaluations import Column
from ..core.outcome import Outcome
from ..core.rules import score_keys
from ..core.runs import Runs


@dataclass(frozen=True)
class Subject:
    outcome: Outcome
    group: str | None = None
    column: Column | None = None

    @property
    def label(self) -> str:
        if self.column:
            return self.column.label
        return f"{self.group.capitalize()} score" if self.group else "Score"

    @property
    def sign(self) -> int:
        return -1 if self.column and not self.column.higher else 1

    @cached_property
    def values(self) -> Floats:
        """Each evaluation's score or measurement, or NaN."""
        if self.column is None:
            return self.outcome.score(self.group).values
        failed = self.outcome.evaluations.failed
        return np.where(failed, np.nan, self.column.cells.by_row(len(failed)))

    @cached_property
    def merits(self) -> Floats:
        """The values, signed so that higher is better."""
        return self.sign * self.values

    @cached_property
    def indices(self) -> Floats:
        """The values on the scale from 0 to 1."""
        if self.column is None:
            return self.values
        return spread_out(self.column.rows, self.column.index, len(self.values))

    def of_runs(self, block: Block, runs: Runs) -> Floats:
        """The merit of each run of a comparison, or NaN."""
        if self.column:
            return self.sign * runs.values[:, block.position(self.column.name)]
        shares = block.shares if self.group is None else block.shares_within(self.group)
        places = np.flatnonzero(shares > 0)
        indices = np.stack([_run_indices(block, runs, place) for place in places.tolist()], axis=1)
        if self.outcome.rules.aggregate == "geometric":
            indices = np.maximum(indices, 0)
        return block.aggregate(indices, shares[places])


def subject_of(outcome: Outcome, on: Hashable) -> Subject:
    evaluations = outcome.evaluations
    scores = score_keys(evaluations)
    if isinstance(on, Hashable) and on in evaluations.by_name:
        return Subject(outcome, column=evaluations.by_name[on])
    if isinstance(on, str) and on in scores:
        return Subject(outcome, scores[on])
    if isinstance(on, str) and on in evaluations.groups:
        return Subject(outcome, on)
    raise unknown("value for on:", on, [*scores, *evaluations.by_name])


def to_twelve_digits(values: Floats) -> Floats:
    """To about 12 digits, so that means that are equal on paper tie when they are ranked."""
    mantissa, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.round(np.ldexp(mantissa, 40)), exponent - 40))


def _run_indices(block: Block, runs: Runs, place: int) -> Floats:
    """Each run's index, read off the line through the comparison's means and their indices.

    One line serves all runs, so methods that are alike get indices that are alike, on any scale.
    Beyond the outer means the line goes on, so that no spread is cut off; only percentiles end.
    """
    means = block.values[:, place]
    known = np.flatnonzero(~np.isnan(means))
    points = known[np.unique(to_twelve_digits(means[known]), return_index=True)[1]]
    steps, levels = means[points], block.indices[points, place]
    own = np.where(np.isnan(runs.values[:, place]), means[runs.row], runs.values[:, place])
    within: Floats = np.interp(own, steps, levels)
    if len(steps) == 1 or block.columns[place].scale == "percentile":
        return within
    slopes, beyond = np.diff(levels) / np.diff(steps), own - np.clip(own, steps[0], steps[-1])
    return np.asarray(within + np.where(beyond < 0, slopes[0], slopes[-1]) * beyond)
