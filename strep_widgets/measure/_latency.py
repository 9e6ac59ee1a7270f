"""The time of one call."""

import statistics
import time
import timeit
from collections.abc import Callable

_SAMPLE_SECONDS = 0.002
"""Quicker calls are timed in batches of about this length, so that the clock's cost vanishes."""
_WARM_UP = 0.1
_MAD_TO_STD = 1.4826


def time_calls(function: Callable[[], object], seconds: float) -> tuple[float, float | None]:
    """The median, and a standard deviation that a few interrupted calls do not inflate.

    `function` has been called once already, in case that compiles or loads something.
    """
    timer = timeit.Timer(function, timer=time.perf_counter)
    batch, warm = 1, time.perf_counter() + _WARM_UP * seconds
    while (taken := timer.timeit(batch)) < _SAMPLE_SECONDS or time.perf_counter() < warm:
        batch *= 2 if taken < _SAMPLE_SECONDS else 1
    end = time.perf_counter() + seconds
    samples = [taken / batch] if taken >= seconds else []
    while not samples or time.perf_counter() + samples[-1] * batch / 2 < end:
        samples.append(timer.timeit(batch) / batch)
    median = statistics.median(samples)
    deviation = statistics.median(abs(sample - median) for sample in samples)
    return median, _MAD_TO_STD * deviation if len(samples) > 1 else None
