"""The method-by-dataset heat map."""

import math
from collections.abc import Hashable
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .. import analysis
from ..analysis._across import entries_of
from ..analysis._subject import Subject, subject_of
from ..core.blocks import Where
from ..core.errors import counted
from ..core.keys import joined
from ..core.scores import Scores, outcome_of
from ._parts import footnoted, in_order, layered, names_axis, rule_notes, tooltips
from ._showing import INK, MUTED, PAPER, inline

_SHOWN = 40


def across_datasets(
    scores: Scores, *, where: Where | None = None, on: Hashable = "score"
) -> alt.LayerChart:
    """The scores of the best 40 methods on each dataset, averaged over environments.

    A dot marks a win, and `analysis.across_datasets` gives the order and the ranks beside it.
    `on` may name a group's score, or a property, whose index is then shown.
    """
    standing = analysis.across_datasets(scores, where=where, on=on)
    subject, shown = subject_of(outcome_of(scores), on), standing.head(_SHOWN)
    cells = _cells(subject, where, shown.index)
    cells["order"] = shown.index.get_indexer(pd.Index(cells["method"]))
    own = cells.groupby("method")
    rows = shown.assign(mean_score=own["score"].mean(), outside=own["outside"].sum()).iterrows()
    unit = "dataset" if len(cells) == cells["entries"].sum() else "comparison"
    cells["summary"] = cells["method"].map({name: _summary(row, unit) for name, row in rows})
    count = cells["dataset"].nunique()
    width = count * max(12, min(44, 600 // count))
    layers = _layers(cells, f"{subject.label}, index" if subject.column else subject.label)
    chart = layered(inline(cells), layers, width=width, height=alt.Step(20))
    cut = f"The best {len(shown)} of {len(standing):,} methods" * (len(standing) > len(shown))
    key = f"Beside each row: its mean {'index' if subject.column else 'score'} and its mean rank"
    return footnoted(chart, [cut, key, *rule_notes(subject.outcome)], width + 200)


def _cells(subject: Subject, where: Where | None, methods: pd.Index) -> pd.DataFrame:
    entries, keys = entries_of(subject, where), subject.outcome.evaluations.keys
    rows = entries.rows
    several_tasks = len(np.unique(keys["task"].codes[rows])) > 1
    dataset = joined([keys["dataset"], keys["task"]]) if several_tasks else keys["dataset"]
    table = pd.DataFrame({"method": keys["method"].at(rows), "dataset": dataset.at(rows)}).assign(
        score=entries.index[: len(rows)],
        won=entries.rank[: len(rows)] == 1,
        outside=~subject.outcome.eligible[rows],
        column=pd.factorize(dataset.codes[rows])[0],
    )
    grouped = table[table["method"].isin(methods)].groupby(["method", "dataset"], as_index=False)
    each = {"won": ("won", "any"), "column": ("column", "first"), "entries": ("won", "size")}
    return grouped.agg(score=("score", "mean"), outside=("outside", "sum"), **each)


def _summary(row: pd.Series, unit: str) -> str:
    partial, estimate = row.coverage < 1 and not row.failures, row.estimated_rank
    parts = [
        f"{row.mean_score:.2f} · rank {row.mean_rank:.1f} · {counted(int(row.wins), 'win')}",
        row.failures and f"{int(row.failures):,} failed",
        partial and f"in {row.coverage:.0%}",
        partial and not math.isnan(estimate) and f"estimated rank {estimate:.1f}",
        row.outside and f"outside the limits on {counted(int(row.outside), unit)}",
    ]
    return " · ".join(part for part in parts if part)


def _layers(rows: pd.DataFrame, title: str) -> list[alt.Chart]:
    methods = names_axis(rows.sort_values("order")["method"], 30, labelColor=INK, labelPadding=6)
    datasets = names_axis(rows["dataset"], 26, labelAngle=-60, labelOverlap=False, labelFontSize=10)
    y = alt.Y("method:N", sort=in_order(), axis=methods)
    x = alt.X("dataset:N", sort=in_order("column"), axis=datasets)
    tooltip = tooltips(method="Method", dataset="Dataset", score=(title, ".3f"))
    cells = alt.Chart().encode(x=x, y=y, tooltip=tooltip)
    bar: dict[str, Any] = {"gradientLength": 120, "gradientThickness": 8}
    key = alt.Legend(title=f"{title} (dot: winner)", orient="top", titleOrient="left", **bar)
    blues = alt.Scale(zero=False, nice=True, scheme="blues")
    shade = alt.Color("score:Q", scale=blues, legend=key)
    winners = cells.transform_filter("datum.won")
    once = alt.Chart().transform_aggregate(order="min(order)", groupby=["method", "summary"])
    beside = once.mark_text(align="left", x=alt.ExprRef("width + 8"), fontSize=11, color=MUTED)
    return [
        cells.mark_rect(stroke=PAPER, strokeWidth=0.5).encode(color=shade),
        winners.mark_circle(size=40, opacity=1, color="white", stroke="black", strokeWidth=1),
        beside.encode(y=y, text="summary:N"),
    ]
