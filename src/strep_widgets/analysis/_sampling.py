"""Seeded random numbers and running intervals, shared by the analyses that simulate.

The generator is a hash of a counter, which `js/src/analysis/random.ts` repeats, so the explorer
shows the same win shares as Python.
"""

from collections.abc import Iterator
from numbers import Integral

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block
from ..core.errors import StrepError
from ..core.ranking import ranks

SAMPLES = 1000
_TAIL = 0.025
_CHUNK_CELLS = 4_000_000


def check_sampling(samples: object, seed: object) -> None:
    for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
            raise StrepError(f"{name} is {value!r}. Give a whole number, {least} or more.")


def _mix(state: np.ndarray) -> np.ndarray:
    state = (state ^ state >> 16) * np.uint32(0x85EBCA6B)
    state = (state ^ state >> 13) * np.uint32(0xC2B2AE35)
    return np.asarray(state ^ state >> 16)


def uniform(seed: int, counter: Ints) -> Floats:
    """For each counter, a number strictly between 0 and 1."""
    offset = _mix(np.array([(int(seed) + 1) % 2**32], dtype=np.uint32))
    return np.asarray((_mix(counter.astype(np.uint32) * np.uint32(0x9E3779B9) + offset) + 0.5) / 2**32)


def normal(seed: int, counter: Ints) -> Floats:
    radius = np.sqrt(-2 * np.log(uniform(seed, 2 * counter)))
    return np.asarray(radius * np.cos(2 * np.pi * uniform(seed, 2 * counter + 1)))


def chunks(samples: int, block: Block) -> Iterator[Ints]:
    """The numbers of the samples, a few at a time, so that memory stays flat."""
    step = max(1, _CHUNK_CELLS // block.cells.size)
    return (np.arange(start, min(start + step, samples)) for start in range(0, samples, step))


class Interval:
    """The central 95 % of each row's samples. Only the two tails are held in memory."""

    def __init__(self, samples: int) -> None:
        self._keep = int(samples * _TAIL) + 1
        self._held: list[Floats] = []

    def add(self, draws: Floats) -> None:
        self._held.append(draws)
        if sum(map(len, self._held)) > 4 * self._keep:
            ordered = np.sort(np.concatenate(self._held), axis=0)
            self._held = [ordered[: self._keep].copy(), ordered[-self._keep :].copy()]

    def ends(self) -> tuple[Floats, Floats]:
        ordered = np.sort(np.concatenate(self._held), axis=0)
        return ordered[self._keep - 1], ordered[-self._keep]


class Tally:
    """Wins and ranks over samples. A tie splits the win, so the shares add up to 1."""

    def __init__(self, samples: int, eligible: Bools) -> None:
        self._samples, self._eligible = samples, eligible
        self._wins, self._ranks = np.zeros(len(eligible)), Interval(samples)

    def add(self, scores: Floats) -> None:
        count, size = scores.shape
        competing = np.where(self._eligible, scores, np.nan).ravel()
        rank = ranks(competing, np.repeat(np.arange(count), size)).reshape(count, size)
        first = rank == 1
        self._wins += (first / np.maximum(first.sum(axis=1, keepdims=True), 1)).sum(axis=0)
        self._ranks.add(np.where(rank > 0, rank, np.nan))

    def columns(self) -> dict[str, object]:
        low, high = (pd.array(end, dtype="Int64") for end in self._ranks.ends())
        return {"win_share": self._wins / self._samples, "rank_low": low, "rank_high": high}
