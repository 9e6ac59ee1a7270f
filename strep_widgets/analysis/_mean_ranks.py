"""What a critical-difference diagram shows. `js/src/analysis/mean-ranks.ts` is the twin."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints
from ..core.errors import StrepError, counted
from ._significance import Contest, doubts
from ._subject import to_twelve_digits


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
        "" if friedman is None else f"Friedman's test: {p_text(friedman)}.",
        f"A bar joins methods that cannot be told apart ({tests}, Holm, α = {alpha:g}).",
        *doubts(contest, alpha),
        _left_out(contest, len(members), int(complete.sum())),
    ]
    return MeanRanks(
        methods=[contest.methods[method] for method in shown],
        ranks=ranks.mean(axis=1)[order],
        bars=_bars(pairs.matrix(pairs.p_adjusted < alpha)[np.ix_(shown, shown)]),
        count=int(complete.sum()),
        friedman=friedman,
        notes=list(filter(None, notes)),
    )


def p_text(p_value: float) -> str:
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
