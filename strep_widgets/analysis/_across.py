"""Each method across datasets and environments. `js/src/analysis/across.ts` is the twin."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core import ranking
from ..core.arrays import Bools, Floats, Ints, any_in_group, combine, rounded
from ..core.blocks import Where, matching, single
from ..core.errors import StrepError
from ..core.failures import failures_of
from ..core.notices import Notice, warn
from ..core.schema import QUALITY
from ..core.scores import Scores, outcome_of
from ._subject import Subject, subject_of, to_twelve_digits

_ROUNDS = 200
_D = ranking.LETTERS.index("D")


@dataclass(frozen=True)
class Entries:
    """A method in a comparison: first those with a value, then those whose runs all failed."""

    rows: Ints
    """The evaluation of each entry that has a value."""
    method: Ints
    comparison: Ints
    index: Floats
    rank: Ints
    """0 for a failure, and outside the limits."""
    names: pd.Index
    """The methods, by their numbers."""

    @property
    def entered(self) -> Ints:
        """For each method, the comparisons in which it has a value."""
        return np.bincount(self.method[: len(self.rows)])

    @property
    def outside_limits(self) -> Ints:
        """For each method, how often it breaks limits that some other method meets."""
        outside = (self.rank == 0) & any_in_group(self.rank > 0, self.comparison)
        return np.bincount(self.method[: len(self.rows)], outside[: len(self.rows)]).astype(int)

    def mean(self, values: Floats | Ints) -> Floats:
        return np.bincount(self.method, values) / np.bincount(self.method)


def across_datasets(
    scores: Scores, *, where: Where | None = None, on: Hashable = "score"
) -> pd.DataFrame:
    """For each method, best first: `mean_score`, `mean_rank`, `wins` and `coverage`.

    `mean_rank` and `observed_score` are plain means over what the method entered. `mean_score` and
    `estimated_rank` come from a least-squares fit of method and comparison effects, so that
    skipping a hard dataset does not pay. Where too few methods link the datasets there is no fit:
    `estimated_rank` is missing, and `mean_score` is the plain mean.

    A row outside the limits counts as last, and its method is listed after those that meet them.
    A comparison in which nobody reports a limited property is left out.
    Where all of a method's runs failed (`failures`), it counts as last with a score of 0.

    Args:
        scores: The result of `score`.
        where: Only these comparisons, as in `{"task": "inference"}`.
        on: `"score"`, a group's score such as `"quality_score"`, or a property, whose index then
            stands for the score, and whose plain mean is added as `mean_value`.
    """
    subject = subject_of(outcome_of(scores), on)
    frame = standings(subject, where)
    warn(doubts(subject, where, frame))
    return frame


def standings(subject: Subject, where: Where | None) -> pd.DataFrame:
    entries = entries_of(subject, where)
    method, comparison, rows = entries.method, entries.comparison, entries.rows
    own, size = method[: len(rows)], np.bincount(comparison)[comparison]
    entered, rank = entries.entered, np.where(entries.rank > 0, entries.rank, size)
    merit, estimate = entries.mean(entries.index), np.full(len(entered), np.nan)
    if _linked(method, comparison):
        # A rank among few rivals is stretched to the whole field; a lone method is in its middle.
        place = np.where(size > 1, (rank - 1) / np.maximum(size - 1, 1), 0.5)
        estimate = 1 + (len(entered) - 1) * np.clip(_fair_mean(place, entries), 0, 1)
        merit = _fair_mean(entries.index, entries)
    columns = {
        "mean_score": np.clip(merit, 0, 1),
        "mean_rank": entries.mean(rank),
        "wins": np.bincount(method, entries.rank == 1).astype(int),
        "comparisons": entered,
        "failures": np.bincount(method) - entered,
        "coverage": entered / (comparison.max() + 1),
        "observed_score": np.bincount(method, entries.index) / entered,
        "estimated_rank": estimate,
        "outside_limits": entries.outside_limits,
    }
    if subject.column:
        columns["mean_value"] = np.bincount(own, subject.values[rows]) / entered
    order = np.lexsort((-rounded(merit), entries.outside_limits / entered))
    return pd.DataFrame(columns, index=entries.names).iloc[order]


def entries_of(subject: Subject, where: Where | None) -> Entries:
    outcome = subject.outcome
    evaluations = outcome.evaluations
    rows = np.flatnonzero(matching(evaluations, where) & ~np.isnan(subject.values))
    if not len(rows):
        raise StrepError(
            f"No row here reports {subject.label!r}. Widen where=, or choose another with on=."
            if subject.column or subject.group
            else "No row has a score. Give weight to a property that is reported."
        )
    # Where a limit cannot be checked, nobody has a rank, and nobody has failed.
    rows = rows[evaluations.reporting(outcome.rules.limits)[evaluations.comparison[rows]]]
    if not len(rows):
        raise StrepError("Nothing has a rank, since a limit is not reported here. Lift that limit.")
    methods, comparisons = evaluations.keys["method"].codes[rows], evaluations.comparison[rows]
    failures = failures_of(evaluations)
    failed_method = np.append(failures.method, evaluations.keys["method"].codes[evaluations.failed])
    failed_in = np.append(failures.comparison, evaluations.comparison[evaluations.failed])
    counts = np.isin(failed_method, methods) & np.isin(failed_in, comparisons)
    merits = pd.Series(
        np.where(outcome.eligible[rows], to_twelve_digits(subject.merits[rows]), np.nan)
    )
    rank = merits.groupby(comparisons).rank(method="min", ascending=False).fillna(0)
    failed = (0, int(counts.sum()))
    return Entries(
        rows=rows,
        method=combine(np.append(methods, failed_method[counts])),
        comparison=combine(np.append(comparisons, failed_in[counts])),
        index=np.pad(subject.indices[rows], failed),
        rank=np.pad(rank.to_numpy(dtype=np.intp), failed),
        names=evaluations.keys["method"].names[pd.unique(methods)].rename("method"),
    )


def _linked(method: Ints, comparison: Ints) -> bool:
    """Whether all comparisons can be reached from the largest by methods that they share.

    Each step needs two of the next comparison's methods, and a third of them.
    """
    size = np.bincount(comparison)
    reached: Bools = np.arange(len(size)) == size.argmax()
    while not reached.all():
        shared = np.bincount(comparison, any_in_group(reached[comparison], method))
        further = reached | ((shared >= np.minimum(size, 2)) & (3 * shared >= size))
        if further.sum() == reached.sum():
            return False
        reached = further
    return True


def _fair_mean(values: Floats, entries: Entries) -> Floats:
    """Each method's expected value in an average comparison, by alternating least squares."""
    size = np.bincount(entries.comparison)
    ease = np.zeros(len(size))
    for _ in range(_ROUNDS):
        merit = entries.mean(values - ease[entries.comparison])
        before, ease = ease, np.bincount(entries.comparison, values - merit[entries.method]) / size
        if np.abs(ease - before).max() < 1e-13:
            break
    return rounded(merit + ease.mean())


def doubts(subject: Subject, where: Where | None, frame: pd.DataFrame) -> Iterator[Notice]:
    """What may mislead in these `standings`."""
    if frame["estimated_rank"].isna().all():
        finding = (
            "Too few methods link the datasets to allow for those that a method lacks, so the "
            "means are plain ones, and an easy dataset flatters a method."
        )
        yield Notice("across", finding, warns=True)
    if subject.column or subject.group or QUALITY not in subject.outcome.evaluations.groups:
        return
    quality = Subject(subject.outcome, QUALITY)
    if np.isnan(quality.values[matching(subject.outcome.evaluations, where)]).all():
        return
    means = standings(quality, where)["mean_score"].reindex(frame.index)
    grade = ranking.together(rounded(means.to_numpy())).grades[0]
    if grade >= _D:
        finding = f"The leader across datasets, {frame.index[0]!r}, rates {ranking.LETTERS[grade]}"
        fix = "Pass on='quality_score' to rank by quality."
        yield Notice("across", f"{finding} for quality.", warns=True, fix=fix)


def environments(scores: Scores, *, where: Where | None = None) -> pd.DataFrame:
    """Each method's score across the environments of one benchmark, as in Fig. 12 of the paper.

    Returns:
        A row per method, the best mean score first, and a column per environment, with NaN where
        the method was not evaluated.

    Raises:
        StrepError: If there are several benchmarks and `where` does not pick one.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    chosen = matching(evaluations, where)
    rows = np.flatnonzero(single(evaluations, chosen, ("dataset", "task"), "The benchmark"))
    down, methods = pd.factorize(evaluations.keys["method"].at(rows))
    across, names = pd.factorize(evaluations.keys["environment"].at(rows))
    matrix = np.full((len(methods), len(names)), np.nan)
    matrix[down, across] = outcome.score().values[rows]
    frame = pd.DataFrame(matrix, index=methods, columns=names)
    order = np.argsort(-frame.mean(axis=1).to_numpy(), kind="stable")
    return frame.take(order).rename_axis(index="method", columns="environment")
