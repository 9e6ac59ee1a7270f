"""Each method's score across environments, as a dot plot."""

from collections.abc import Iterable

import altair as alt
import numpy as np
import pandas as pd

from .. import analysis
from ..core.blocks import Where
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from . import _theme as theme

_MOST = 60


def figure(
    data: theme.Source, methods: Iterable[str] = (), names: Iterable[str] = ()
) -> alt.LayerChart:
    """The dot plot of rows {method, order, environment, score}: a line per method."""
    method = alt.Y(
        "method:N",
        sort=theme.in_order(),
        scale=alt.Scale(type="point", padding=0.7),
        axis=theme.names_axis(methods, 36, grid=True, labelPadding=8),
    )
    scale, axis = alt.Scale(domain=[0, 1]), alt.Axis(title="Score", tickCount=5, grid=False)
    spans = (
        alt.Chart()
        .transform_aggregate(
            low="min(score)", high="max(score)", order="min(order)", groupby=["method"]
        )
        .mark_rule(color=theme.MUTED, opacity=0.45, strokeWidth=2)
        .encode(x=alt.X("low:Q", scale=scale, axis=axis), x2="high:Q", y=method)
    )
    legend = alt.Legend(title="Environment", symbolOpacity=1, **theme.shortened(names, 36))
    # Seven shapes against eight colours, so that no pair comes round again before the 57th.
    shapes = alt.Scale(range=STYLE["shapes"][:-1])
    points = (
        alt.Chart()
        .mark_point(filled=True, size=70, opacity=0.9, stroke=theme.PAPER, strokeWidth=0.6)
        .encode(
            x=alt.X("score:Q", scale=scale, axis=axis),
            y=method,
            color=alt.Color("environment:N", scale=alt.Scale(range=STYLE["series"]), legend=legend),
            shape=alt.Shape("environment:N", scale=shapes, legend=legend),
            tooltip=[
                alt.Tooltip("method:N", title="Method"),
                alt.Tooltip("environment:N", title="Environment"),
                alt.Tooltip("score:Q", title="Score", format=".3f"),
            ],
        )
    )
    return alt.LayerChart(data=data, layer=[spans, points])


def environments(scores: Scores, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.environments` as a dot plot (Fig. 12), of the 60 best methods."""
    every = analysis.environments(scores, where=where)
    shown = every.head(_MOST)
    matrix = shown.to_numpy()
    down, across = np.nonzero(~np.isnan(matrix))
    rows = pd.DataFrame({"method": shown.index[down], "order": down})
    rows = rows.assign(environment=shown.columns[across], score=matrix[down, across])
    note = f"The best {_MOST} of {len(every):,} methods" if len(every) > _MOST else "Best first"
    notes = [f"{note}, by mean score", *theme.rule_notes(outcome_of(scores))]
    title = alt.Title("Score across environments", subtitle=" · ".join(notes), offset=10)
    chart = figure(theme.inline(rows), shown.index, shown.columns)
    return theme.styled(chart.properties(width=420, height=17 * len(shown) + 8, title=title))
