"""The trade-off scatter (the paper's Figs. 5 and 6), for a paper and for the explorer."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core.axes import SHOW, default_axes
from ..core.blocks import Block, Where, block_of, comparisons, matching, single
from ..core.errors import choose, counted
from ..core.findings import place
from ..core.highlight import Highlight
from ..core.names import short_names
from ..core.picks import TOLERANCE, Tolerance
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from ._colours import RATING, Colouring, by_attribute
from ._marks import HIGHLIGHT, LEGEND, highlighted, picked
from ._quantities import Quantity, quantity_of
from ._scatter_data import HEIGHT, WIDTH, Axis, axis_of, layers_of
from ._theme import (
    INK,
    MUTED,
    PAPER,
    RATING_FILLS,
    RATINGS,
    Source,
    footnote,
    inline,
    relabelled,
    rule_notes,
    shortened,
    styled,
)

LAYERS = ("cells", "links", "bars", "front", "points", "marks", "names")
_MOST_TICKS = 20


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

    Args:
        x, y: A property, an attribute, a group's score such as `"quality_score"`, or `"score"`.
        show: `"measurements"` or `"indices"`.
        where: Picks the dataset, task and environments.
        color: `"rating"`, which also draws the rating cells, or an attribute.
        highlight: Methods to ring and name.
        tolerance: That of `analysis.shortlist`.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    choose("show", show, SHOW)
    rows = single(evaluations, matching(evaluations, where), ("dataset", "task"), "The scatter")
    block, lead = block_of(outcome, rows), next(comparisons(outcome, rows))
    across, up = (
        axis_of(block, lead, quantity_of(block, lead, default if own is None else own, show), name)
        for name, own, default in zip("xy", (x, y), default_axes(lead), strict=True)
    )
    colouring = by_attribute(block, color)
    marks = [*highlighted(block, highlight), *picked(block, tolerance)]
    layers = layers_of(block, across, up, colouring, marks)

    unrated = (layers["points"]["rating"] == RATINGS[-1]).any()
    keys = Keys(
        environments=list(dict.fromkeys(block.names("environment"))),
        ratings=RATINGS if unrated else RATINGS[:-1],
        marks=dict(zip(layers["marks"]["mark"], layers["marks"]["shape"], strict=True)),
        colouring=colouring,
        front=len(layers["front"]) > 0,
    )
    chart = figure({name: inline(frame) for name, frame in layers.items()}, across, up, keys)
    notes = [across.quantity.note, up.quantity.note, colouring.note if colouring else ""]
    return footnote(chart, [*_notes(block, lead, layers), *notes], WIDTH)


def _notes(block: Block, lead: Block, layers: dict[str, pd.DataFrame]) -> list[str]:
    notes = [place(block.outcome.evaluations, int(block.rows[0]), ("dataset", "task"))]
    notes += rule_notes(block.outcome)
    if len(lead.rows) < len(block.rows) and len(layers["cells"]):
        notes.append(f"Rating cells: {lead.setting('environment')}")
    if hidden := len(block.rows) - len(layers["points"]):
        notes.append(f"{counted(hidden, 'point')} hidden by a missing value")
    return notes


@dataclass(frozen=True)
class Keys:
    """What the legends list. Vega cannot lay out one that lists nothing."""

    environments: Sequence[str]
    ratings: Sequence[str]
    marks: Mapping[str, str] = field(default_factory=dict)
    """The title of each kind of outline, to its shape."""
    colouring: Colouring | None = None
    front: bool = True


def template() -> alt.LayerChart:
    """The figure with named datasets; the browser supplies data and scales."""
    sources = {name: alt.NamedData(name) for name in LAYERS}
    empty = Axis(Quantity("", np.empty(0), higher=True), np.empty(0), np.empty(0), (0, 1))
    return figure(sources, empty, empty, Keys(["one", "another"], RATINGS))


def _channel(axis: Axis, length: str) -> dict[str, Any]:
    quantity = axis.quantity
    guide: dict[str, Any] = {"title": quantity.title, "titleLimit": alt.ExprRef(length)}
    guide |= {"grid": False, "format": ",.8~g", "tickCount": 6}
    guide |= {"labelOverlap": "greedy", "labelSeparation": 6, "labelFlush": False}
    if count := len(quantity.categories):
        ticks = list(range(0, count, -(-count // _MOST_TICKS)))
        room = 16 if length == "height" else max(WIDTH / 6.4 / len(ticks) - 1, 10)
        texts = short_names([quantity.categories[tick] for tick in ticks], room)
        guide |= {"values": ticks, "tickCount": count, "labelLimit": 0}
        guide["labelExpr"] = relabelled(dict(zip(ticks, texts, strict=True)))
    elif quantity.higher is None and not np.nansum(quantity.values % 1):
        guide["tickMinStep"] = 1
    kind: Any = "log" if quantity.log else "linear"
    scale = alt.Scale(type=kind, domain=list(axis.domain), nice=False)
    return {"scale": scale, "axis": alt.Axis(**guide)}


def figure(data: Mapping[str, Source], across: Axis, up: Axis, keys: Keys) -> alt.LayerChart:
    x, y = alt.X("x:Q", **_channel(across, "width")), alt.Y("y:Q", **_channel(up, "height"))
    layer = {name: alt.Chart(data[name]).encode(x=x, y=y) for name in LAYERS}
    ratings = alt.Scale(domain=list(keys.ratings), range=RATING_FILLS[: len(keys.ratings)])
    legend = alt.Legend(title="Rating", symbolStrokeColor=INK, symbolOpacity=1)
    rated = alt.Fill("rating:O", scale=ratings, legend=legend)
    faint: dict[str, Any] = {"clip": True, "color": MUTED, "aria": False}
    layers = [
        layer["cells"]
        .mark_rect(clip=True, opacity=0.13, aria=False)
        .encode(x2="x2", y2="y2", fill=alt.value(PAPER) if keys.colouring else rated),
        layer["links"]
        .mark_line(**faint, opacity=0.35, strokeWidth=1)
        .encode(detail="line:N", order="order:Q"),
        layer["bars"].mark_rule(**faint, opacity=0.45).encode(x2="x2", y2="y2"),
        _front(layer["front"], keys.front),
        _points(layer["points"], keys, rated, legend).encode(
            tooltip=_tooltip(across, up, keys.colouring)
        ),
        *_names(layer["names"]),
        _outlines(layer["marks"], keys.marks),
    ]
    chart: alt.LayerChart = alt.LayerChart(layer=layers).resolve_scale(
        shape="independent", stroke="independent"
    )
    return styled(chart.properties(width=WIDTH, height=HEIGHT))


def _front(base: alt.Chart, keyed: bool) -> alt.Chart:
    legend = alt.Legend(title=None, symbolType="stroke", symbolStrokeColor=INK, symbolSize=300)
    line: alt.Chart = base.transform_calculate(key="'Pareto front'").mark_line(
        clip=True, interpolate="step-after", color=INK, opacity=0.6, strokeWidth=1.2, aria=False
    )
    dashes = alt.StrokeDash(
        "key:N", scale=alt.Scale(range=[[4, 3]]), legend=legend if keyed else None
    )
    return line.encode(detail="line:N", order="order:Q", strokeDash=dashes)


def _points(base: alt.Chart, keys: Keys, rated: alt.Fill, legend: alt.Legend) -> alt.Chart:
    sizes = [*STYLE["pointSizes"], STYLE["pointSizes"][2]][: len(keys.ratings)]
    names = list(keys.environments)
    shapes = alt.Scale(domain=names, range=list(islice(cycle(STYLE["shapes"]), len(names))))
    environments = alt.Legend(
        title="Environment", symbolFillColor=MUTED, symbolStrokeWidth=0, **shortened(names, 32)
    )
    if keys.colouring:
        legend = alt.Legend(
            title="Rating",
            symbolFillColor=RATING_FILLS[-1],
            direction="horizontal",
            columnPadding=4,
        )
    points: alt.Chart = base.mark_point(
        clip=True, filled=True, stroke=INK, strokeWidth=0.6, invalid=None
    )
    return points.encode(
        keys.colouring.channel() if keys.colouring else rated,
        size=alt.Size(
            "rating:O",
            scale=alt.Scale(type="ordinal", domain=list(keys.ratings), range=sizes),
            legend=legend,
        ),
        shape=alt.Shape(
            "environment:N", scale=shapes, legend=environments if len(names) > 1 else None
        ),
        opacity=alt.Opacity("opacity:Q", scale=None),
    )


def _outlines(base: alt.Chart, marks: Mapping[str, str]) -> alt.Chart:
    titles = list(marks)
    shapes = alt.Scale(domain=titles, range=[STYLE["marks"][shape] for shape in marks.values()])
    inks = [STYLE[HIGHLIGHT] if shape == HIGHLIGHT else INK for shape in marks.values()]
    legend = alt.Legend(**LEGEND) if marks else None
    outlines: alt.Chart = base.mark_point(
        filled=False, size=400, strokeWidth=1.5, strokeJoin="round", opacity=1, aria=False
    )
    return outlines.encode(
        shape=alt.Shape("mark:N", scale=shapes, legend=legend),
        stroke=alt.Stroke("mark:N", scale=alt.Scale(domain=titles, range=inks), legend=legend),
    )


def _names(base: alt.Chart) -> list[alt.Chart]:
    """Each name is drawn twice: first as a halo, so that it stays legible over lines."""
    names = base.mark_text(
        align=alt.ExprRef("datum.align"),
        dx=alt.ExprRef("datum.dx"),
        dy=alt.ExprRef("datum.dy"),
        fontWeight=alt.ExprRef("datum.weight"),
        baseline="middle",
        fontSize=11,
        aria=False,
    ).encode(text="text:N")
    halo = {"stroke": alt.value(PAPER), "strokeWidth": alt.value(3), "opacity": alt.value(0.85)}
    return [names.encode(**halo), names]


def _tooltip(across: Axis, up: Axis, colouring: Colouring | None) -> list[alt.Tooltip]:
    values = [
        alt.Tooltip(f"{name}_text:N", title=title)
        if axis.quantity.categories
        else alt.Tooltip(f"{name}:Q", title=title, format=",.4~g")
        for name, title, axis in (("x", "Across", across), ("y", "Up", up))
    ]
    return [
        alt.Tooltip("method:N", title="Method"),
        alt.Tooltip("environment:N", title="Environment"),
        alt.Tooltip("rating:O", title="Rating"),
        alt.Tooltip("score:Q", title="Score", format=".3f"),
        *values,
        *([alt.Tooltip("colour:N", title="Colour")] if colouring else []),
    ]
