"""The time of one call."""

import os
import time
import timeit
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..core.errors import StrepError
from ..core.schema import is_number

_SAMPLE_SECONDS, _MOST_SAMPLES = 20e-6, 20_000
"""Calls are timed one by one, unless the clock's cost or the samples' memory would show."""
_WARM_UP = 0.1
_MAD_TO_STD = 1.4826
_SCHEDULER = Path("/proc/thread-self/schedstat")


class Timing(NamedTuple):
    median: float
    spread: float | None
    """A standard deviation that a few slow calls do not inflate."""
    p95: float
    calls: int
    disturbed: bool
    """Whether most calls had to wait for a processor."""


def check_seconds(seconds: object, name: str = "seconds") -> None:
    if not (is_number(seconds) and seconds > 0):  # type: ignore[operator]
        raise StrepError(f"{name} is {seconds!r}. Give a number above 0, such as 1.0.")


def time_calls(function: Callable[[], object], seconds: float) -> Timing:
    """`function` has been called once already, in case that compiles or loads something.

    Another program that takes the processor adds milliseconds to some calls, which would decide
    the 95th percentile. So that is taken without such waits, and the median from the calls that
    had none. If all had, the waits are taken off there too, unless this process's other threads
    may have caused them.
    """
    timer = timeit.Timer(function, timer=time.perf_counter)
    least, samples = max(_SAMPLE_SECONDS, seconds / _MOST_SAMPLES), array("d")
    batch, calls, end = 1, 0, time.perf_counter() + _WARM_UP * seconds
    others = time.process_time() - time.thread_time()
    with _waiting() as waited:
        warm = False
        while not samples or time.perf_counter() + samples[-2] / 2 < end:
            before = waited()
            taken, calls = timer.timeit(batch), calls + batch
            if warm or taken >= seconds:
                samples.extend((taken, waited() - before))
            elif taken < least:
                batch *= 2
            elif warm := time.perf_counter() >= end:
                end = time.perf_counter() + seconds
    times, waits = np.frombuffer(samples).reshape(-1, 2).T
    calm = times[waits < 0.05 * times]
    alone = time.process_time() - time.thread_time() - others < 0.05 * times.sum()
    own = np.maximum(times - waits, times / 100)  # a wait just outside the call counts too
    usual = calm if len(calm) >= 3 else own if alone else times
    median = float(np.median(usual))
    spread = _MAD_TO_STD * float(np.median(abs(usual - median))) / batch if len(usual) > 1 else None
    p95 = max(median, float(np.quantile(own, 0.95)))
    return Timing(median / batch, spread, p95 / batch, calls, 2 * len(calm) < len(times))


@contextmanager
def _waiting() -> Iterator[Callable[[], float]]:
    """The seconds so far in which this thread could run and had no processor. Only Linux tells."""
    if not _SCHEDULER.exists():
        yield float
        return
    with _SCHEDULER.open("rb", buffering=0) as file:
        yield lambda: int(os.pread(file.fileno(), 99, 0).split()[1]) / 1e9
