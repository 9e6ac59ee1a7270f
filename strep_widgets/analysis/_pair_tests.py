"""Two-sided tests of pairs of methods. `js/src/analysis/pair-tests.ts` is their twin.

Merits are signed so that higher is better. SciPy is slow to import, so each test asks for it.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..core.arrays import Bools, Floats, Ints

_SAME = 1e-12
_SAME_SIZE = 1e-8
_EXACT = 50
"""Up to these many differences that are not 0, Wilcoxon's test counts signs exactly."""
_MOST_FOLDS = 10
"""More folds than these are usually repeated or shuffled splits."""


class Pairs:
    """Every pair of `size` methods, or those with one method first. Tests enter their results."""

    def __init__(self, size: int, against: int | None = None) -> None:
        self.size = size
        if against is None:
            self.first, self.second = np.triu_indices(size, 1)
        else:
            self.first, self.second = np.full(size - 1, against), np.delete(range(size), against)
        count = len(self.first)
        self.test, self.tested = np.full(count, "", dtype=object), np.zeros(count, dtype=bool)
        self.n, self.difference = np.zeros_like(self.first), np.full(count, np.nan)
        self.p_value = np.ones(count)
        """1 where there is no test."""

    def untested(self, why: str, n: Ints, difference: Floats) -> None:
        self.test[:], self.n[:], self.difference[:] = f"none: {why}", n, difference

    def enter(self, fits: Bools, test: str, n: Ints, difference: Floats, p_value: Floats) -> None:
        """The pairs that `fits` marks get this result, and the others keep theirs."""
        self.n[fits], self.difference[fits] = n[fits], difference[fits]
        self.test[fits], self.p_value[fits], self.tested[fits] = test, p_value[fits], True

    @property
    def tests(self) -> list[str]:
        """The names of the tests that were made."""
        return sorted(set(self.test[self.tested]))

    @property
    def p_adjusted(self) -> Floats:
        """Holm's correction."""
        order = np.argsort(self.p_value, kind="stable")
        adjusted = np.empty(len(order))
        steps = self.p_value[order] * np.arange(len(order), 0, -1)
        adjusted[order] = np.minimum(np.maximum.accumulate(steps), 1)
        return adjusted

    def differences(self, merits: Floats) -> Iterator[Floats]:
        """A row per pair and a column per dataset or fold, for one first method at a time."""
        for first in np.unique(self.first).tolist():
            entered, others = ~np.isnan(merits[first]), self.second[self.first == first]
            yield _less(merits[first, entered], merits[:, entered][others])


def _less(first: Floats, second: Floats) -> Floats:
    """The difference, which is 0 where it is only a rounding error."""
    difference = first - second
    return np.where(abs(difference) <= _SAME * np.fmax(abs(first), abs(second)), 0, difference)


def signed_rank(pairs: Pairs, merits: Floats) -> None:
    """Wilcoxon's test, from a row per method and a column per comparison, NaN where absent."""
    found = []
    for rows in pairs.differences(merits):
        for differences in rows:
            common = differences[~np.isnan(differences)]
            p_value = _wilcoxon(_signed_steps(common[common != 0])) if common.any() else 1.0
            found.append((len(common), common.mean() if len(common) else np.nan, p_value))
    counts, difference, p_values = np.array(found).T
    n = counts.astype(np.intp)
    pairs.untested("no comparison in common", n, difference)
    pairs.enter(n > 0, "Wilcoxon signed-rank", n, difference, p_values)


def _signed_steps(differences: Floats) -> tuple[int, ...]:
    """Whole numbers with the same signs and order. In floats, 0.3 − 0.2 would not tie with 0.1."""
    ordered = differences[np.argsort(abs(differences))]
    sizes = abs(ordered)
    steps = np.cumsum(np.diff(sizes, prepend=0) > _SAME_SIZE * sizes)
    return tuple(np.sort(np.sign(ordered) * steps).astype(int).tolist())


@lru_cache(maxsize=4096)
def _wilcoxon(steps: tuple[int, ...]) -> float:
    from scipy import stats

    signed = np.array(steps)
    if len(signed) > _EXACT:
        return float(stats.wilcoxon(signed, method="approx").pvalue)
    # SciPy's exact test knows no ties, and its permutation test tries all 2ⁿ signs one by one.
    doubled = (2 * stats.rankdata(abs(signed))).astype(int)
    least = min(doubled[signed > 0].sum(), doubled[signed < 0].sum())
    ways = np.append(1.0, np.zeros(least))
    for rank in doubled[doubled <= least].tolist():
        ways[rank:] = ways[rank:] + ways[:-rank]
    return min(2 * float(ways.sum()) / 2.0 ** len(signed), 1)


@np.errstate(over="ignore", invalid="ignore")
def welch(pairs: Pairs, merits: Floats, method: Ints) -> None:
    """Welch's test, from each run's merit and method."""
    from scipy import stats

    count = np.bincount(method, minlength=pairs.size)
    mean = np.bincount(method, merits, pairs.size) / count
    squares = np.bincount(method, _less(merits, mean[method]) ** 2, pairs.size)
    deviation = np.sqrt(squares / np.maximum(count - 1, 1))
    a, b = pairs.first, pairs.second
    n, difference = np.minimum(count[a], count[b]), _less(mean[a], mean[b])
    varies = (n > 1) & (deviation[a] + deviation[b] > 0)
    p_value = np.where(difference != 0, 0.0, 1.0)
    if varies.any():
        one, other = ((mean[i[varies]], deviation[i[varies]], count[i[varies]]) for i in (a, b))
        found = stats.ttest_ind_from_stats(*one, *other, equal_var=False)
        p_value[varies] = np.nan_to_num(found.pvalue, nan=1)  # a spread too large to square
    pairs.untested("too few repeats", n, difference)
    pairs.enter(n > 1, "Welch's t-test", n, difference, p_value)


def assumed_ratio(folds: int) -> float:
    """A fold's test size over its training size, where nobody has stated it."""
    return 1 / (folds - 1) if folds <= _MOST_FOLDS else 1 / 4


@np.errstate(over="ignore", invalid="ignore")
def corrected(pairs: Pairs, merits: Floats, ratio: float, assumed: bool) -> None:
    """Nadeau and Bengio's test, from a row per method and a column per fold, NaN where absent.

    Training sets overlap, so the variance of the mean is s² (1/n + `ratio`). A pair with fewer than
    two folds in common keeps its entry.
    """
    from scipy import stats

    found = []
    for differences in pairs.differences(merits):
        count = (~np.isnan(differences)).sum(axis=1)
        means = np.nansum(differences, axis=1) / np.maximum(count, 1)
        found.append((count, means, np.nansum(_less(differences, means[:, None]) ** 2, axis=1)))
    n, mean, squares = (np.concatenate(part) for part in zip(*found, strict=True))
    freedom = np.maximum(n - 1, 1)
    error = np.sqrt(squares / freedom * (1 / (freedom + 1) + ratio))
    t = np.divide(abs(mean), error, out=np.where(mean == 0, 0, np.inf), where=error > 0)
    size = f"test/training size 1/{round(1 / ratio, 2):g}"
    name = f"corrected resampled t-test, {'assuming' if assumed else 'with'} {size}"
    pairs.enter(n > 1, name, n, mean, 2 * stats.t.sf(t, freedom))


def two_proportions(pairs: Pairs, merits: Floats, whole: float, samples: int) -> None:
    """The pooled z-test, for the pairs that have no other. `whole` is 1, or 100 for per cent."""
    from scipy import stats

    a, b = merits[pairs.first], merits[pairs.second]
    pooled, difference = abs(a + b) / (2 * whole), _less(a, b)
    error = whole * np.sqrt(pooled * (1 - pooled)) * math.sqrt(2 / samples)
    z = np.divide(abs(difference), error, out=np.zeros(len(a)), where=error > 0)
    n, name = np.full(len(a), samples), "z-test of two proportions"
    pairs.enter(~pairs.tested, name, n, difference, 2 * stats.norm.sf(z))
