"""Which methods can be told apart: the test that suits what was measured, for every pair."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Ints, combine, first_rows
from ..core.blocks import Block, Where, block_of, matching
from ..core.errors import StrepError, counted
from ..core.notices import Notice, warn
from ..core.runs import RunFinder, Runs
from ..core.scores import Scores, outcome_of
from ._pair_tests import TEST_NAMES, Pairs, corrected, signed_rank, welch
from ._subject import Subject, subject_of

ALPHA = 0.05
MOST_METHODS = 500


@dataclass(frozen=True)
class Contest:
    """Some methods, what they were compared on, and the test of each pair."""

    methods: list[str]
    merits: Floats
    """A row per method and a column per `unit`; NaN where the method is absent."""
    unit: str
    """"dataset" or "comparison"; in one comparison "fold", "run" or, with none shared, "mean"."""
    pairs: Pairs

    @property
    def across(self) -> bool:
        return self.unit in ("dataset", "comparison")


def significance(
    scores: Scores, *, on: Hashable = "score", where: Where | None = None
) -> pd.DataFrame:
    """A two-sided test of each pair of methods, with Holm's correction in `p_adjusted`.

    Several comparisons get Wilcoxon's signed-rank test. One comparison gets Nadeau and Bengio's
    corrected resampled t-test if the methods share folds, and Welch's t-test for seeds or runs.
    A `difference` above 0 means that `first` is better. Where a pair cannot be tested, `test` says
    why, and the p-values are 1.

    Args:
        scores: The result of `score`.
        on: `"score"`, a group's score such as `"quality_score"`, or a property.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`.
    """
    contest = contest_of(subject_of(outcome_of(scores), on), where)
    warn(Notice("significance", doubt, warns=True) for doubt in doubts(contest, ALPHA))
    pairs, methods = contest.pairs, pd.Index(contest.methods)
    first, second = np.triu_indices(pairs.size, 1)
    return pd.DataFrame(
        {
            "first": methods[first],
            "second": methods[second],
            "test": pd.Index(TEST_NAMES)[pairs.test],
            "n": pairs.n,
            "difference": pairs.difference,
            "p_value": pairs.p_value,
            "p_adjusted": pairs.p_adjusted,
        }
    )


def contest_of(subject: Subject, where: Where | None) -> Contest:
    evaluations = subject.outcome.evaluations
    wanted = matching(evaluations, where) & ~np.isnan(subject.merits)
    rows = np.flatnonzero(wanted)
    method = combine(evaluations.keys["method"].codes[rows])
    names = evaluations.keys["method"].at(rows[first_rows(method)]).tolist()
    _check_size(subject, names)
    comparison = combine(evaluations.comparison[rows])
    if comparison.max() == 0:
        return _in_one(subject, block_of(subject.outcome, wanted))
    merits = _laid_out(subject.merits[rows], method, comparison)
    datasets = len(np.unique(evaluations.keys["dataset"].codes[rows]))
    unit = "dataset" if datasets == merits.shape[1] else "comparison"
    pairs = signed_rank(merits)
    if not pairs.tested.any():
        raise StrepError(
            f"No two methods were run on the same {unit}, so there is nothing to test. "
            "Check that a method has the same name everywhere, and which column names the datasets."
        )
    return Contest(names, merits, unit, pairs)


def _check_size(subject: Subject, names: list[str]) -> None:
    if len(names) < 2:
        who = f"only {names[0]!r}" if names else "none"
        raise StrepError(
            f"A test needs two methods or more, and {who} has a value for {subject.label!r} here. "
            "Add a method, or widen where= or the filters."
        )
    if len(names) > MOST_METHODS:
        raise StrepError(
            f"{len(names):,} methods make {math.comb(len(names), 2):,} pairs, and the most that "
            f"are tested is {MOST_METHODS} methods. Choose some with where= or with filters=."
        )


def _laid_out(values: Floats, rows: Ints, columns: Ints) -> Floats:
    matrix = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    matrix[rows, columns] = values
    return matrix


def _in_one(subject: Subject, block: Block) -> Contest:
    runs = RunFinder(subject.outcome).of(block)
    contest = runs and among_runs(subject, block, runs)
    if not contest or not contest.pairs.tested.any():
        raise StrepError(
            f"A test of {subject.label!r} needs several datasets, or repeats of at least two "
            "methods, and here is one comparison without them. Give a row for each seed or fold, "
            "with a column such as 'seed' or 'fold', and leave repeats= at its default. "
            "A ± figure is not enough for a test; analysis.noise uses it."
        )
    return contest


def among_runs(subject: Subject, block: Block, runs: Runs) -> Contest:
    """The methods of one comparison that have a value, of which there must be two or more."""
    entered = ~np.isnan(subject.merits[block.rows])
    names = [name for name, has in zip(block.names(), entered, strict=True) if has]
    merits = subject.of_runs(block, runs)
    # A value that was filled in from another task stands for one run.
    lacking = entered & (np.add.reduceat(~np.isnan(merits), runs.starts) == 0)
    merits[runs.starts[lacking]] = subject.merits[block.rows[lacking]]
    kept = entered[runs.row] & ~np.isnan(merits)
    merits, method, draw = merits[kept], combine(runs.row[kept]), combine(runs.draw[kept])
    pairs = welch(merits, method, len(names))
    folds = 0 if runs.fold is None else len(np.unique(runs.fold))
    if folds > 1:
        by_fold = _laid_out(merits, method, draw)
        return Contest(names, by_fold, "fold", corrected(by_fold, folds, pairs))
    if (np.bincount(draw) == len(names)).sum() > 1:
        return Contest(names, _laid_out(merits, method, draw), "run", pairs)
    return Contest(names, subject.merits[block.rows[entered], None], "mean", pairs)


def doubts(contest: Contest, alpha: float) -> Iterator[str]:
    """Sentences on what the tests could not have found."""
    pairs = contest.pairs
    count, most = len(pairs.n), int(pairs.n.max())
    needed = math.floor(math.log2(2 * count / alpha)) + 1
    if _level(contest):
        yield "All methods tie throughout."
    elif contest.across and most < needed and (pairs.p_adjusted >= alpha).all():
        yield (
            f"Too few {contest.unit}s for any pair to reach α = {alpha:g}: "
            f"{pairs.size} methods need {needed} in common, and have at most {most}."
        )
    if untested := int((~pairs.tested).sum()):
        why = f"no {contest.unit} in common" if contest.across else "too few repeats"
        yield f"Not tested, with {why}: {untested:,} of {counted(count, 'pair')}."


def _level(contest: Contest) -> bool:
    return bool((np.fmax.reduce(contest.merits) == np.fmin.reduce(contest.merits)).all())
