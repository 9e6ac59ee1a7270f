"""Each method's score across environments, as a dot plot."""

from collections.abc import Iterable

import altair as alt
import numpy as np
import pandas as pd

from .. import analysis
from ..core.blocks import Where
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from ._parts import Source, in_order, layered, names_axis, rule_notes, shortened, tooltips
from ._showing import MUTED, PAPER, inline, styled

_MOST = 60


def environments(scores: Scores, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.environments` as a dot plot (Fig. 12), of the 60 best methods."""
    every = analysis.environments(scores, where=where)
    shown = every.head(_MOST)
    matrix = shown.to_numpy()
    down, across = np.nonzero(~np.isnan(matrix))
    rows = pd.DataFrame({"method": shown.index[down], "order": down})
    rows = rows.assign(environment=shown.columns[across], score=matrix[down, across])
    note = f"The best {_MOST} of {len(every):,} methods" if len(every) > _MOST else "Best first"
    notes = [f"{note}, by mean score", *rule_notes(outcome_of(scores))]
    title = alt.Title("Score across environments", subtitle=" · ".join(notes), offset=10)
    chart = figure(inline(rows), shown.index, shown.columns)
    return styled(chart.properties(width=420, height=17 * len(shown) + 8, title=title))


def figure(data: Source, methods: Iterable[str] = (), names: Iterable[str] = ()) -> alt.LayerChart:
    """Reads rows of method, order, environment and score."""
    y = alt.Y("method:N", sort=in_order(), axis=names_axis(methods, 36, grid=True, labelPadding=8))
    base = alt.Chart().encode(y=y.scale(type="point", padding=0.7))
    # From 0 to 1, a method's dots would cover each other.
    scale = alt.Scale(zero=False, nice=False, padding=10)
    axis = alt.Axis(title="Score", tickCount=5, grid=False)
    spans = base.transform_aggregate(
        low="min(score)", high="max(score)", order="min(order)", groupby=["method"]
    ).encode(x=alt.X("low:Q", scale=scale, axis=axis), x2="high:Q")
    key = alt.Legend(title="Environment", symbolOpacity=1, **shortened(names, 36))
    points = base.encode(
        x=alt.X("score:Q", scale=scale, axis=axis),
        color=alt.Color("environment:N", legend=key).scale(range=STYLE["series"]),
        # Seven shapes against eight colours, so that no pair comes round again before the 57th.
        shape=alt.Shape("environment:N", legend=key).scale(range=STYLE["shapes"][:-1]),
        tooltip=tooltips(method="Method", environment="Environment", score=("Score", ".3f")),
    ).mark_point(filled=True, size=70, opacity=0.9, stroke=PAPER, strokeWidth=0.6)
    return layered(data, [spans.mark_rule(color=MUTED, opacity=0.45, strokeWidth=2), points])
