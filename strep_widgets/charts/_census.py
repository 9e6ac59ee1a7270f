"""Charts of how much a database reports: its statistics, its sparsity and the filter's funnel."""

from typing import Any

import altair as alt
import pandas as pd

from .. import analysis
from ..analysis._census import MIN_EVALUATIONS, MIN_FILLED, MIN_PROPERTIES
from ..analysis._databases import Databases, by_name
from ..core.blocks import Where
from ..core.errors import counted
from ..core.scores import Scores
from ..style import STYLE
from . import _theme as theme


def statistics(scores: Databases, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.statistics` set as a table (Table 2); a mapping gives a row per database."""
    databases, cells = by_name(scores), []
    for name, one in databases.items():
        for figure, value in analysis.statistics(one, where=where).items():
            text = f"{value:.4f}" if figure == "incompleteness" else f"{value:,}"
            cells.append((name, str(figure).capitalize().replace("_", "\n"), text))
    rows = pd.DataFrame(cells, columns=["database", "figure", "text"])
    heads = alt.Axis(
        orient="top",
        labelAngle=0,
        labelAlign="right",
        labelExpr="split(datum.label, '\\n')",
        labelPadding=20,
        labelFontWeight=600,
        labelColor=theme.INK,
        ticks=False,
        domain=False,
    )
    names = theme.names_axis(databases, 34, labelColor=theme.INK, labelFontSize=12)
    # Figures sit at the right-hand end of their column, so that their digits line up.
    place = alt.Scale(type="point", range=[58, 744], padding=0)
    base = alt.Chart().encode(y=alt.Y("database:N", sort=None, title=None, axis=names))
    text = base.mark_text(align="right", fontSize=12).encode(
        x=alt.X("figure:N", sort=None, title=None, scale=place, axis=heads), text="text:N"
    )
    across = {"x": alt.value(0), "x2": alt.value(744)}
    rules = base.mark_rule(color=theme.GRID, yOffset=13).encode(**across)
    top = alt.Chart().mark_rule(color=theme.MUTED).encode(**across, y=alt.value(0))
    chart = alt.LayerChart(data=theme.inline(rows), layer=[rules, top, text])
    return theme.styled(chart.properties(width=744, height=26 * len(databases)))


def _log_axis(field: str, title: str, counts: pd.Series) -> dict[str, Any]:
    """An axis of counts with round ticks, and room for the largest point at either end."""
    low, high = counts.min() / 1.5, counts.max() * 1.5
    steps = (1, 2, 5) if high / low < 2000 else (1,)
    ticks = [s * 10**power for power in range(9) for s in steps if low <= s * 10**power <= high]
    return {
        "shorthand": f"{field}:Q",
        "scale": alt.Scale(type="log", domain=[low, high], nice=False),
        "axis": alt.Axis(
            title=title, values=ticks if len(ticks) > 2 else sorted({*counts}), format=",d"
        ),
    }


def sparsity(scores: Scores, *, where: Where | None = None) -> alt.Chart:
    """`analysis.sparsity` as a bubble chart (Fig. 3); benchmarks of one shape share a bubble."""
    benchmarks = analysis.sparsity(scores, where=where)
    rows = benchmarks.groupby(["evaluations", "properties"], as_index=False).agg(
        benchmarks=("filled", "size"), filled=("filled", "mean"), example=("dataset", "first")
    )
    most = int(rows["benchmarks"].max())
    sizes = alt.Legend(
        values=sorted({1, max(most // 3, 1), most}), format=",d", symbolFillColor=theme.MUTED
    )
    title = alt.Title(
        "How much each benchmark reports", subtitle=counted(len(benchmarks), "benchmark"), offset=10
    )
    chart: alt.Chart = (
        alt.Chart(theme.inline(rows.sort_values("benchmarks", ascending=False)), title=title)
        .mark_circle(opacity=0.85, stroke=theme.PAPER, strokeWidth=0.6)
        .encode(
            x=alt.X(**_log_axis("evaluations", "Evaluations", rows["evaluations"])),
            y=alt.Y(**_log_axis("properties", "Properties", rows["properties"])),
            size=alt.Size(
                "benchmarks:Q",
                title="Benchmarks",
                scale=alt.Scale(domain=[1, max(most, 8)], range=[60, 480]),
                legend=sizes if most > 1 else None,
            ),
            color=alt.Color(
                "filled:Q",
                title="Cells filled",
                scale=alt.Scale(domain=[0, 1], scheme=alt.SchemeParams("viridis", extent=[1, 0.1])),
                legend=alt.Legend(format=".0%", gradientLength=100, gradientThickness=12),
            ),
            tooltip=[
                alt.Tooltip("benchmarks:Q", title="Benchmarks"),
                alt.Tooltip("example:N", title="First dataset"),
                alt.Tooltip("evaluations:Q", title="Evaluations"),
                alt.Tooltip("properties:Q", title="Properties"),
                alt.Tooltip("filled:Q", title="Cells filled", format=".0%"),
            ],
        )
    )
    return theme.styled(chart.properties(width=440, height=280))


def funnel(
    scores: Scores,
    *,
    min_evaluations: int = MIN_EVALUATIONS,
    min_properties: int = MIN_PROPERTIES,
    min_filled: float = MIN_FILLED,
    where: Where | None = None,
) -> alt.FacetChart:
    """`analysis.funnel` as bars (Fig. 4): what each step of the filter leaves."""
    steps = analysis.funnel(
        scores,
        min_evaluations=min_evaluations,
        min_properties=min_properties,
        min_filled=min_filled,
        where=where,
    )
    steps = steps.set_index("step").rename(columns=str.capitalize)
    rows = steps.reset_index().melt("step", var_name="what", value_name="left")
    rows["share"] = rows["left"] / rows["what"].map(steps.iloc[0])
    names = alt.Axis(title=None, domain=False, ticks=False, labelColor=theme.INK, labelPadding=8)
    base = alt.Chart(width=170, height=112).encode(
        x=alt.X("share:Q", axis=None, scale=alt.Scale(domain=[0, 1.3], nice=False)),
        y=alt.Y("step:N", sort=list(steps.index), axis=names, scale=alt.Scale(paddingInner=0.25)),
    )
    bars = base.mark_bar(color=STYLE["series"][0], cornerRadiusEnd=2)
    counts = base.mark_text(align="left", dx=5).encode(text=alt.Text("left:Q", format=","))
    heads = alt.Header(
        title=None, labelAnchor="start", labelFontWeight=600, labelColor=theme.INK, labelPadding=4
    )
    chart = alt.LayerChart(data=theme.inline(rows), layer=[bars, counts]).facet(
        column=alt.Column("what:N", sort=list(steps.columns), header=heads), spacing=8
    )
    return theme.styled(
        chart.properties(title=alt.Title("What each step of the filter leaves", offset=10))
    )
