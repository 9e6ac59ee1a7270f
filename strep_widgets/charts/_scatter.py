"""The trade-off scatter (the paper's Figs. 5 and 6), for a paper and for the explorer."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import cycle, islice

import altair as alt

from ..core.axes import SHOW, available, check_axis, default_axes
from ..core.blocks import Where, block_of, comparisons, matching, single
from ..core.errors import choose, counted, unknown
from ..core.findings import place
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from ._scatter_data import HEIGHT, WIDTH, Axis, axis_of, layers_of
from ._theme import INK, MUTED, PAPER, RATING_FILLS, RATINGS, Source, inline, styled

LAYERS = ("cells", "links", "bars", "front", "points", "names")


def scatter(
    scores: Scores,
    *,
    x: Hashable | None = None,
    y: Hashable | None = None,
    show: str = "measurements",
    where: Where | None = None,
) -> alt.LayerChart:
    """One benchmark's methods on two axes, coloured and sized by rating, over the rating cells.

    `x` and `y` name a property, a group's score such as `"quality_score"`, or `"score"`.
    `show` is `"measurements"` or `"indices"`. `where` picks the dataset, task and environments.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    choose("show", show, SHOW)
    rows = single(evaluations, matching(evaluations, where), ("dataset", "task"), "The scatter")
    block = block_of(outcome, rows)
    lead = next(comparisons(outcome, rows))
    chosen = [
        default if name is None else name
        for name, default in zip((x, y), default_axes(lead), strict=True)
    ]
    for name in chosen:
        if check_axis(evaluations, name) not in available(block):
            raise unknown("axis for this benchmark:", name, available(block))
    across, up = (axis_of(block, lead, name, show) for name in chosen)
    layers = layers_of(block, across, up)

    environments = list(dict.fromkeys(block.names("environment")))
    notes = [place(evaluations, int(block.rows[0]), ("dataset", "task"))]
    if len(environments) > 1:
        notes.append(f"Rating cells: {lead.setting('environment')}")
    if hidden := len(block.rows) - len(layers["points"]):
        notes.append(f"{counted(hidden, 'point')} hidden by a missing value")
    sources = {name: inline(frame) for name, frame in layers.items()}
    ratings = RATINGS if (layers["points"]["rating"] == RATINGS[-1]).any() else RATINGS[:-1]
    chart = figure(sources, across, up, environments, ratings)
    if note := " · ".join(filter(None, notes)):
        chart.title = alt.Title(note, orient="bottom", fontSize=11, fontWeight=400, color=MUTED)
    return chart


def template() -> alt.LayerChart:
    """The same figure with named datasets; the browser supplies data and scales."""
    sources = {name: alt.NamedData(name) for name in LAYERS}
    return figure(sources, Axis(), Axis(), ["one", "another"], RATINGS)


def figure(
    data: Mapping[str, Source],
    across: Axis,
    up: Axis,
    environments: Sequence[str],
    ratings: Sequence[str],
) -> alt.LayerChart:
    def scale(axis: Axis) -> alt.Scale:
        return alt.Scale(type="log" if axis.log else "linear", domain=list(axis.domain), nice=False)

    def guide(axis: Axis) -> alt.Axis:
        return alt.Axis(
            title=axis.title,
            grid=False,
            format=",.8~g",
            tickCount=6,
            labelOverlap="greedy",
            labelSeparation=6,
            labelFlush=False,
            titleLimit=alt.ExprRef("width" if axis is across else "height"),
        )

    x = alt.X("x:Q", scale=scale(across), axis=guide(across))
    y = alt.Y("y:Q", scale=scale(up), axis=guide(up))
    domain = list(ratings)
    legend = alt.Legend(title="Rating", symbolStrokeColor=INK, symbolOpacity=1)
    by_rating = alt.Scale(domain=domain, range=RATING_FILLS[: len(domain)])
    sizes = [*STYLE["pointSizes"], STYLE["pointSizes"][2]][: len(domain)]
    shapes = list(islice(cycle(STYLE["shapes"]), len(environments)))
    shape_legend = alt.Legend(title="Environment", symbolFillColor=MUTED, symbolStrokeWidth=0)

    def layer(name: str) -> alt.Chart:
        return alt.Chart(data[name]).encode(x=x, y=y)

    cells = layer("cells").mark_rect(clip=True, opacity=0.13, aria=False)
    points = layer("points").mark_point(clip=True, filled=True, stroke=INK, strokeWidth=0.6)
    names = layer("names").mark_text(
        align=alt.ExprRef("datum.align"),
        dx=alt.ExprRef("datum.dx"),
        dy=alt.ExprRef("datum.dy"),
        baseline="middle",
        fontSize=11,
        aria=False,
    )
    layers = [
        cells.encode(x2="x2", y2="y2", fill=alt.Fill("rating:O", scale=by_rating, legend=legend)),
        layer("links")
        .mark_line(clip=True, color=MUTED, opacity=0.35, strokeWidth=1, aria=False)
        .encode(detail="line:N", order="order:Q"),
        layer("bars")
        .mark_rule(clip=True, color=MUTED, opacity=0.45, aria=False)
        .encode(x2="x2", y2="y2"),
        layer("front")
        .mark_line(
            clip=True,
            interpolate="step-after",
            color=INK,
            opacity=0.6,
            strokeWidth=1.2,
            strokeDash=[4, 3],
            aria=False,
        )
        .encode(detail="line:N", order="order:Q"),
        points.encode(
            fill=alt.Fill("rating:O", scale=by_rating, legend=legend),
            size=alt.Size(
                "rating:O",
                scale=alt.Scale(type="ordinal", domain=domain, range=sizes),
                legend=legend,
            ),
            shape=alt.Shape(
                "environment:N",
                scale=alt.Scale(domain=list(environments), range=shapes),
                legend=shape_legend if len(environments) > 1 else None,
            ),
            opacity=alt.Opacity("opacity:Q", scale=None),
            tooltip=_tooltip(),
        ),
        # Each name is drawn twice: first as a halo, so that it stays legible over lines.
        names.encode(
            text="text:N",
            stroke=alt.value(PAPER),
            strokeWidth=alt.value(3),
            opacity=alt.value(0.85),
        ),
        names.encode(text="text:N"),
    ]
    chart = alt.LayerChart(layer=layers)
    return styled(chart.properties(width=WIDTH, height=HEIGHT))


def _tooltip() -> list[alt.Tooltip]:
    return [
        alt.Tooltip("method:N", title="Method"),
        alt.Tooltip("environment:N", title="Environment"),
        alt.Tooltip("rating:O", title="Rating"),
        alt.Tooltip("score:Q", title="Score", format=".3f"),
        alt.Tooltip("x:Q", title="Across", format=",.4~g"),
        alt.Tooltip("y:Q", title="Up", format=",.4~g"),
    ]
