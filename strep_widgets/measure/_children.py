"""How much processor time this process's descendants have used."""

import os
import sys
import time
from contextlib import suppress

import psutil

_ENDED = 0
_parents: dict[int, int] = {}
"""Each known process's parent. Asking every process each time would take milliseconds."""


def cpu_seconds() -> dict[int, float]:
    """By process id; all that have ended and were waited for stand under one key."""
    used = {_ENDED: sum(os.times()[2:4])}
    for pid in _descendants() if _has_children() else ():
        with suppress(OSError, psutil.Error):  # it has just ended
            used[pid] = _seconds_of(pid)
    return used


def _has_children() -> bool:
    try:
        if sys.platform == "linux":
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _descendants() -> set[int]:
    living = set(psutil.pids())
    for pid in _parents.keys() - living:
        _parents.pop(pid, None)
    for pid in living - _parents.keys():
        with suppress(psutil.Error):
            _parents[pid] = psutil.Process(pid).ppid()
    found: set[int] = set()
    generation, known = {os.getpid()}, list(_parents.items())
    while generation := {pid for pid, parent in known if parent in generation} - found:
        found |= generation
    return found


def _seconds_of(pid: int) -> float:
    if sys.platform == "linux":
        # The id that clock_getcpuclockid gives: exact, where psutil counts in steps of 10 ms.
        return time.clock_gettime(~pid << 3 | 2)
    return float(sum(psutil.Process(pid).cpu_times()[:2]))
