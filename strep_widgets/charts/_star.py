"""The star chart (the paper's Fig. 7). `js/src/views/star-data.ts` makes the same rows live."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core.arrays import Floats
from ..core.blocks import Block, Where
from ..core.errors import StrepError, unknown
from ..core.keys import text_of
from ..core.names import distinct, short_names
from ..core.picks import TOLERANCE
from ..core.scores import Scores
from ..style import STYLE
from ._marks import picked
from ._parts import PATH, Source, footnoted, from_fields, in_order, rule_notes, shortened, tooltips
from ._quantities import benchmark_of
from ._showing import GRID, MUTED, inline

LAYERS = ("guides", "spokes", "shapes")
_RINGS = (0.25, 0.5, 0.75, 1)
_UPRIGHT = 12
"""With more properties than this, their names run along the spokes."""


def star(
    scores: Scores, methods: Sequence[str] | str | None = None, *, where: Where | None = None
) -> alt.LayerChart:
    """The indices of some methods on one benchmark; by default, of the picks.

    The outer ring is index 1. A property that is not reported sits at the centre.
    """
    block, lead = benchmark_of(scores, where, "The star chart")
    names, environments = block.names(), block.names("environment")
    if len(set(environments)) > 1:
        names = [f"{name} ({where})" for name, where in zip(names, environments, strict=True)]
    rows = _picks(block, lead) if methods is None else _named(block, methods)
    shapes = pd.concat(_shape(block, row, names[row], place) for place, row in enumerate(rows))
    labels = short_names(distinct(column.label for column in block.columns), 26)
    sources = {name: inline(rows) for name, rows in (_frame(labels) | {"shapes": shapes}).items()}
    return footnoted(figure(sources, shapes["method"]), rule_notes(block.outcome), 300)


def _picks(block: Block, lead: Block) -> list[int]:
    """With rank 1, and with the runner-up where one method is all of these."""
    order = block.outcome.order
    leaders = np.searchsorted(block.rows, order[np.isin(order, lead.rows)]).tolist()
    rows = [*(mark.row for mark in picked(block, lead, TOLERANCE)), leaders[0]]
    rows += leaders[: min(2, lead.ranked.sum())] * (len(set(rows)) < 2)
    return list(dict.fromkeys(rows))


def _named(block: Block, methods: Sequence[str] | str) -> list[int]:
    names = block.names()
    chosen = [text_of(name) for name in ([methods] if isinstance(methods, str) else methods)]
    if not chosen:
        raise StrepError("No method is named. Name some, or pass None for the picks.")
    for name in chosen:
        if name not in names:
            raise unknown("method", name, list(dict.fromkeys(names)))
    return [row for name in dict.fromkeys(chosen) for row, own in enumerate(names) if own == name]


def _radial(lengths: Floats) -> dict[str, Floats]:
    angles = np.linspace(0, 2 * np.pi, len(lengths), endpoint=False)
    return {"x": lengths * np.sin(angles), "y": lengths * np.cos(angles)}


def _bar_heights(count: int) -> Floats:
    return 0.8 - np.arange(count) * 1.0


def _shape(block: Block, row: int, name: str, place: int) -> pd.DataFrame:
    """A polygon; with under three properties, which enclose nothing, a bar for each."""
    index = block.indices[row]
    length, count = np.nan_to_num(index), len(index)
    labels = [column.label for column in block.columns]
    tips = pd.DataFrame({"method": name, "place": place, "property": labels, "index": index})
    if count >= 3:
        return tips.assign(**_radial(length), line=0, order=np.arange(count), tip=True)
    tips = tips.assign(y=_bar_heights(count) - 0.15 - 0.09 * (place % 8), line=np.arange(count))
    return pd.concat(
        [tips.assign(x=-1.0, order=0, tip=False), tips.assign(x=2 * length - 1, order=1, tip=True)]
    )


def _frame(labels: list[str]) -> dict[str, pd.DataFrame]:
    count = len(labels)
    if count < 3:
        ends = [(2 * ring - 1, y, i) for i, ring in enumerate((0, *_RINGS)) for y in (-1, 1)]
        guides = pd.DataFrame(ends, columns=["x", "y", "line"])
        spokes = pd.DataFrame({"text": labels, "x": -0.97, "y": _bar_heights(count)})
        spokes = spokes.assign(align="left", angle=0)
    else:
        rings = [pd.DataFrame(_radial(np.full(count, r))).assign(line=-r) for r in _RINGS]
        rays = [
            pd.DataFrame(_radial(np.full(count, r))).assign(line=np.arange(count)) for r in (0, 1)
        ]
        guides = pd.concat(rings + rays)
        spokes = pd.DataFrame({"text": labels, **_radial(np.full(count, 1.09))})
        sides = [spokes["x"] > 0.01, spokes["x"] < -0.01]
        spokes = spokes.assign(align=np.select(sides, ["left", "right"], "center"), angle=0.0)
        if count > _UPRIGHT:
            along = np.arange(count) * 360 / count + np.where(sides[1], 90, 270)
            spokes = spokes.assign(align=np.where(sides[1], "right", "left"), angle=along % 360)
    return {
        "guides": guides.assign(order=np.arange(len(guides))),
        "spokes": spokes.assign(size=11 if count <= _UPRIGHT else 9),
    }


def figure(data: Mapping[str, Source], methods: Iterable[str] = ()) -> alt.LayerChart:
    scale = alt.Scale(domain=[-1, 1], nice=False)
    x, y = alt.X("x:Q", scale=scale, axis=None), alt.Y("y:Q", scale=scale, axis=None)
    guides, spokes, shapes = (alt.Chart(data[name]).encode(x=x, y=y) for name in LAYERS)
    names, order = shortened(methods, 64), in_order("place")
    key = alt.Legend(
        title=None, orient="bottom", direction="vertical", symbolType="stroke", **names
    )
    colour = alt.Color("method:N", sort=order, legend=key)
    dashes = alt.StrokeDash("method:N", sort=order, legend=key).scale(range=STYLE["dashes"])
    fill = alt.Fill("method:N", sort=order, legend=None)
    closed: dict[str, Any] = {"interpolate": "linear-closed"}
    tips = shapes.transform_filter("datum.tip").mark_circle(size=26, opacity=1)
    tooltip = tooltips(method="Method", property="Property", index=("Index", ".3f"))
    look = from_fields(align="align", angle="angle", fontSize="size")
    layers = [
        guides.mark_line(**closed, color=GRID, strokeWidth=1, aria=False).encode(**PATH),
        shapes.mark_line(**closed, fillOpacity=0.1, strokeWidth=0, aria=False).encode(fill, **PATH),
        shapes.mark_line(**closed, strokeWidth=1.8).encode(colour, dashes, **PATH),
        tips.encode(fill, tooltip=tooltip),
        spokes.mark_text(**look, baseline="middle", lineBreak="\n", color=MUTED).encode(
            text="text:N"
        ),
    ]
    scales = alt.Resolve(scale=dict.fromkeys(("color", "fill", "strokeDash"), "independent"))
    return alt.LayerChart(layer=layers, resolve=scales, width=260, height=260)
