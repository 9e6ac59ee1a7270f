"""The scatter's axes and rows. `js/src/scatter/axes.ts` and `layers.ts` are the twins."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..analysis._pareto import front
from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block
from ..core.names import short_names
from ..style import STYLE
from ._colours import Colouring
from ._marks import HIGHLIGHT, Mark, Named, place_names
from ._quantities import Quantity
from ._theme import RATINGS

WIDTH, HEIGHT = 460, 320
_MOST_NAMES = 20
_MARGIN = 0.06
_STRIDES = {"x": 0.6180339887, "y": 0.7548776662}
"""Multiples of these fill an interval evenly, so they spread a category's points with no chance."""
_SPREAD = 0.5


@dataclass(frozen=True)
class Axis:
    quantity: Quantity
    at: Floats
    """Where each row is drawn: at its value, or somewhere about its category."""
    cuts: Floats
    """The worst values that earn A, B, C and D; empty where nothing is rated."""
    domain: tuple[float, float]

    def fraction(self, values: Floats) -> Floats:
        """How far along the axis the values lie, from 0 to 1."""
        turn = np.log if self.quantity.log else np.asarray
        low, high = turn(np.array(self.domain))
        return np.asarray((turn(values) - low) / (high - low))


def axis_of(block: Block, lead: Block, quantity: Quantity, name: str) -> Axis:
    """`lead` is the comparison whose boundaries draw the rating cells; `name` is "x" or "y"."""
    if quantity.categories:
        aside = (block.outcome.kept[block.rows] * _STRIDES[name] % 1 - 0.5) * _SPREAD
        domain = (-0.5, len(quantity.categories) - 0.5)
        return Axis(quantity, quantity.values + aside, np.empty(0), domain)
    cuts = _cuts(quantity, np.isin(block.rows, lead.rows))
    return Axis(quantity, quantity.values, cuts, _padded(*quantity.extent, quantity.log))


def _cuts(quantity: Quantity, in_lead: Bools) -> Floats:
    if quantity.grades is None:
        return np.empty(0)
    sign = 1 if quantity.higher else -1
    rated = in_lead & (quantity.grades >= 0) & ~np.isnan(quantity.values)
    merit, grades = sign * quantity.values[rated], quantity.grades[rated]
    cuts = [merit[grades <= grade].min(initial=np.inf) for grade in range(4)]
    return np.asarray(sign * np.array(cuts if rated.any() else []))


def _padded(low: float, high: float, log: bool) -> tuple[float, float]:
    if log:
        margin = (high / low) ** _MARGIN
        return low / margin, high * margin
    margin = (high - low) * _MARGIN or abs(high) * 0.1 or 1
    return low - margin, high + margin


def layers_of(
    block: Block, across: Axis, up: Axis, colouring: Colouring | None, marks: list[Mark]
) -> dict[str, pd.DataFrame]:
    """Beside the colours of an attribute, those of the rating cells would mislead."""
    outcome = block.outcome
    grades = outcome.score().grades[block.rows]
    every = pd.DataFrame(
        {
            "x": across.at,
            "y": up.at,
            "method": block.names(),
            "environment": block.names("environment"),
            "score": outcome.score().values[block.rows],
            "rating": np.array(RATINGS)[grades],
            "opacity": np.where(block.eligible, 0.95, 0.2),
        }
    )
    if colouring:
        every["colour"] = colouring.values
    for name, axis in (("x", across), ("y", up)):
        if axis.quantity.categories:
            every[f"{name}_text"] = pd.Series(axis.quantity.values).map(
                dict(enumerate(axis.quantity.categories))
            )
    points = every.dropna(subset=["x", "y"])
    linked = points[points.duplicated("method", keep=False)].sort_values("x")
    marks = [mark for mark in marks if mark.row in points.index]
    outlines = [(across.at[m.row], up.at[m.row], m.title, m.shape) for m in marks]
    return {
        "cells": _cells(across, up).head(0 if colouring else 25),
        "links": linked[["x", "y"]].assign(line=linked["method"], order=np.arange(len(linked))),
        "bars": _bars(across, up, points.index.to_numpy()),
        "front": _fronts(points[block.eligible[points.index]], across, up),
        "points": points.sort_values("score", na_position="first", kind="stable"),
        "marks": pd.DataFrame(outlines, columns=["x", "y", "mark", "shape"]),
        "names": _names(points, outcome.rank[block.rows], marks, across, up),
    }


def _names(
    points: pd.DataFrame, rank: Ints, marks: list[Mark], across: Axis, up: Axis
) -> pd.DataFrame:
    """Rank 1, the marked methods, then the next ranks."""
    ranked = points.index[rank[points.index] > 0]
    ranked, marked = ranked[np.argsort(rank[ranked], kind="stable")], [mark.row for mark in marks]
    first = [*ranked[:1], *marked]
    leaders = points.loc[[*first, *ranked]]
    count = max(STYLE["names"]["most"], points.loc[first, "method"].nunique())
    leaders = leaders.drop_duplicates("method").head(min(count, _MOST_NAMES))
    texts = short_names(leaders["method"], STYLE["names"]["length"])
    places = zip(leaders.index, _pixels(leaders, across, up), texts, strict=True)
    named = [Named(x, y, text, row in marked) for row, (x, y), text in places]
    outlines = _pixels(points.loc[marked], across, up)
    spots = place_names(named, _pixels(points, across, up), outlines, (WIDTH, HEIGHT))
    bold = {mark.row for mark in marks if mark.shape == HIGHLIGHT}
    rows = [
        (across.at[row], up.at[row], text, *spot, 700 if row in bold else 400)
        for row, text, spot in zip(leaders.index, texts, spots, strict=True)
        if spot
    ]
    return pd.DataFrame(rows, columns=["x", "y", "text", "align", "dx", "dy", "weight"])


def _pixels(points: pd.DataFrame, across: Axis, up: Axis) -> Floats:
    x, y = across.fraction(points["x"].to_numpy()), up.fraction(points["y"].to_numpy())
    return np.asarray(np.column_stack([x * WIDTH, (1 - y) * HEIGHT]))


def _cells(across: Axis, up: Axis) -> pd.DataFrame:
    def edges(axis: Axis) -> Floats:
        worst, best = axis.domain if axis.quantity.higher else axis.domain[::-1]
        return np.array([best, *axis.cuts, worst]).clip(*axis.domain)

    x, y = edges(across), edges(up)
    rated = range(5 if len(across.cuts) and len(up.cuts) else 0)
    cells = [
        (*x[i : i + 2], *y[j : j + 2], RATINGS[(i + j + 1) // 2]) for i in rated for j in rated
    ]
    return pd.DataFrame(cells, columns=["x", "x2", "y", "y2", "rating"])


def _bars(across: Axis, up: Axis, rows: Ints) -> pd.DataFrame:
    x, y = across.at[rows], up.at[rows]
    centres = pd.DataFrame({"x": x, "x2": x, "y": y, "y2": y})
    bars = [centres.head(0)]
    for name, axis in (("x", across), ("y", up)):
        if axis.quantity.errors is not None:
            value, error = axis.at[rows], axis.quantity.errors[rows]
            ends = {name: np.maximum(value - error, axis.domain[0]), f"{name}2": value + error}
            bars.append(centres.assign(**ends)[error > 0])
    return pd.concat(bars)


def _fronts(points: pd.DataFrame, across: Axis, up: Axis) -> pd.DataFrame:
    """Each environment's Pareto front, from the best `x` on. An attribute's axis has none."""
    directions = [axis.quantity.higher for axis in (across, up)]
    signs = [1 if higher else -1 for higher in directions]
    on_front = np.zeros(len(points), dtype=bool)
    for rows in points.groupby("environment").indices.values():
        if None not in directions:
            on_front[rows] = front(points[["x", "y"]].to_numpy()[rows] * signs)
    kept = points[on_front].sort_values("x", ascending=not directions[0])
    return kept[["x", "y"]].assign(line=kept["environment"], order=np.arange(len(kept)))
