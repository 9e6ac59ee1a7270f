"""The heat map of correlations between properties."""

from collections import Counter
from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from ..analysis._correlations import On, correlate
from ..core.blocks import Where
from ..core.scores import Scores, outcome_of
from . import _theme as theme

_MOST = 40
_STOPS = [-1, -0.5, 0, 0.5, 1]
_FILLS = ["#a8430d", "#eeab78", "#f4f3f0", "#8fb6ea", "#1f56ab"]
_ON_PALE, _ON_DEEP = "#14181f", "#fefefe"
"""The cells keep their fills in a dark theme, so these differ from `theme.INK` and `PAPER`."""
_CELL = "(min(bandwidth('x'), 2 * bandwidth('y')) || 40)"  # 0 once concatenation renames scales


def figure(data: theme.Source, labels: Sequence[str] = ()) -> alt.LayerChart:
    """The heat map of rows {x, y, x_order, y_order, r, n}. Small cells lose their numbers."""
    rows = theme.names_axis(labels, 60, labelPadding=6)
    columns = theme.names_axis(labels, 60, labelPadding=6, labelAngle=-45, labelBaseline="middle")
    spacing = alt.Scale(paddingInner=0.05)
    base = alt.Chart().encode(
        x=alt.X("x:N", sort=theme.in_order("x_order"), scale=spacing, axis=columns),
        y=alt.Y("y:N", sort=theme.in_order("y_order"), scale=spacing, axis=rows),
        tooltip=[
            alt.Tooltip("y:N", title="Property"),
            alt.Tooltip("x:N", title="Against"),
            alt.Tooltip("shown:N", title="Pearson's r"),
            alt.Tooltip("n:Q", title="Evaluations", format=","),
        ],
    )
    grid = base.mark_rect(color=theme.GRID, opacity=0.35, cornerRadius=2)
    cells = base.transform_filter("isValid(datum.r)").mark_rect(cornerRadius=2)
    fill = alt.Color(
        "r:Q",
        title="Pearson's r",
        scale=alt.Scale(domain=_STOPS, range=_FILLS, interpolate="lab"),
        legend=alt.Legend(values=[-1, 0, 1], format="~f", gradientLength=120, gradientThickness=12),
    )
    legible = alt.ExprRef(f"{_CELL} >= 26 ? 1 : 0")
    numbers = base.mark_text(
        fontSize=alt.ExprRef(f"clamp({_CELL} / 3.2, 8, 12)"),
        opacity=legible,
        color=alt.ExprRef(f"abs(datum.r) > 0.78 ? '{_ON_DEEP}' : '{_ON_PALE}'"),
    ).encode(text="shown:N")
    undefined = base.mark_text(color=theme.MUTED, opacity=legible).encode(text="shown:N")
    chart = alt.LayerChart(
        data=data,
        layer=[
            grid,
            cells.encode(color=fill),
            numbers.transform_filter("isValid(datum.r)"),
            undefined.transform_filter("!isValid(datum.r)"),
        ],
    )
    return chart.transform_calculate(shown="isValid(datum.r) ? format(datum.r, '.2f') : '–'")


def correlations(
    scores: Scores, *, on: On = "indices", where: Where | None = None
) -> alt.LayerChart:
    """`analysis.correlations` as a heat map (Fig. 8), of the 40 most reported properties."""
    outcome = outcome_of(scores)
    found = correlate(outcome, on, where)
    shown = np.argsort(-found.n.diagonal(), kind="stable")[:_MOST].tolist()
    shown.sort(key=lambda j: (outcome.evaluations.groups.index(found.columns[j].group), j))
    columns = [found.columns[j] for j in shown]
    uses = Counter(column.label for column in columns)
    labels = np.array([c.label if uses[c.label] == 1 else f"{c.label} ({c.name})" for c in columns])
    y, x = np.indices((len(shown), len(shown))).reshape(2, -1)
    cells = np.ix_(shown, shown)
    rows = pd.DataFrame({"x": labels[x], "y": labels[y], "x_order": x, "y_order": y})
    rows = rows.assign(r=found.r[cells].ravel(), n=found.n[cells].ravel())
    notes = ["Negative values are trade-offs"] if on == "indices" else []
    if found.benchmarks > 1:
        notes.append(f"Mean over {found.benchmarks:,} benchmarks")
    if len(shown) < len(found.columns):
        notes.append(f"The {_MOST} most reported of {len(found.columns):,} properties")
    notes += theme.rule_notes(outcome)
    side = len(shown) * (40 if len(shown) <= 10 else 30 if len(shown) <= 18 else 16)
    title = alt.Title(f"Correlation between {on}", subtitle=" · ".join(notes), offset=12)
    chart = figure(theme.inline(rows), labels.tolist()).properties(
        width=side, height=side, title=title
    )
    return theme.styled(chart)
