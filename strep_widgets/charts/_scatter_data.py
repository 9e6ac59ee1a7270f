"""The rows behind each layer of the scatter. `js/src/scatter/` makes the same ones live."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..analysis._pareto import front
from ..core.arrays import Floats, Ints
from ..core.blocks import Block
from ..core.rules import score_keys
from ..core.units import display_of
from ._names import place_names
from ._theme import RATINGS

WIDTH, HEIGHT = 460, 320
_WIDE_RANGE = 50
_MARGIN = 0.06


def _nothing() -> Floats:
    return np.empty(0)


@dataclass(frozen=True)
class Axis:
    title: str = ""
    higher: bool = True
    values: Floats = field(default_factory=_nothing)
    errors: Floats = field(default_factory=_nothing)
    cuts: Floats = field(default_factory=_nothing)
    """The worst values that earn A, B, C and D; empty where nothing is rated."""
    log: bool = False
    domain: tuple[float, float] = (0, 1)

    def fraction(self, values: Floats) -> Floats:
        """How far along the axis the values lie, from 0 to 1."""
        turn = np.log if self.log else np.asarray
        low, high = turn(np.array(self.domain))
        return np.asarray((turn(values) - low) / (high - low))


def axis_of(block: Block, lead: Block, name: Hashable, show: str) -> Axis:
    """`lead` is the comparison whose boundaries draw the rating cells."""
    outcome = block.outcome
    in_lead = np.isin(block.rows, lead.rows)
    errors, higher = np.full(len(block.rows), np.nan), True
    if name in (scores := score_keys(outcome.evaluations)):
        rated = outcome.score(group := scores[str(name)])
        title = "Score" if group is None else f"{group.capitalize()} score"
        values, grades = rated.values[block.rows], rated.grades[block.rows]
    else:
        column = block.columns[j := block.position(name)]
        title, values, grades = f"{column.label} index", block.indices[:, j], block.grades[:, j]
        if show == "measurements":
            values, higher = block.values[:, j], column.higher
            display = display_of(column.described.unit, values[in_lead])
            title, factor = display.title(column.label), np.full(len(values), display.factor)
            if outcome.rules.baseline is not None:
                title = f"{column.label} (× {outcome.rules.baseline})"
                factor = np.abs(1 / outcome.baseline(column)[column.slot[block.cells[:, j]]])
            values, errors = values * factor, block.errors[:, j] * factor
            title += f", {column.described.better} is better"

    sign = 1 if higher else -1
    merit, grades = sign * values[in_lead], np.where(np.isnan(values), -1, grades)[in_lead]
    cuts = [merit[(grades >= 0) & (grades <= grade)].min(initial=np.inf) for grade in range(4)]
    present = values[~np.isnan(values)]
    low, high = (present.min(), present.max()) if len(present) else (0.0, 1.0)
    log = bool(name not in scores and low > 0 and high / low > _WIDE_RANGE)
    rated_cuts = sign * np.array(cuts if (grades >= 0).any() else [])
    return Axis(title, higher, values, errors, rated_cuts, log, _padded(low, high, log))


def _padded(low: float, high: float, log: bool) -> tuple[float, float]:
    if log:
        margin = (high / low) ** _MARGIN
        return float(low / margin), float(high * margin)
    margin = (high - low) * _MARGIN or abs(high) * 0.1 or 1
    return float(low - margin), float(high + margin)


def layers_of(block: Block, across: Axis, up: Axis) -> dict[str, pd.DataFrame]:
    outcome = block.outcome
    grades = outcome.score().grades[block.rows]
    every = pd.DataFrame(
        {
            "x": across.values,
            "y": up.values,
            "method": block.names(),
            "environment": block.names("environment"),
            "score": outcome.score().values[block.rows],
            "rating": np.array(RATINGS)[grades],
            "opacity": np.where(block.eligible, 0.95, 0.2),
        }
    )
    points = every.dropna(subset=["x", "y"])
    linked = points[points.duplicated("method", keep=False)].sort_values("x")
    rank = outcome.rank[block.rows]
    leaders = points[rank[points.index] > 0]
    leaders = leaders.iloc[np.argsort(rank[leaders.index], kind="stable")].drop_duplicates("method")
    return {
        "cells": _cells(across, up),
        "links": linked[["x", "y"]].assign(line=linked["method"], order=np.arange(len(linked))),
        "bars": _bars(across, up, points.index.to_numpy()),
        "front": _fronts(points[block.eligible[points.index]], across, up),
        "points": points.sort_values("score", na_position="first", kind="stable"),
        "names": place_names(
            leaders, _pixels(leaders, across, up), _pixels(points, across, up), (WIDTH, HEIGHT)
        ),
    }


def _pixels(points: pd.DataFrame, across: Axis, up: Axis) -> Floats:
    x, y = across.fraction(points["x"].to_numpy()), up.fraction(points["y"].to_numpy())
    return np.asarray(np.column_stack([x * WIDTH, (1 - y) * HEIGHT]))


def _cells(across: Axis, up: Axis) -> pd.DataFrame:
    def edges(axis: Axis) -> Floats:
        worst, best = axis.domain if axis.higher else axis.domain[::-1]
        return np.array([best, *axis.cuts, worst]).clip(*axis.domain)

    x, y = edges(across), edges(up)
    rated = range(5 if len(across.cuts) and len(up.cuts) else 0)
    cells = [
        (*x[i : i + 2], *y[j : j + 2], RATINGS[(i + j + 1) // 2]) for i in rated for j in rated
    ]
    return pd.DataFrame(cells, columns=["x", "x2", "y", "y2", "rating"])


def _bars(across: Axis, up: Axis, rows: Ints) -> pd.DataFrame:
    x, y = across.values[rows], up.values[rows]
    centres = pd.DataFrame({"x": x, "x2": x, "y": y, "y2": y})
    bars = []
    for name, axis in (("x", across), ("y", up)):
        value, error = axis.values[rows], axis.errors[rows]
        ends = {name: np.maximum(value - error, axis.domain[0]), f"{name}2": value + error}
        bars.append(centres.assign(**ends)[error > 0])
    return pd.concat(bars)


def _fronts(points: pd.DataFrame, across: Axis, up: Axis) -> pd.DataFrame:
    """Each environment's Pareto front on the two axes, from the best `x` on."""
    signs = [1 if axis.higher else -1 for axis in (across, up)]
    on_front = np.zeros(len(points), dtype=bool)
    for rows in points.groupby("environment").indices.values():
        on_front[rows] = front(points[["x", "y"]].to_numpy()[rows] * signs)
    kept = points[on_front].sort_values("x", ascending=not across.higher)
    return kept[["x", "y"]].assign(line=kept["environment"], order=np.arange(len(kept)))
