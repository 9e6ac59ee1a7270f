"""Rows that sum up the others. Their numbers must prove it, since a method may be called "Mean"."""

import re
from collections.abc import Callable, Set
from functools import partial
from typing import Any

import numpy as np

from ...core.arrays import Bools, Floats
from ...core.errors import listing
from ..data import worded
from ..profile import Profile
from .draft import Draft

_SEARCHED = 2_000
"""In a longer table, only the last rows are looked at."""
_MOST = 8
_TOTAL = "(grand |sub)?totals?|gesamt"


def _gaps(values: Floats) -> Floats:
    """Between one of the last two methods and any other: plain, relative and in per cent."""
    gaps = values[-2:, None] - values
    with np.errstate(all="ignore"):
        found = np.concatenate([gaps, gaps / values, 100 * gaps / values])
    return np.concatenate([found, -found]).ravel()


_STATISTICS: dict[str, tuple[Callable[[Floats], Any], ...]] = {
    f"{_TOTAL}|sum|summe": (np.sum, np.mean),
    "mean|average|avg|mittelwert": (np.mean,),
    "median": (np.median,),
    "std|sd|std ?dev|stdev|standard deviation": (np.std, partial(np.std, ddof=1)),
    r"Δ|delta|diff|difference|gain|%? ?improv(?:ement)?\.?(?: ?\(%\))?": (_gaps,),
    "min|minimum": (np.min,),
    "max|maximum": (np.max,),
}
_LABEL = re.compile(rf"[*_ ]*({'|'.join(_STATISTICS)})[*_:. ]*", re.I)
_EXTREME = re.compile("min|max", re.I)


def total_rows(draft: Draft) -> Draft | None:
    if not (labels := _proven(draft.profile)):
        return None
    draft = draft.only(~np.isin(np.arange(len(draft.profile.frame)), [*labels]))
    draft = draft.with_frame(draft.profile.frame.infer_objects())
    return draft.saying(worded("totals", labels=listing(labels.values())))


def _proven(profile: Profile) -> dict[int, str]:
    labels = _labelled(profile)
    if not 0 < len(labels) <= min(_MOST, len(profile.frame) - 2):
        return {}
    numbers = [column.numbers() for column in profile.shown if column.form == "number"]

    def proven(apart: Set[int]) -> dict[int, str]:
        others = ~np.isin(np.arange(len(profile.frame)), [*apart])
        return {row: labels[row] for row in apart if _sums_up(labels[row], row, others, numbers)}

    # "Max" may be a method in a table that ends in a true "Mean".
    plain = {row for row, label in labels.items() if not _EXTREME.match(label)}
    found = proven(labels.keys())
    if plain & found.keys():
        return dict(sorted(found.items()))
    return proven(plain) or next((one for row in plain if (one := proven({row}))), {})


def _labelled(profile: Profile) -> dict[int, str]:
    """The rows that bear the name of a statistic in their label or their first cells of text."""
    size = len(profile.frame)
    start = 0 if size <= _SEARCHED else size - _MOST
    texts = [column.array for column in profile.shown[:30] if column.holds_objects]
    if (index := profile.frame.index).nlevels == 1 and index.dtype.kind in "OU":
        texts.insert(0, index.array)
    found: dict[int, str] = {}
    for cells in texts[:3]:
        here = {
            row: label[1]
            for row, cell in enumerate(cells[start:].tolist(), start)
            if isinstance(cell, str) and (label := _LABEL.fullmatch(cell[:40]))
        }
        # A name that recurs is a method's or a setting's.
        found |= here if len({*here.values()}) == len(here) else {}
    return found


def _sums_up(label: str, row: int, others: Bools, numbers: list[Floats]) -> bool:
    statistics = next(s for names, s in _STATISTICS.items() if re.fullmatch(names, label, re.I))
    fits, likely, gaps = [], [], 0
    for column in numbers:
        values = column[others & np.isfinite(column)]
        gaps += bool(np.isnan(column[row]))
        if np.isfinite(column[row]) and len(values) > 1 and np.ptp(values):
            within = _rounding(column[row]) + 0.002 * np.ptp(values)
            fits.append(any(np.any(abs(s(values) - column[row]) <= within) for s in statistics))
            # A total may be weighted, or cover rows that are not shown.
            likely.append(values.min() <= column[row] <= values.max() or column[row] > values.sum())
    if re.fullmatch(_TOTAL, label, re.I):  # which hardly any method is called
        return any(fits) or gaps > 0 or (row == len(others) - 1 and (any(likely) or not likely))
    return sum(fits) * 2 > len(fits)


def _rounding(value: float) -> float:
    """Half a unit in its last written place."""
    places = next((n for n in range(12) if round(value, n) == value), 12)
    return float(0.5001 * 10.0 ** -max(places, 2 if abs(value) <= 1 else 0))
