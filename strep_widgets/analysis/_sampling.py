"""Seeded random numbers and running intervals, shared by the analyses that simulate.

The generator is a hash of a counter, which `js/src/analysis/sampling.ts` repeats, so the explorer
shows the same win shares as Python.
"""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Bools, Floats, Ints
from ..core.errors import StrepError
from ..core.ranking import ranks
from ..core.schema import is_whole
from ._rows import Columns

SAMPLES = 1000
TAIL = 0.025
_CHUNK_CELLS = 1_000_000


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

    def __init__(self, samples: int) -> None:
        self._keep = int(samples * TAIL) + 1
        self._held: list[np.ndarray] = []

    def add(self, draws: np.ndarray) -> None:
        self._held.append(draws)
        if sum(map(len, self._held)) > 5 * self._keep:
            ordered = self._ordered()
            self._held = [ordered[:, : self._keep].T.copy(), ordered[:, -self._keep :].T.copy()]

    def _ordered(self) -> np.ndarray:
        ordered = np.ascontiguousarray(np.concatenate(self._held).T)
        self._held = []
        ordered.sort()
        return ordered

    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        ordered = self._ordered()
        return ordered[:, self._keep - 1], ordered[:, -self._keep]


class Tally:
    """Wins and ranks over samples. A tie splits the win, so the shares add up to 1."""

    def __init__(self, samples: int, ranked: Bools) -> None:
        self._samples, self._ranked = samples, ranked
        self._wins, self._ranks = np.zeros(ranked.sum()), Interval(samples)

    def add(self, scores: Floats) -> None:
        """Count some samples, each a row with the scores of the ranked methods."""
        count, size = scores.shape
        rank = ranks(scores.ravel(), np.repeat(np.arange(count), size))
        sample, winner = np.divmod(np.flatnonzero(rank == 1), size)
        np.add.at(self._wins, winner, 1 / np.bincount(sample)[sample])
        self._ranks.add(rank.astype(np.int32).reshape(count, size))

    def columns(self) -> Columns:
        wins = np.zeros(len(self._ranked))
        low, high = np.zeros((2, len(wins)), dtype=np.intp)
        if self._ranked.any():
            wins[self._ranked] = self._wins / self._samples
            low[self._ranked], high[self._ranked] = self._ranks.ends()
        return {"win_share": wins, "rank_low": low, "rank_high": high}
