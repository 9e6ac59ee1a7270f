"""Histograms of correlation coefficients, with a panel for each database."""

from collections.abc import Mapping
from typing import Any, Literal

import altair as alt
import numpy as np
import pandas as pd

from .. import analysis
from ..analysis._correlations import SCALES, On
from ..analysis._databases import Databases, by_name
from ..core.blocks import Where
from ..core.errors import choose, counted
from ..style import STYLE
from . import _theme as theme

_EDGES = np.arange(-10, 11) / 10
_WIDTH, _HEIGHT = 340, 76
Panels = Mapping[str, Mapping[str, pd.Series]]
"""For each panel, the coefficients of each of its series."""


def _rows(panels: Panels, noun: str) -> pd.DataFrame:
    """The bins, counted here so that the chart's size does not grow with the database's."""
    frames = []
    for order, (panel, every) in enumerate(panels.items()):
        for series, values in every.items():
            counts = np.histogram(values.round(12), _EDGES)[0]
            bins = pd.DataFrame({"low": _EDGES[:-1], "high": _EDGES[1:], "count": counts})
            median = f", median {values.median():.2f}".replace("-", "−") if len(values) else ""
            frames.append(
                bins.assign(
                    share=counts / max(len(values), 1),
                    panel=panel,
                    order=order,
                    series=series,
                    note=f"{counted(len(values), noun)}{median}",
                    median=values.median() if len(values) else np.nan,
                )
            )
    return pd.concat(frames, ignore_index=True)


def _histograms(panels: Panels, noun: str, axis: str, title: str) -> alt.FacetChart:
    rows = _rows(panels, noun)
    series = list(dict.fromkeys(rows["series"]))
    x = alt.X(
        "low:Q",
        scale=alt.Scale(domain=[-1, 1]),
        axis=alt.Axis(title=axis, values=[-1, -0.5, 0, 0.5, 1], format="~f", labelFlush=False),
    )
    base = alt.Chart(width=_WIDTH, height=_HEIGHT)
    bars = base.mark_rect(color=STYLE["series"][0], xOffset=0.5, x2Offset=-0.5).encode(
        x=x,
        x2="high:Q",
        y=alt.Y("share:Q", axis=alt.Axis(title=None, format=".0%", tickCount=2, domain=False)),
        y2=alt.datum(0),
        tooltip=[
            alt.Tooltip("low:Q", title="From"),
            alt.Tooltip("high:Q", title="To"),
            alt.Tooltip("count:Q", title=f"{noun.capitalize()}s", format=","),
        ],
    )
    once = base.transform_filter("datum.low === -1")
    median = once.mark_rule(color=theme.INK, strokeDash=[3, 2]).encode(x="median:Q")
    note = once.mark_text(align="right", baseline="bottom", color=theme.MUTED).encode(
        x=alt.value(_WIDTH), y=alt.value(-4), text="note:N"
    )
    heads: dict[str, Any] = {
        "title": None,
        "labelFontWeight": 600,
        "labelColor": theme.INK,
        "labelFontSize": 12,
    }
    chart = alt.LayerChart(data=theme.inline(rows), layer=[bars, median, note]).facet(
        row=alt.Row(
            "panel:N",
            sort=list(panels),
            header=alt.Header(
                **heads, labelAngle=0, labelAlign="left", **theme.shortened(panels, 40)
            ),
        ),
        column=alt.Column(
            "series:N", sort=series, header=alt.Header(**heads, labels=len(series) > 1)
        ),
        spacing={"row": 14, "column": 28},
    )
    heading = alt.Title(title, subtitle=f"Share of {noun}s; the median is dashed", offset=12)
    return theme.styled(chart.properties(title=heading))


def correlation_distribution(
    scores: Databases,
    *,
    on: On | Literal["both"] = "indices",
    by_resources: bool = False,
    where: Where | None = None,
) -> alt.FacetChart:
    """`analysis.correlation_distribution` as histograms, a row per database.

    Args:
        scores: `Scores`, or a mapping from name to `Scores`.
        on: `"both"` sets measurements beside indices (Fig. 9).
        by_resources: Split the benchmarks by whether they report resources (Fig. 10).
        where: Narrows to a dataset, task or environment.
    """
    choose("on", on, (*SCALES, "both"))
    scales: tuple[On, ...] = ("measurements", "indices") if on == "both" else (on,)
    panels: dict[str, dict[str, pd.Series]] = {}
    for name, one in by_name(scores).items():
        for scale in scales:
            pairs = analysis.correlation_distribution(one, on=scale, where=where)
            parts = {name: pairs["r"]}
            if by_resources:
                start, reports = f"{name}, with" if name else "With", pairs["reports_resources"]
                parts = {
                    f"{start} resources": pairs["r"][reports],
                    f"{start}out resources": pairs["r"][~reports],
                }
            for panel, values in parts.items():
                panels.setdefault(panel, {})[scale.capitalize()] = values
    title = f"Correlation between {'properties' if on == 'both' else on}"
    return _histograms(panels, "pair", "Pearson's r", title)


def rank_agreement(scores: Databases, *, where: Where | None = None) -> alt.FacetChart:
    """`analysis.rank_agreement` as histograms (Fig. 11), a row per database."""
    panels = {
        name: {"": analysis.rank_agreement(one, where=where)["rho"].dropna()}
        for name, one in by_name(scores).items()
    }
    title = "Ranking by the most reported property against ranking by score"
    return _histograms(panels, "comparison", "Spearman's ρ", title)
