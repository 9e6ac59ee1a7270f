"""Quantities as upright axes side by side. `js/src/parallel/rulers.ts` is the twin."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Floats
from ..core.blocks import Block
from ..core.rules import score_key
from ._quantities import Quantity, plain

NONE_AT = -0.1
"""Values lie from 0 to 1, and a row that has none passes here, below them."""
_MOST_ATTRIBUTES, _MOST_PROPERTIES, _MOST_CATEGORIES = 5, 3, 12
_LOGGED = re.compile(r"(params?|config|hparams?)[._/]")
"""How trackers name the settings that they log, which come before other attributes."""
_MOST_TICKS = 16
_CLEARANCE = 0.07


@dataclass(frozen=True)
class Ruler:
    title: str
    at: Floats
    ticks: list[tuple[float, str]]


def default_columns(block: Block) -> list[Hashable]:
    """The first attributes that tell of settings, a property of each group, and the score."""
    evaluations = block.outcome.evaluations
    whole = block.outcome.whole
    attributes = [n for n in whole.table.attributes if _is_setting(whole.attribute(n))]
    attributes.sort(key=lambda name: not _LOGGED.match(str(name)))
    groups = [column.group for column in block.columns]
    turns = [groups[:j].count(group) for j, group in enumerate(groups)]
    chosen = sorted(np.argsort(turns, kind="stable")[:_MOST_PROPERTIES])
    properties = [block.columns[j].name for j in chosen]
    return [*attributes[:_MOST_ATTRIBUTES], *properties, score_key(evaluations)]


def _is_setting(column: pd.Series) -> bool:
    """Not constant, and neither a note nor a running number."""
    if column.dtype.kind not in "iuf":
        return 1 < column.dropna().astype(str).nunique() <= _MOST_CATEGORIES
    count = column.nunique()
    numbers = column.dropna().to_numpy(dtype=float)
    return count > 1 and not (count == len(column) > _MOST_CATEGORIES and not (numbers % 1).any())


def ruler_of(quantity: Quantity) -> Ruler:
    low, high = quantity.extent
    turn = np.log if quantity.log else np.asarray

    def along(values: Floats) -> Floats:
        span = turn(high) - turn(low)
        return np.asarray((turn(values) - turn(low)) / span if span else values * 0 + 0.5)

    values = _tick_values(quantity)
    texts = [quantity.categories[int(v)] if quantity.categories else plain(v, 3) for v in values]
    ticks: list[tuple[float, str]] = []
    for at, text in zip(along(np.array(values)).tolist(), texts, strict=True):
        if quantity.categories or all(abs(at - other) >= _CLEARANCE for other, _ in ticks):
            ticks.append((at, text))
    if np.isnan(quantity.values).any():
        ticks.append((NONE_AT, "none"))
    unit = f" ({quantity.unit})" if quantity.unit else ""
    arrow = {None: "", True: " ↑", False: " ↓"}[quantity.higher]
    at = np.nan_to_num(along(quantity.values), nan=NONE_AT)
    return Ruler(quantity.label + unit + arrow, at, ticks)


def _tick_values(quantity: Quantity) -> list[float]:
    """The ends first, then a grid's own steps or round numbers."""
    if count := len(quantity.categories):
        return list(range(0, count, -(-count // _MOST_TICKS)))
    steps = np.unique(quantity.values[~np.isnan(quantity.values)]).tolist()
    if len(steps) <= _MOST_CATEGORIES:
        return [*steps[:1], *steps[-1:], *steps]
    low, high = quantity.extent
    if quantity.log:
        powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
        return [low, high, *(10.0**power for power in powers)]
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= 6)
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [low, high, *(times * step for times in multiples)]
