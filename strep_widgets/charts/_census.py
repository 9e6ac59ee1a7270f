"""Charts of how much a database reports: statistics, sparsity, the funnel and the report card."""

import textwrap
from typing import Any

import altair as alt
import pandas as pd

from .. import analysis
from ..analysis._census import MIN_EVALUATIONS, MIN_FILLED, MIN_PROPERTIES
from ..analysis._correlations import Databases, by_name
from ..core.blocks import Where
from ..core.errors import counted
from ..core.scores import Scores
from ..style import STYLE
from ._parts import BLUE, layered, names_axis, tooltips
from ._showing import GRID, INK, MUTED, PAPER, inline, styled

_HEADS: dict[str, Any] = {"labelFontWeight": 600, "labelColor": INK}
_CARD_WIDTH, _LINE = 720, 16


def statistics(scores: Databases, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.statistics` set as a table (Table 2); a mapping gives a row per database."""
    databases, cells = by_name(scores), []
    for name, one in databases.items():
        for figure, value in analysis.statistics(one, where=where).items():
            text = f"{value:.4f}" if figure == "incompleteness" else f"{value:,}"
            cells.append((name, str(figure).capitalize().replace("_", "\n"), text))
    rows = pd.DataFrame(cells, columns=["database", "figure", "text"])
    heads = names_axis((), 0, **_HEADS, orient="top", labelAngle=0, labelAlign="right")
    heads.labelExpr, heads.labelPadding = "split(datum.label, '\\n')", 20
    names = names_axis(databases, 34, labelColor=INK, labelFontSize=12)
    # Figures sit at the right-hand end of their column, so that their digits line up.
    x = alt.X("figure:N", sort=None, axis=heads).scale(type="point", range=[58, 744], padding=0)
    base = alt.Chart().encode(y=alt.Y("database:N", sort=None, axis=names))
    across = {"x": alt.value(0), "x2": alt.value(744)}
    layers = [
        base.mark_rule(color=GRID, yOffset=13).encode(**across),
        alt.Chart().mark_rule(color=MUTED).encode(**across, y=alt.value(0)),
        base.mark_text(align="right", fontSize=12).encode(x=x, text="text:N"),
    ]
    return styled(layered(inline(rows), layers, width=744, height=26 * len(databases)))


def _log_axis(counts: pd.Series) -> dict[str, Any]:
    """An axis of counts with round ticks, and room for the largest point at either end."""
    low, high = counts.min() / 1.5, counts.max() * 1.5
    steps = (1, 2, 5) if high / low < 2000 else (1,)
    ticks = [s * 10**power for power in range(9) for s in steps if low <= s * 10**power <= high]
    axis = alt.Axis(values=ticks if len(ticks) > 2 else sorted({*counts}), format=",d")
    return {"scale": alt.Scale(type="log", domain=[low, high], nice=False), "axis": axis}


def sparsity(scores: Scores, *, where: Where | None = None) -> alt.Chart:
    """`analysis.sparsity` as a bubble chart (Fig. 3); benchmarks of one shape share a bubble."""
    benchmarks = analysis.sparsity(scores, where=where)
    rows = benchmarks.groupby(["evaluations", "properties"], as_index=False).agg(
        benchmarks=("filled", "size"), filled=("filled", "mean"), example=("dataset", "first")
    )
    most = int(rows["benchmarks"].max())
    steps = sorted({1, max(most // 3, 1), most})
    key = alt.Legend(values=steps, format=",d", symbolFillColor=MUTED)
    size = alt.Size("benchmarks:Q", title="Benchmarks", legend=key if most > 1 else None)
    ramp = alt.Scale(domain=[0, 1], scheme=alt.SchemeParams("viridis", extent=[1, 0.1]))
    bar = alt.Legend(format=".0%", gradientLength=100, gradientThickness=12)
    tooltip = tooltips(benchmarks=("Benchmarks", ""), example="First dataset")
    tooltip += tooltips(evaluations=("Evaluations", ""), properties=("Properties", ""))
    count = counted(len(benchmarks), "benchmark")
    title = alt.Title("How much each benchmark reports", subtitle=count, offset=10)
    data = inline(rows.sort_values("benchmarks", ascending=False))
    bubbles = alt.Chart(data, title=title, width=440, height=280).encode(
        x=alt.X("evaluations:Q", title="Evaluations", **_log_axis(rows["evaluations"])),
        y=alt.Y("properties:Q", title="Properties", **_log_axis(rows["properties"])),
        size=size.scale(domain=[1, max(most, 8)], range=[60, 480]),
        color=alt.Color("filled:Q", title="Cells filled", scale=ramp, legend=bar),
        tooltip=tooltip + tooltips(filled=("Cells filled", ".0%")),
    )
    chart: alt.Chart = bubbles.mark_circle(opacity=0.85, stroke=PAPER, strokeWidth=0.6)
    return styled(chart)


def funnel(
    scores: Scores,
    *,
    min_evaluations: int = MIN_EVALUATIONS,
    min_properties: int = MIN_PROPERTIES,
    min_filled: float = MIN_FILLED,
    where: Where | None = None,
) -> alt.FacetChart:
    """`analysis.funnel` as bars (Fig. 4): what each step of the filter leaves."""
    least = {"min_evaluations": min_evaluations, "min_properties": min_properties}
    steps = analysis.funnel(scores, **least, min_filled=min_filled, where=where)
    steps = steps.set_index("step").rename(columns=str.capitalize)
    rows = steps.reset_index().melt("step", var_name="what", value_name="left")
    rows["share"] = rows["left"] / rows["what"].map(steps.iloc[0])
    names = names_axis(steps.index, 60, labelColor=INK, labelPadding=8)
    base = alt.Chart(width=170, height=112).encode(
        x=alt.X("share:Q", axis=None).scale(domain=[0, 1.3], nice=False),
        y=alt.Y("step:N", sort=list(steps.index), axis=names).scale(paddingInner=0.25),
    )
    bars = base.mark_bar(color=BLUE, cornerRadiusEnd=2)
    counts = base.mark_text(align="left", dx=5).encode(text=alt.Text("left:Q", format=","))
    heads = alt.Header(**_HEADS, title=None, labelAnchor="start", labelPadding=4)
    column = alt.Column("what:N", sort=list(steps.columns), header=heads)
    title = alt.Title("What each step of the filter leaves", offset=10)
    chart = layered(inline(rows), [bars, counts])
    return styled(chart.facet(column=column, spacing=8, title=title))


def report_card(scores: Scores, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.report_card` as a table, with a mark beside each topic."""
    rows = analysis.report_card(scores, where=where)
    lines = [textwrap.wrap(finding, 74, break_on_hyphens=False) for finding in rows["finding"]]
    rows["finding"] = ["\n".join(wrapped) for wrapped in lines]
    rows["height"] = [len(wrapped) * _LINE + 18 for wrapped in lines]
    rows["top"] = rows["height"].cumsum() - rows["height"]
    rows["line"] = rows["top"] + 17
    verdicts = {True: "Fine", False: "Needs attention"}
    rows["verdict"] = rows["ok"].map(verdicts)
    key, domain = alt.Legend(title=None, orient="bottom", offset=6), list(verdicts.values())
    (green, *_, red), (circle, _, triangle, *_) = STYLE["fills"], STYLE["shapes"]
    colour = alt.Color("verdict:N", legend=key).scale(domain=domain, range=[green, red])
    shape = alt.Shape("verdict:N", legend=key).scale(domain=domain, range=[circle, triangle])
    base = alt.Chart().encode(y=alt.Y("line:Q", scale=None))
    rules = base.encode(x=alt.value(0), x2=alt.value(_CARD_WIDTH), y=alt.Y("top:Q", scale=None))
    findings = base.mark_text(align="left", x=260, fontSize=12, lineBreak="\n", lineHeight=_LINE)
    layers = [
        rules.mark_rule(color=GRID),
        base.mark_point(filled=True, size=90, opacity=1).encode(colour, shape, x=alt.value(8)),
        base.mark_text(align="left", x=24, fontSize=12, fontWeight=600).encode(text="topic:N"),
        base.mark_text(align="right", x=236, fontSize=12, fontWeight=600).encode(text="value:N"),
        findings.encode(text="finding:N"),
    ]
    chart = layered(inline(rows), layers, title="Report card")
    return styled(chart.properties(width=_CARD_WIDTH, height=int(rows["height"].sum())))
