"""Two-sided tests of every pair of methods. `js/src/analysis/pair-tests.ts` is their twin.

Merits are signed so that higher is better. SciPy is slow to import, so each test asks for it.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np

from ..core.arrays import Bools, Floats, Ints

_SAME = 1e-12
_SAME_SIZE = 1e-8
_EXACT, _EXACT_WITH_TIES = 50, 13
"""Up to these many differences, signs are counted exactly: the defaults of SciPy 1.17."""


class Test(IntEnum):
    WILCOXON = 0
    CORRECTED = 1
    WELCH = 2
    NOTHING_SHARED = 3
    TOO_FEW_REPEATS = 4


TEST_NAMES = (
    "Wilcoxon signed-rank",
    "corrected resampled t-test",
    "Welch's t-test",
    "none: no comparison in common",
    "none: too few repeats",
)


@dataclass(frozen=True)
class Pairs:
    """An entry for each pair of `size` methods, in the order of `numpy.triu_indices`."""

    size: int
    test: Ints
    n: Ints
    difference: Floats
    p_value: Floats
    """1 where there is no test."""

    @cached_property
    def tested(self) -> Bools:
        return self.test <= Test.WELCH

    @cached_property
    def p_adjusted(self) -> Floats:
        """Holm's correction."""
        order = np.argsort(self.p_value, kind="stable")
        adjusted = np.empty(len(order))
        steps = self.p_value[order] * np.arange(len(order), 0, -1)
        adjusted[order] = np.minimum(np.maximum.accumulate(steps), 1)
        return adjusted

    def matrix(self, flags: Bools) -> Bools:
        """A flag per pair, laid out by method and method."""
        square = np.zeros((self.size, self.size), dtype=bool)
        square[np.triu_indices(self.size, 1)] = flags
        return square | square.T


def _less(first: Floats, second: Floats) -> Floats:
    """The difference, which is 0 where it is only a rounding error."""
    difference = first - second
    return np.where(abs(difference) <= _SAME * np.fmax(abs(first), abs(second)), 0, difference)


def signed_rank(merits: Floats) -> Pairs:
    """Wilcoxon's test, from a row per method and a column per comparison, NaN where absent."""
    found = []
    for first in range(len(merits) - 1):
        entered = ~np.isnan(merits[first])
        for differences in _less(merits[first, entered], merits[first + 1 :, entered]):
            common = differences[~np.isnan(differences)]
            p_value = _wilcoxon(_signed_ranks(common)) if common.any() else 1.0
            found.append((len(common), common.mean() if len(common) else np.nan, p_value))
    n, difference, p_values = np.array(found).T
    test = np.where(n > 0, Test.WILCOXON, Test.NOTHING_SHARED)
    return Pairs(len(merits), test, n.astype(np.intp), difference, p_values)


def _signed_ranks(differences: Floats) -> tuple[int, ...]:
    """Whole numbers with the same signs and order. In floats, 0.3 − 0.2 would not tie with 0.1."""
    ordered = differences[np.argsort(abs(differences))]
    sizes = abs(ordered)
    steps = np.cumsum(np.diff(sizes, prepend=0) > _SAME_SIZE * sizes)
    return tuple(np.sort(np.sign(ordered) * steps).astype(int).tolist())


@lru_cache(maxsize=4096)
def _wilcoxon(differences: tuple[int, ...]) -> float:
    from scipy import stats

    signed = np.array([own for own in differences if own])
    if len(signed) == 1:
        return 1.0
    plain = len(np.unique(abs(signed))) == len(differences)
    if plain or len(differences) > _EXACT_WITH_TIES:
        method = "exact" if plain and len(signed) <= _EXACT else "approx"
        return float(stats.wilcoxon(signed, method=method).pvalue)
    # What `wilcoxon` does by itself, but it ranks anew for each change of signs, and takes seconds.
    ranks = np.sign(signed) * stats.rankdata(abs(signed))
    every = stats.permutation_test([ranks], np.sum, permutation_type="samples", vectorized=True)
    return float(every.pvalue)


@np.errstate(over="ignore", invalid="ignore")
def welch(merits: Floats, method: Ints, size: int) -> Pairs:
    """Welch's test, from each run's merit and method."""
    from scipy import stats

    count = np.bincount(method, minlength=size)
    mean = np.bincount(method, merits, size) / count
    squares = np.bincount(method, _less(merits, mean[method]) ** 2, size)
    deviation = np.sqrt(squares / np.maximum(count - 1, 1))
    a, b = np.triu_indices(size, 1)
    n, difference = np.minimum(count[a], count[b]), _less(mean[a], mean[b])
    varies = (n > 1) & (deviation[a] + deviation[b] > 0)
    p_value = np.where((n > 1) & (difference != 0), 0.0, 1.0)
    if varies.any():
        one, other = ((mean[i[varies]], deviation[i[varies]], count[i[varies]]) for i in (a, b))
        found = stats.ttest_ind_from_stats(*one, *other, equal_var=False)
        p_value[varies] = np.nan_to_num(found.pvalue, nan=1)  # a spread too large to square
    return Pairs(size, np.where(n > 1, Test.WELCH, Test.TOO_FEW_REPEATS), n, difference, p_value)


@np.errstate(over="ignore", invalid="ignore")
def corrected(merits: Floats, folds: int, otherwise: Pairs) -> Pairs:
    """Nadeau and Bengio's test, from a row per method and a column per fold, NaN where absent.

    Training sets overlap, so the variance of the mean is s² (1/n + 1/(folds − 1)). A pair with
    fewer than two folds in common keeps its entry of `otherwise`.
    """
    from scipy import stats

    found = []
    for first in range(len(merits) - 1):
        differences = _less(merits[first], merits[first + 1 :])
        count = (~np.isnan(differences)).sum(axis=1)
        means = np.nansum(differences, axis=1) / np.maximum(count, 1)
        found.append((count, means, np.nansum(_less(differences, means[:, None]) ** 2, axis=1)))
    n, mean, squares = (np.concatenate(part) for part in zip(*found, strict=True))
    paired, freedom = n > 1, np.maximum(n - 1, 1)
    error = np.sqrt(squares / freedom * (1 / (freedom + 1) + 1 / (folds - 1)))
    t = np.divide(abs(mean), error, out=np.where(mean == 0, 0, np.inf), where=error > 0)
    return Pairs(
        len(merits),
        np.where(paired, Test.CORRECTED, otherwise.test),
        np.where(paired, n, otherwise.n),
        np.where(paired, mean, otherwise.difference),
        np.where(paired, 2 * stats.t.sf(t, freedom), otherwise.p_value),
    )
