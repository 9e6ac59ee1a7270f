"""The scatter's layers and legends, for `charts.scatter` and for the explorer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

import altair as alt
import numpy as np

from ..core.names import short_names
from ..style import STYLE
from ._colours import Colouring
from ._marks import HIGHLIGHT, LEGEND
from ._scatter_axes import Axis
from ._scatter_data import HEIGHT, WIDTH
from ._theme import INK, MUTED, PAPER, RATING_FILLS, RATINGS, Source, relabelled, shortened, styled

LAYERS = ("cells", "links", "bars", "front", "points", "marks", "names")
_MOST_TICKS = 20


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
    return figure(sources, Axis(), Axis(), Keys(["one", "another"], RATINGS))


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
