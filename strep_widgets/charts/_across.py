"""The method-by-dataset heat map."""

from typing import Any

import altair as alt
import pandas as pd

from .. import analysis
from ..core.blocks import Where, matching
from ..core.errors import counted
from ..core.keys import joined
from ..core.scores import Scores, outcome_of
from ._theme import INK, MUTED, PAPER, Source, inline, styled

_SHOWN = 40


def across_datasets(scores: Scores, *, where: Where | None = None) -> alt.LayerChart:
    """The scores of the best 40 methods on each dataset, averaged over environments.

    A dot marks a win, and `analysis.across_datasets` gives the order and the figures beside it.
    """
    standing = analysis.across_datasets(scores, where=where)
    evaluations = outcome_of(scores).evaluations
    rows = matching(evaluations, where)
    table = scores.table[rows].reset_index(drop=True)
    if table["task"].nunique() > 1:
        both = joined([evaluations.keys["dataset"], evaluations.keys["task"]])
        table = table.assign(dataset=both.names[both.codes[rows]])
    shown = standing.head(_SHOWN)
    table = table.assign(
        won=table["rank"].eq(1).fillna(False), column=pd.factorize(table["dataset"])[0]
    )
    table = table[table["method"].isin(shown.index)].dropna(subset="score")
    cells = table.groupby(["method", "dataset"], as_index=False).agg(
        score=("score", "mean"), won=("won", "any"), column=("column", "first")
    )
    summary = {
        name: f"{row.mean_score:.2f} · rank {row.mean_rank:.1f} · {counted(int(row.wins), 'win')}"
        + _absences(int(row.failures), row.coverage)
        for name, row in shown.iterrows()
    }
    cells["order"] = shown.index.get_indexer(pd.Index(cells["method"]))
    cells["summary"] = cells["method"].map(summary)
    count = cells["dataset"].nunique()
    chart = figure(inline(cells)).properties(
        width=count * max(12, min(44, 600 // count)), height=alt.Step(20)
    )
    if len(standing) > len(shown):
        note = f"The best {len(shown)} of {len(standing):,} methods"
        chart.title = alt.Title(note, orient="bottom", fontSize=11, fontWeight=400, color=MUTED)
    return chart


def _absences(failures: int, coverage: float) -> str:
    if failures:
        return f" · {failures:,} failed"
    return "" if coverage == 1 else f" · in {coverage:.0%}"


def figure(data: Source) -> alt.LayerChart:
    """Reads rows of method, order, summary, dataset, column, score and won."""
    plain: dict[str, Any] = {"title": None, "ticks": False, "domain": False, "labelLimit": 130}
    y = alt.Y(
        "method:N",
        sort=alt.EncodingSortField("order", op="min"),
        axis=alt.Axis(**plain, labelColor=INK, labelPadding=6),
    )
    x = alt.X(
        "dataset:N",
        sort=alt.EncodingSortField("column", op="min"),
        axis=alt.Axis(**plain, labelAngle=-60, labelOverlap=False, labelFontSize=10),
    )
    cells = alt.Chart().encode(
        x=x,
        y=y,
        tooltip=[
            alt.Tooltip("method:N", title="Method"),
            alt.Tooltip("dataset:N", title="Dataset"),
            alt.Tooltip("score:Q", title="Score", format=".3f"),
        ],
    )
    shade = alt.Color(
        "score:Q",
        scale=alt.Scale(zero=False, nice=True, scheme="blues"),
        legend=alt.Legend(
            title="Score (dot: winner)",
            orient="top",
            gradientLength=120,
            gradientThickness=8,
            titleOrient="left",
        ),
    )
    layers = [
        cells.mark_rect(stroke=PAPER, strokeWidth=0.5).encode(color=shade),
        cells.transform_filter("datum.won").mark_circle(
            size=16, opacity=1, color="white", stroke="black", strokeWidth=0.5
        ),
        alt.Chart()
        .transform_aggregate(order="min(order)", groupby=["method", "summary"])
        .mark_text(align="left", x=alt.ExprRef("width + 8"), fontSize=11, color=MUTED)
        .encode(y=y, text="summary:N"),
    ]
    chart = alt.LayerChart(layer=layers, data=data)
    return styled(chart)
