"""Which methods can be told apart: a suitable test of every pair, and their mean ranks.

`js/src/analysis/significance.ts` is the twin.
"""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints, combine, first_rows
from ..core.blocks import Block, Where, block_of, matching
from ..core.errors import StrepError, counted, unknown
from ..core.keys import text_of
from ..core.notices import Notice, warn
from ..core.runs import RunFinder, Runs
from ..core.schema import is_number
from ..core.scores import Scores, outcome_of
from ._pair_tests import Pairs, assumed_ratio, corrected, signed_rank, two_proportions, welch
from ._subject import Subject, subject_of, to_twelve_digits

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
    scores: Scores,
    *,
    on: Hashable = "score",
    where: Where | None = None,
    against: str | None = None,
    test_size: float | None = None,
) -> pd.DataFrame:
    """A two-sided test of each pair of methods, with Holm's correction in `p_adjusted`.

    Several comparisons get Wilcoxon's signed-rank test. One comparison gets Nadeau and Bengio's
    corrected resampled t-test if the methods share folds, Welch's t-test for seeds or runs, and
    the test of two proportions for single runs of a `Property(samples=...)`. `test` names it, with
    what it assumed. A `difference` above 0 means that `first` is better. Where a pair cannot be
    tested, `test` says why, and the p-values are 1.

    Args:
        scores: The result of `score`.
        on: `"score"`, a group's score such as `"quality_score"`, or a property.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`.
        against: Test only this method against each of the others, and correct for those pairs.
        test_size: The share of the data that each split tests on, such as 0.25. The repeats are
            then taken as such splits, whatever their column is called.
    """
    if test_size is not None and not (is_number(test_size) and 0 < test_size < 1):
        raise StrepError(
            f"test_size is {test_size!r}. Give the share of the data that a split tests on, "
            "between 0 and 1, such as 0.25."
        )
    ratio = None if test_size is None else test_size / (1 - test_size)
    contest = contest_of(subject_of(outcome_of(scores), on), where, against, ratio)
    warn(Notice("significance", doubt, warns=True) for doubt in doubts(contest, ALPHA))
    pairs, methods = contest.pairs, pd.Index(contest.methods)
    named = {"first": methods[pairs.first], "second": methods[pairs.second]}
    figures = {name: getattr(pairs, name) for name in ("n", "difference", "p_value", "p_adjusted")}
    return pd.DataFrame(named | {"test": pairs.test.tolist()} | figures)


def contest_of(
    subject: Subject, where: Where | None, against: str | None = None, ratio: float | None = None
) -> Contest:
    evaluations = subject.outcome.evaluations
    entered = matching(evaluations, where) & ~np.isnan(subject.merits)
    rows = np.flatnonzero(entered)
    method = combine(evaluations.keys["method"].codes[rows])
    names = evaluations.keys["method"].at(rows[first_rows(method)]).tolist()
    pairs = _pairs_of(subject, names, against)
    comparison = combine(evaluations.comparison[rows])
    if comparison.max() == 0:
        return _in_one(subject, block_of(subject.outcome, entered), pairs, ratio)
    merits = _laid_out(subject.merits[rows], method, comparison)
    datasets = len(np.unique(evaluations.keys["dataset"].codes[rows]))
    unit = "dataset" if datasets == merits.shape[1] else "comparison"
    signed_rank(pairs, merits)
    if not pairs.tests:
        raise StrepError(
            f"No two methods were run on the same {unit}, so there is nothing to test. "
            "Check that a method has the same name everywhere, and which column names the datasets."
        )
    return Contest(names, merits, unit, pairs)


def _pairs_of(subject: Subject, names: list[str], against: str | None) -> Pairs:
    if len(names) < 2:
        who = f"only {names[0]!r}" if names else "none"
        raise StrepError(
            f"A test needs two methods or more, and {who} has a value for {subject.label!r} here. "
            "Add a method, or widen where= or the filters."
        )
    if against is not None:
        if not isinstance(against, Hashable) or text_of(against) not in names:
            raise unknown(f"method with a value for {subject.label!r}:", against, names)
        return Pairs(len(names), names.index(text_of(against)))
    if len(names) > MOST_METHODS:
        raise StrepError(
            f"{len(names):,} methods make {math.comb(len(names), 2):,} pairs, and the most that "
            f"are tested is {MOST_METHODS} methods. Choose some with against=, where= or filters=."
        )
    return Pairs(len(names))


def _laid_out(values: Floats, rows: Ints, columns: Ints) -> Floats:
    matrix = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    matrix[rows, columns] = values
    return matrix


def _in_one(subject: Subject, block: Block, pairs: Pairs, ratio: float | None) -> Contest:
    contest = among_runs(subject, block, RunFinder(subject.outcome).of(block), pairs, ratio)
    if subject.column and (samples := subject.column.described.samples):
        means = subject.merits[block.rows]
        whole = block.whole(block.position(subject.column.name))
        two_proportions(pairs, means, whole, samples)
    if contest.pairs.tests:
        return contest
    counted_on = [column.name for column in block.columns if column.described.samples]
    mend = "proportion such as accuracy, give the test set's size: Property(samples=10_000)."
    raise StrepError(
        f"A test of {subject.label!r} needs several datasets, or repeats of at least two "
        "methods, and here is one comparison without them. Give a row for each seed or fold, "
        "with a column such as 'seed' or 'fold', and leave repeats= at its default. "
        "A ± figure is not enough for a test; analysis.noise uses it. For a single run of a "
        + (f"proportion, pass on={counted_on[0]!r}." if counted_on else mend)
    )


def among_runs(
    subject: Subject,
    block: Block,
    runs: Runs | None,
    pairs: Pairs | None = None,
    ratio: float | None = None,
) -> Contest:
    """The methods of one comparison that have a value, of which there must be two or more."""
    entered = ~np.isnan(subject.merits[block.rows])
    names = [name for name, has in zip(block.names(), entered, strict=True) if has]
    means = subject.merits[block.rows[entered]]
    merits, method, draw = means, np.arange(len(names)), np.zeros(len(names), dtype=np.intp)
    if runs is not None:
        merits = subject.of_runs(block, runs)
        # A value that was filled in from another task stands for one run.
        lacking = entered & (np.add.reduceat(~np.isnan(merits), runs.starts) == 0)
        merits[runs.starts[lacking]] = subject.merits[block.rows[lacking]]
        kept = entered[runs.row] & ~np.isnan(merits)
        merits, method, draw = merits[kept], combine(runs.row[kept]), combine(runs.draw[kept])
    pairs = pairs or Pairs(len(names))
    welch(pairs, merits, method)
    folds = 0 if runs is None or runs.fold is None else len(np.unique(runs.fold))
    if runs is not None and (folds > 1 or ratio):
        if not folds and np.bincount(draw).max() == 1:
            raise StrepError(
                "test_size= needs splits that the methods share, and no two runs have the same "
                "fold or seed. Number the splits alike for every method, in a column 'fold'."
            )
        by_fold, known = _laid_out(merits, method, draw), ratio or runs.test_ratio
        corrected(pairs, by_fold, known or assumed_ratio(folds), not known)
        return Contest(names, by_fold, "fold", pairs)
    if (np.bincount(draw) == len(names)).sum() > 1:
        return Contest(names, _laid_out(merits, method, draw), "run", pairs)
    return Contest(names, means[:, None], "mean", pairs)


def doubts(contest: Contest, alpha: float) -> Iterator[str]:
    """Sentences on what the tests could not have found."""
    pairs = contest.pairs
    count, most = len(pairs.n), int(pairs.n.max())
    needed = math.floor(math.log2(2 * count / alpha)) + 1
    if (np.fmax.reduce(contest.merits) == np.fmin.reduce(contest.merits)).all():
        yield "All methods tie throughout."
    elif contest.across and most < needed and (pairs.p_adjusted >= alpha).all():
        yield (
            f"Too few {contest.unit}s for any pair to reach α = {alpha:g}: "
            f"{pairs.size} methods need {needed} in common, and have at most {most}."
        )
    if untested := int((~pairs.tested).sum()):
        why = f"no {contest.unit} in common" if contest.across else "too few repeats"
        yield f"Not tested, with {why}: {untested:,} of {counted(count, 'pair')}."


@dataclass(frozen=True)
class MeanRanks:
    methods: list[str]
    """Best first."""
    ranks: Floats
    bars: list[tuple[int, int]]
    """The first and last place of each longest run of methods in which no pair differs."""
    count: int
    """How many datasets, folds or runs the ranks are the mean of."""
    friedman: float | None
    notes: list[str]


def mean_ranks(contest: Contest, alpha: float) -> MeanRanks:
    members, complete = _complete(~np.isnan(contest.merits))
    if len(members) < 2:
        raise StrepError(
            f"Mean ranks need two methods with two {contest.unit}s in common, and there are none. "
            "analysis.across_datasets shows what each method entered."
        )
    merits = contest.merits[members][:, complete]
    ranks = pd.DataFrame(to_twelve_digits(merits)).rank(ascending=False).to_numpy()
    order = np.argsort(ranks.sum(axis=1), kind="stable")
    shown, pairs = members[order], contest.pairs
    friedman = _friedman(ranks) if contest.across else None
    tests = " or ".join(pairs.tests)
    notes = [
        "" if friedman is None else f"Friedman's test: {_p_text(friedman)}.",
        f"A bar joins methods that cannot be told apart ({tests}, Holm, α = {alpha:g}).",
        *doubts(contest, alpha),
        _left_out(contest, len(members), int(complete.sum())),
    ]
    differs = np.zeros((pairs.size, pairs.size), dtype=bool)
    differs[pairs.first, pairs.second] = pairs.p_adjusted < alpha
    return MeanRanks(
        methods=[contest.methods[method] for method in shown],
        ranks=ranks.mean(axis=1)[order],
        bars=_bars((differs | differs.T)[np.ix_(shown, shown)]),
        count=int(complete.sum()),
        friedman=friedman,
        notes=list(filter(None, notes)),
    )


def _p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _complete(present: Bools) -> tuple[Ints, Bools]:
    """Methods, and the columns that they all have, since ranks compare only within a full field.

    A method is left out rather than let it take more than half of the columns from the others.
    """
    order = np.argsort(-present.sum(axis=1), kind="stable")
    together = np.sort(present.astype(float) @ present[order[0]])
    least = max(min(2, present.shape[1]), together[-2] / 2)
    members, complete = [], present[order[0]]
    for method in order:
        if (complete & present[method]).sum() >= least:
            members.append(method)
            complete = complete & present[method]
    return np.sort(np.array(members, dtype=np.intp)), complete


def _left_out(contest: Contest, methods: int, columns: int) -> str:
    absent, unit = len(contest.methods) - methods, contest.unit
    partial = contest.merits.shape[1] - columns
    parts = [
        f"{counted(absent, 'method')} missing from too many {unit}s" if absent else "",
        f"{counted(partial, unit)} that some methods lack" if partial else "",
    ]
    return f"Left out of the ranks: {' and '.join(filter(None, parts))}." if any(parts) else ""


def _friedman(ranks: Floats) -> float | None:
    """None for two methods, and for ties throughout, where the test is not defined."""
    from scipy import stats

    if len(ranks) < 3 or ranks.min() == ranks.max():
        return None
    return float(stats.friedmanchisquare(*ranks).pvalue)


def _bars(differs: Bools) -> list[tuple[int, int]]:
    bars, last = [], 0
    for first in range(len(differs)):
        reach = max(first, last)
        while reach + 1 < len(differs) and not differs[first : reach + 1, reach + 1].any():
            reach += 1
        if reach > max(first, last):
            bars.append((first, reach))
        last = reach
    return bars
