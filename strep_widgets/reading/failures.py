"""The rows that the table itself marks as failed or unfinished."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..core.arrays import Bools
from ..core.errors import counted
from ..core.notices import Notice
from ..core.schema import QUALITY
from .data import worded
from .profile import Column, statuses
from .resolve import Resolution


def unfinished(resolved: Resolution) -> Bools | None:
    """The rows whose status is failed, pruned or running."""
    headed = (column for column in _statuses(resolved) if column.header.kind == "status")
    return _any_of([*map(statuses.by_status, headed), _stopped_early(resolved)])


def crashed(resolved: Resolution) -> Bools | None:
    """Those with another mark of it. One without success has crashed if it took no time."""
    marks = map(statuses.by_other_marks, _statuses(resolved))
    return _any_of(
        [*marks, *(rows & _took_no_time(resolved) for _, rows in _unsuccessful(resolved))]
    )


def about_successes(resolved: Resolution) -> Iterator[Notice]:
    for column, rows in _unsuccessful(resolved):
        if count := np.count_nonzero(rows & ~_took_no_time(resolved)):
            yield worded("unsuccessful", [column.name], count=counted(int(count), "row"))


def _statuses(resolved: Resolution) -> list[Column]:
    return [column for column, kind in resolved.unscored.kinds.items() if kind == "status"]


def _any_of(marks: Iterable[Bools | None]) -> Bools | None:
    found = [rows for rows in marks if rows is not None and rows.any()]
    return np.logical_or.reduce(found) if found else None


def _unsuccessful(resolved: Resolution) -> Iterator[tuple[Column, Bools]]:
    for column in resolved.unscored.kinds:
        if (rows := statuses.unsuccessful(column)) is not None:
            yield column, rows


def _took_no_time(resolved: Resolution) -> Bools:
    times = (c for c, one in resolved.scored.items() if one.described.icon == "time")
    return np.asarray(np.logical_or.reduce([column.numbers() == 0 for column in times]))


def _stopped_early(resolved: Resolution) -> Bools | None:
    """A scheduler ends poor trials early, so that they look quick. The best one has converged."""
    profile = resolved.made.profile
    length = profile.written(profile.tool.length)
    if length is None or length.form != "number" or length not in resolved.unscored.kinds:
        return None
    stopped: Bools = 2 * length.numbers() <= length.parsed.high
    for column, one in resolved.scored.items():
        if one.described.group == QUALITY:
            best = column.parsed.high if one.described.better == "higher" else column.parsed.low
            stopped &= column.numbers() != best
    return stopped
