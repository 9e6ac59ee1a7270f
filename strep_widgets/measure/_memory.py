"""The peak of resident memory in a phase.

Linux keeps an exact high-water mark that a process may reset. Elsewhere a thread samples, and may
miss a short peak. tracemalloc would miss whatever native code allocates.
"""

import ctypes
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from ..reading.formats.runs_file import Figure
from ._children import Usage, children_worked

RESOLUTION = 1_000_000
"""Below this many bytes the kernel's count is noise, so no peak is recorded as less."""
_SAMPLE_SECONDS = 0.002
_IN_CHILDREN = "child processes did some of the work, as with n_jobs, and their memory is not seen"
_STATUS, _CLEAR = Path("/proc/self/status"), Path("/proc/self/clear_refs")


@dataclass(eq=False)
class Peak:
    start: int
    highest: int


class HighWaterMark:
    """One resettable mark, shared by phases that are nested or run on several threads."""

    def __init__(self, read: Callable[[], tuple[int, int]], reset: Callable[[], object]) -> None:
        """`read` gives the current level and the highest since `reset`."""
        self._read, self._reset = read, reset
        self._open: list[Peak] = []
        self._lock = threading.Lock()

    @contextmanager
    def watching(self) -> Iterator[Peak]:
        with self._lock:
            if self._open:
                self._carry_over()
            self._reset()
            level = self._read()[0]
            self._open.append(peak := Peak(level, level))
        try:
            yield peak
        finally:
            with self._lock:
                self._carry_over()
                self._open.remove(peak)

    def _carry_over(self) -> None:
        highest = self._read()[1]
        for peak in self._open:
            peak.highest = max(peak.highest, highest)


def _read_status() -> tuple[int, int]:
    found = dict(re.findall(rb"Vm(RSS|HWM):\s+(\d+)", _STATUS.read_bytes()))
    return 1024 * int(found[b"RSS"]), 1024 * int(found[b"HWM"])


@cache
def _kernel_mark() -> HighWaterMark | None:
    try:
        _CLEAR.write_bytes(b"5")
        _read_status()
    except (OSError, KeyError):
        return None
    # Memory that was freed but not returned would be reused without showing. musl has no such call.
    trim = getattr(ctypes.CDLL(None), "malloc_trim", int)
    return HighWaterMark(_read_status, lambda: (trim(0), _CLEAR.write_bytes(b"5")))


@contextmanager
def _sampling() -> Iterator[Peak]:
    process, ended = psutil.Process(), threading.Event()
    peak = Peak(level := process.memory_info().rss, level)

    def sample() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            peak.highest = max(peak.highest, process.memory_info().rss)

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    try:
        yield peak
    finally:
        ended.set()
        sampler.join()
        peak.highest = max(peak.highest, process.memory_info().rss)


@contextmanager
def watching(found: dict[str, Figure]) -> Iterator[None]:
    """Adds "memory" to `found`."""
    mark = _kernel_mark()
    before = Usage.now()
    with mark.watching() if mark else _sampling() as peak:
        yield
    found["memory"] = figure(peak.highest - peak.start, before, "measured" if mark else "sampled")


def figure(peak: int, before: Usage, how: str = "measured") -> Figure:
    """It has no value if child processes have worked since `before`."""
    if children_worked(before, Usage.now()):
        return Figure(None, "B", how, lacking=_IN_CHILDREN)
    return Figure(max(peak, RESOLUTION), "B", how)


def idle_level() -> int:
    """What this process holds now. Where its peak can be reset, it starts anew from here."""
    mark = _kernel_mark()
    with mark.watching() if mark else _sampling() as peak:
        return peak.start


def process_peak() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    if _kernel_mark():
        return _read_status()[1]  # getrusage would count the parent's peak
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
