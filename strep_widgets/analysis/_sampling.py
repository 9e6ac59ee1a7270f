"""What the analyses that simulate share: seeded random numbers, intervals and their table.

The generator is a hash of a counter, which `js/src/analysis/sampling.ts` repeats, so the explorer
shows the same win shares as Python.
"""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints, in_parallel
from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError
from ..core.ranking import rank_lines
from ..core.schema import ROLES, is_whole
from ..core.scores import Scores, outcome_of

Columns = Mapping[str, np.ndarray]

SAMPLES = 1000
TAIL = 0.025
_CHUNK_CELLS = 1_000_000
_TAILS_HELD = 8
_ROWS_AT_ONCE = 512
"""These three trade memory for speed, and keep the work within the processor's cache."""


def check_sampling(samples: object, seed: object) -> None:
    for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
        if not is_whole(value, least):
            raise StrepError(f"{name} is {value!r}. Give a whole number, {least} or more.")


def _mix(state: np.ndarray) -> np.ndarray:
    state = (state ^ state >> 16) * np.uint32(0x85EBCA6B)
    state = (state ^ state >> 13) * np.uint32(0xC2B2AE35)
    return np.asarray(state ^ state >> 16)


def uniform(seed: int, counter: Ints) -> Floats:
    """For each counter, a number strictly between 0 and 1."""
    offset = _mix(np.array([(int(seed) + 1) % 2**32], dtype=np.uint32))
    return np.asarray(
        (_mix(counter.astype(np.uint32) * np.uint32(0x9E3779B9) + offset) + 0.5) / 2**32
    )


def normal(seed: int, counter: Ints) -> Floats:
    radius = np.sqrt(-2 * np.log(uniform(seed, 2 * counter)))
    return np.asarray(radius * np.cos(2 * np.pi * uniform(seed, 2 * counter + 1)))


def chunks(samples: int, cells: int) -> Iterator[Ints]:
    """The numbers of the samples, a few at a time, so that memory stays flat."""
    step = max(1, _CHUNK_CELLS // cells)
    return (np.arange(start, min(start + step, samples)) for start in range(0, samples, step))


class Interval:
    """The central 95 % of each row's samples. Little more than the two tails is held in memory."""

    def __init__(self, samples: int, size: int, dtype: type = float) -> None:
        self._keep, self._count = int(samples * TAIL) + 1, 0
        room = max(_TAILS_HELD * self._keep, _CHUNK_CELLS // max(size, 1))
        self._held: np.ndarray = np.empty((min(samples, room), size), dtype)

    def add(self, draws: np.ndarray) -> None:
        """Some samples, each a line with a value for every row."""
        for numbers, lines in self.to_fill(len(draws)):
            lines[:] = draws[numbers]

    def to_fill(self, count: int) -> Iterator[tuple[Ints, np.ndarray]]:
        """The lines for `count` more samples, as many at a time as there is room for."""
        done = 0
        while done < count:
            if self._count == len(self._held):
                self._keep_the_tails()
            lines = self._held[self._count : self._count + count - done]
            yield np.arange(done, done + len(lines)), lines
            done, self._count = done + len(lines), self._count + len(lines)

    def _keep_the_tails(self) -> None:
        held, keep, count = self._held, self._keep, self._count

        def sort(start: int) -> None:
            own = held[:count, start : start + _ROWS_AT_ONCE]
            ordered = own.T.copy()
            ordered.sort()
            own[:keep], own[-keep:] = ordered[:, :keep].T, ordered[:, -keep:].T

        in_parallel(sort, range(0, held.shape[1], _ROWS_AT_ONCE), held.size // 10)
        if count > 2 * keep:
            held[keep : 2 * keep], self._count = held[count - keep : count], 2 * keep

    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        self._keep_the_tails()
        return self._held[self._keep - 1].copy(), self._held[self._count - self._keep].copy()


class Tally:
    """Wins and ranks over samples. A tie splits the win, so the shares add up to 1."""

    def __init__(self, samples: int, ranked: Bools) -> None:
        self._samples, self._ranked = samples, ranked
        self._wins, self._ranks = np.zeros(ranked.sum()), Interval(samples, ranked.sum(), np.int32)

    def add(self, count: int, scores: Callable[[Ints], Floats], cells: int) -> None:
        """Count more samples. Given their numbers, `scores` has a line of the ranked rows for each,
        and takes `cells` of memory for each."""
        for numbers, lines in self._ranks.to_fill(count):
            parts = [
                (numbers[own], lines[own[0] : own[-1] + 1]) for own in chunks(len(lines), cells)
            ]
            in_parallel(lambda part: rank_lines(scores(part[0]), part[1]), parts, parts[0][1].size)
            sample, winner = np.divmod(np.flatnonzero(lines == 1), lines.shape[1])
            np.add.at(self._wins, winner, 1 / np.bincount(sample)[sample])

    def columns(self) -> Columns:
        wins = np.zeros(len(self._ranked))
        low, high = np.zeros((2, len(wins)), dtype=np.intp)
        if self._ranked.any():
            wins[self._ranked] = self._wins / self._samples
            low[self._ranked], high[self._ranked] = self._ranks.ends()
        return {"win_share": wins, "rank_low": low, "rank_high": high}


def per_row(
    scores: Scores, where: Where | None, compute: Callable[[Block], Columns]
) -> pd.DataFrame:
    """Each row's method and setting, beside the columns that `compute` gives its comparison.

    Integer columns are ranks, in which 0 stands for none.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    chosen = matching(evaluations, where)
    found: dict[str, np.ndarray] = {}
    for block in comparisons(outcome, chosen):
        for name, values in compute(block).items():
            if name not in found:
                found[name] = np.empty(len(evaluations), values.dtype)
            found[name][block.rows] = values
    rows = np.flatnonzero(chosen)
    columns: dict[str, object] = {role: evaluations.keys[role].at(rows) for role in ROLES}
    for name, values in found.items():
        own = values[rows]
        is_rank = own.dtype.kind == "i"
        columns[name] = pd.arrays.IntegerArray(own.astype(np.int64), own == 0) if is_rank else own
    return pd.DataFrame(columns, index=evaluations.labels[rows])
