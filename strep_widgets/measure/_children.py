"""Whether other processes that this one started did part of a phase's work."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import psutil

_SHARE, _SECONDS = 0.02, 0.001
"""Workers that used more processor time than both of these took part."""


class _Process(NamedTuple):
    parent: int
    is_python: bool


_known: dict[int, _Process] = {}
"""Asking every process each time would take milliseconds."""


@dataclass(frozen=True)
class Usage:
    """Seconds so far: on the clock, and on the processor."""

    wall: float
    own: float
    ended: float
    """Of the children that have ended, and of theirs: a fork server's are the workers."""
    living: dict[int, float]

    @classmethod
    def now(cls) -> "Usage":
        living, ended = {}, sum(os.times()[2:4])
        for pid in _descendants() if _has_children() else ():
            with suppress(OSError, psutil.Error):  # it has just ended
                living[pid] = _seconds_of(pid)
                if pid in _known and _known[pid].is_python:
                    ended += sum(psutil.Process(pid).cpu_times()[2:4])
        return cls(time.perf_counter(), time.process_time(), ended, living)


def children_worked(before: Usage, after: Usage) -> bool:
    """Python's workers count with little. Another program, which may be a browser or a dashboard
    in the background, counts only where it did more than this process."""
    workers = after.ended - before.ended
    workers -= min(workers, sum(before.living[pid] for pid in before.living.keys() - after.living))
    others = 0.0
    for pid, seconds in after.living.items():
        used = seconds - before.living.get(pid, 0)
        if pid in _known and _known[pid].is_python:
            workers += used
        else:
            others += used
    least = max(_SECONDS, _SHARE * (after.wall - before.wall))
    return workers > least or others > max(10 * least, after.own - before.own)


def _has_children() -> bool:
    try:
        if sys.platform == "linux":
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _descendants() -> set[int]:
    living = set(psutil.pids())
    for pid in _known.keys() - living:
        _known.pop(pid, None)
    for pid in living - _known.keys():
        with suppress(psutil.Error):
            _known[pid] = _described(psutil.Process(pid))
    found: set[int] = set()
    generation, known = {os.getpid()}, list(_known.items())
    while generation := {pid for pid, one in known if one.parent in generation} - found:
        found |= generation
    return found


def _described(process: psutil.Process) -> _Process:
    with suppress(psutil.AccessDenied):
        return _Process(process.ppid(), process.exe() == psutil.Process().exe())
    return _Process(process.ppid(), is_python=False)


def _seconds_of(pid: int) -> float:
    if sys.platform == "linux":
        # The id that clock_getcpuclockid gives: exact, where psutil counts in steps of 10 ms.
        return time.clock_gettime(~pid << 3 | 2)
    return float(sum(psutil.Process(pid).cpu_times()[:2]))
