"""The trade-off scatter (the paper's Figs. 5 and 6). `js/src/scatter/` makes the same rows live."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..analysis._pareto import front
from ..core.arrays import Floats, Ints
from ..core.axes import SHOW, default_axes
from ..core.blocks import Block, Where
from ..core.errors import choose, counted
from ..core.findings import place
from ..core.names import short_names
from ..core.outcome import Highlight
from ..core.picks import TOLERANCE, Tolerance
from ..core.scores import Scores
from ..style import STYLE
from . import _parts as parts
from ._marks import HIGHLIGHT, Mark, Named, highlighted, mark_strokes, picked, place_names
from ._parts import HALO, RATING_FILLS, RATINGS, Source, tooltips
from ._quantities import RATING, Colouring, Quantity, benchmark_of, colouring_of, quantity_of
from ._showing import INK, MUTED, PAPER, inline

LAYERS = ("cells", "links", "bars", "front", "points", "marks", "names")
_WIDTH, _HEIGHT, _MOST_TICKS, _MOST_NAMES, _MARGIN, _SPREAD = 460, 320, 20, 20, 0.06, 0.5
_STRIDES = {"x": 0.6180339887, "y": 0.7548776662}
"""Multiples of these fill an interval evenly, so they spread a category's points with no chance."""


def scatter(
    scores: Scores,
    *,
    x: Hashable | None = None,
    y: Hashable | None = None,
    show: str = "measurements",
    where: Where | None = None,
    color: Hashable = RATING,
    highlight: Highlight = None,
    tolerance: Tolerance = TOLERANCE,
) -> alt.LayerChart:
    """One benchmark's methods on two axes, sized by rating, with the shortlist's picks outlined.

    Of several environments, the picks and the rating cells are those of the first.

    Args:
        x, y: A property, an attribute, a group's score such as `"quality_score"`, or `"score"`.
        show: `"measurements"` or `"indices"`.
        where: Picks the dataset, task and environments.
        color: `"rating"`, which also draws the rating cells, or an attribute.
        highlight: Methods to ring and name.
        tolerance: That of `analysis.shortlist`.
    """
    choose("show", show, SHOW)
    block, lead = benchmark_of(scores, where, "The scatter")
    across, up = (
        _axis(block, lead, quantity_of(block, lead, default if own is None else own, show), name)
        for name, own, default in zip("xy", (x, y), default_axes(lead), strict=True)
    )
    colouring = None if color in (None, RATING) else colouring_of(block, color)
    marks = [*highlighted(block, highlight), *picked(block, lead, tolerance)]
    layers = _layers(block, across, up, colouring, marks)
    keys = Keys(
        environments=list(dict.fromkeys(block.names("environment"))),
        ratings=RATINGS if RATINGS[-1] in set(layers["points"]["rating"]) else RATINGS[:-1],
        marks=dict(zip(layers["marks"]["mark"], layers["marks"]["shape"], strict=True)),
        colouring=colouring,
        front=bool(layers["front"]["line"].duplicated().any()),
    )
    chart = figure({name: inline(frame) for name, frame in layers.items()}, across, up, keys)
    notes = [place(block.outcome.evaluations, int(block.rows[0]), ("dataset", "task"))]
    notes += parts.rule_notes(block.outcome)
    if len(lead.rows) < len(block.rows) and len(layers["cells"]):
        notes.append(f"Rating cells: {lead.setting('environment')}")
    if hidden := len(block.rows) - len(layers["points"]):
        notes.append(f"{counted(hidden, 'point')} hidden by a missing value")
    notes += [across.quantity.note, up.quantity.note, colouring.note if colouring else ""]
    return parts.footnoted(chart, notes, _WIDTH)


@dataclass(frozen=True)
class Axis:
    quantity: Quantity
    at: Floats
    """Where each row is drawn: at its value, or somewhere about its category."""
    domain: tuple[float, float]
    edges: Sequence[float] = ()
    """Of the rating cells, from the best end on; none where nothing is rated."""


def _axis(block: Block, lead: Block, quantity: Quantity, name: str) -> Axis:
    """`lead` is the comparison whose boundaries draw the rating cells; `name` is "x" or "y"."""
    values, grades = quantity.values, quantity.grades
    if quantity.categories:
        aside = (block.outcome.kept[block.rows] * _STRIDES[name] % 1 - 0.5) * _SPREAD
        return Axis(quantity, values + aside, (-0.5, len(quantity.categories) - 0.5))
    domain = _padded(*quantity.extent, quantity.log)
    rated = np.isin(block.rows, lead.rows) & ~np.isnan(values)
    if grades is None or not (rated := rated & (grades >= 0)).any():
        return Axis(quantity, values, domain)
    sign = 1 if quantity.higher else -1
    cuts = [(sign * values[rated & (grades <= g)]).min(initial=np.inf) for g in range(4)]
    edges = (sign * np.array([np.inf, *cuts, -np.inf])).clip(*domain)
    return Axis(quantity, values, domain, edges.tolist())


def _padded(low: float, high: float, log: bool) -> tuple[float, float]:
    if log:
        margin = (high / low) ** _MARGIN
        return low / margin, high * margin
    margin = (high - low) * _MARGIN or abs(high) * 0.1 or 1
    return low - margin, high + margin


def _layers(
    block: Block, across: Axis, up: Axis, colouring: Colouring | None, marks: list[Mark]
) -> dict[str, pd.DataFrame]:
    score = block.outcome.score()
    every = pd.DataFrame({"x": across.at, "y": up.at, "method": block.names()}).assign(
        environment=block.names("environment"),
        score=score.values[block.rows],
        rating=np.array(RATINGS)[score.grades[block.rows]],
        opacity=np.where(block.eligible, 0.95, 0.2),
    )
    if colouring:
        every["colour"] = colouring.values
    for name, quantity in (("x", across.quantity), ("y", up.quantity)):
        if texts := dict(enumerate(quantity.categories)):
            every[f"{name}_text"] = pd.Series(quantity.values).map(texts)
    points = every.dropna(subset=["x", "y"])
    linked = points[points.duplicated("method", keep=False)].sort_values("x")
    marks = [mark for mark in marks if mark.row in points.index]
    outlines = [(across.at[m.row], up.at[m.row], m.title, m.shape) for m in marks]
    # Beside the colours of an attribute, those of the rating cells would mislead.
    rated = range(5 if across.edges and up.edges and not colouring else 0)
    x, y = across.edges, up.edges
    cells = [
        (*x[i : i + 2], *y[j : j + 2], RATINGS[(i + j + 1) // 2]) for i in rated for j in rated
    ]
    best = _fronts(points[block.eligible[points.index]], across, up)
    return {
        "cells": pd.DataFrame(cells, columns=["x", "x2", "y", "y2", "rating"]),
        "links": linked[["x", "y"]].assign(line=linked["method"], order=np.arange(len(linked))),
        "bars": _bars(across, up, points.index.to_numpy()),
        "front": best,
        "points": points.sort_values("score", na_position="first", kind="stable"),
        "marks": pd.DataFrame(outlines, columns=["x", "y", "mark", "shape"]),
        "names": _names(points, best, block.outcome.rank[block.rows], marks, across, up),
    }


def _names(
    points: pd.DataFrame, best: pd.DataFrame, rank: Ints, marks: list[Mark], across: Axis, up: Axis
) -> pd.DataFrame:
    """Rank 1, the marked methods, then the next ranks unless the points are a crowd."""
    x, y = (axis.quantity.along(axis.at, axis.domain) for axis in (across, up))
    pixels = np.column_stack([x * _WIDTH, (1 - y) * _HEIGHT])
    ranked = points.index[rank[points.index] > 0]
    ranked, marked = ranked[np.argsort(rank[ranked], kind="stable")], [mark.row for mark in marks]
    first = [*ranked[:1], *marked]
    leaders = points.loc[[*first, *ranked]]
    most = STYLE["names"]["most"] if len(points) <= STYLE["names"]["crowd"] else 0
    count = max(most, points.loc[first, "method"].nunique())
    leaders = leaders.drop_duplicates("method").head(min(count, _MOST_NAMES))
    texts = short_names(leaders["method"], STYLE["names"]["length"])
    places = zip(leaders.index, texts, strict=True)
    named = [Named(pixels[row, 0], pixels[row, 1], text, row in marked) for row, text in places]
    cloud = np.column_stack([pixels[points.index], points.index.isin(best.index)])
    spots = place_names(named, cloud, pixels[marked], (_WIDTH, _HEIGHT))
    bold = {mark.row for mark in marks if mark.shape == HIGHLIGHT}
    rows = [
        (across.at[row], up.at[row], text, *spot, 700 if row in bold else 400)
        for row, text, spot in zip(leaders.index, texts, spots, strict=True)
        if spot
    ]
    return pd.DataFrame(rows, columns=["x", "y", "text", "align", "dx", "dy", "weight"])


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


@dataclass(frozen=True)
class Keys:
    """What the legends list. Vega cannot lay out one that lists nothing."""

    environments: Sequence[str]
    ratings: Sequence[str]
    marks: Mapping[str, str]
    """The title of each kind of outline, to its shape."""
    colouring: Colouring | None = None
    front: bool = True


def _channel(axis: Axis, length: str) -> dict[str, Any]:
    quantity = axis.quantity
    guide: dict[str, Any] = {"title": quantity.title, "titleLimit": alt.ExprRef(length)}
    guide |= {"grid": False, "format": ",.8~g", "tickCount": 6}
    guide |= {"labelOverlap": "greedy", "labelSeparation": 6, "labelFlush": False}
    if count := len(quantity.categories):
        ticks = list(range(0, count, -(-count // _MOST_TICKS)))
        room = 16 if length == "height" else max(_WIDTH / 6.4 / len(ticks) - 1, 10)
        texts = short_names([quantity.categories[tick] for tick in ticks], room)
        guide |= {"values": ticks, "tickCount": count, "labelLimit": 0}
        guide["labelExpr"] = parts.relabelled(dict(zip(ticks, texts, strict=True)))
    elif quantity.higher is None and not np.nansum(quantity.values % 1):
        guide["tickMinStep"] = 1
    kind: Any = "log" if quantity.log else "linear"
    scale = alt.Scale(type=kind, domain=list(axis.domain), nice=False)
    return {"scale": scale, "axis": alt.Axis(**guide)}


def figure(data: Mapping[str, Source], across: Axis, up: Axis, keys: Keys) -> alt.LayerChart:
    x, y = alt.X("x:Q", **_channel(across, "width")), alt.Y("y:Q", **_channel(up, "height"))
    cells, links, bars, best, points, marks, names = (
        alt.Chart(data[name]).encode(x=x, y=y) for name in LAYERS
    )
    key = alt.Legend(title="Rating", symbolStrokeColor=INK, symbolOpacity=1)
    fills = RATING_FILLS[: len(keys.ratings)]
    rated = alt.Fill("rating:O", legend=key).scale(domain=list(keys.ratings), range=fills)
    cells = cells.encode(x2="x2", y2="y2", fill=alt.value(PAPER) if keys.colouring else rated)
    faint: dict[str, Any] = {"clip": True, "color": MUTED, "aria": False}
    look = parts.from_fields(align="align", dx="dx", dy="dy", fontWeight="weight")
    names = names.mark_text(**look, baseline="middle", fontSize=11, aria=False)
    layers = [
        cells.mark_rect(clip=True, opacity=0.13, aria=False),
        links.mark_line(**faint, opacity=0.35, strokeWidth=1).encode(**parts.PATH),
        bars.mark_rule(**faint, opacity=0.45).encode(x2="x2", y2="y2"),
        _front(best, keys.front),
        _points(points, keys, rated, key).encode(tooltip=_tooltip(across, up, keys.colouring)),
        names.encode(**HALO, text="text:N"),
        names.encode(text="text:N"),
        _outlines(marks, keys.marks),
    ]
    scales = alt.Resolve(scale={"shape": "independent", "stroke": "independent"})
    return alt.LayerChart(layer=layers, resolve=scales, width=_WIDTH, height=_HEIGHT)


def _front(base: alt.Chart, keyed: bool) -> Any:
    key = alt.Legend(title=None, symbolType="stroke", symbolStrokeColor=INK, symbolSize=300)
    dashes = alt.StrokeDash("key:N", legend=key if keyed else None).scale(range=[[4, 3]])
    line = base.transform_calculate(key="'Pareto front'").encode(dashes, **parts.PATH)
    return line.mark_line(
        clip=True, interpolate="step-after", color=INK, opacity=0.6, strokeWidth=1.2, aria=False
    )


def _points(base: alt.Chart, keys: Keys, rated: alt.Fill, key: alt.Legend) -> Any:
    if keys.colouring:
        grey = RATING_FILLS[-1]
        key = alt.Legend(
            title="Rating", symbolFillColor=grey, direction="horizontal", columnPadding=4
        )
    sizes = [*STYLE["pointSizes"], STYLE["pointSizes"][2]][: len(keys.ratings)]
    names = list(keys.environments)
    shapes = alt.Scale(domain=names, range=list(islice(cycle(STYLE["shapes"]), len(names))))
    labels = parts.shortened(names, 32)
    named = alt.Legend(title="Environment", symbolFillColor=MUTED, symbolStrokeWidth=0, **labels)
    points = base.mark_point(clip=True, filled=True, stroke=INK, strokeWidth=0.6, invalid=None)
    return points.encode(
        keys.colouring.channel() if keys.colouring else rated,
        alt.Size("rating:O", legend=key).scale(type="ordinal", domain=keys.ratings, range=sizes),
        alt.Shape("environment:N", scale=shapes, legend=named if len(names) > 1 else None),
        alt.Opacity("opacity:Q", scale=None),
    )


def _outlines(base: alt.Chart, marks: Mapping[str, str]) -> Any:
    stroke, shapes = mark_strokes(marks), [STYLE["marks"][shape] for shape in marks.values()]
    shape = alt.Shape("mark:N", legend=stroke["legend"]).scale(domain=list(marks), range=shapes)
    return base.encode(shape, stroke).mark_point(
        filled=False, size=400, strokeWidth=1.5, strokeJoin="round", opacity=1, aria=False
    )


def _tooltip(across: Axis, up: Axis, colouring: Colouring | None) -> list[alt.Tooltip]:
    titles: dict[str, Any] = {"rating": "Rating", "score": ("Score", ".3f")}
    for name, title, axis in (("x", "Across", across), ("y", "Up", up)):
        titles |= {f"{name}_text": title} if axis.quantity.categories else {name: (title, ",.4~g")}
    titles |= {"colour": "Colour"} if colouring else {}
    return tooltips(method="Method", environment="Environment", **titles)
