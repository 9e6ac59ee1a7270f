"""Correlations: a heat map between properties, and histograms with a panel for each database."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import altair as alt
import numpy as np
import pandas as pd

from .. import analysis
from ..analysis._correlations import SCALES, Databases, On, by_name, correlate
from ..core.blocks import Where
from ..core.errors import choose, counted
from ..core.scores import Scores, outcome_of
from ._parts import BLUE, Source, in_order, layered, names_axis, rule_notes, shortened, tooltips
from ._showing import GRID, INK, MUTED, inline, styled

_MOST = 40
_STOPS = [-1, -0.5, 0, 0.5, 1]
_FILLS = ["#a8430d", "#eeab78", "#f4f3f0", "#8fb6ea", "#1f56ab"]
_ON_PALE, _ON_DEEP = "#14181f", "#fefefe"
"""The cells keep their fills in a dark theme, so these differ from `INK` and `PAPER`."""
_CELL = "(min(bandwidth('x'), 2 * bandwidth('y')) || 40)"  # 0 once concatenation renames scales
_EDGES = np.arange(-10, 11) / 10
_PANEL_WIDTH = 340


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
    notes += rule_notes(outcome)
    side = len(shown) * (40 if len(shown) <= 10 else 30 if len(shown) <= 18 else 16)
    title = alt.Title(f"Correlation between {on}", subtitle=" · ".join(notes), offset=12)
    chart = figure(inline(rows), labels.tolist())
    return styled(chart.properties(width=side, height=side, title=title))


def figure(data: Source, labels: Sequence[str] = ()) -> alt.LayerChart:
    """Reads rows of x, y, x_order, y_order, r and n. Small cells lose their numbers."""
    rows = names_axis(labels, 60, labelPadding=6)
    columns = names_axis(labels, 60, labelPadding=6, labelAngle=-45, labelBaseline="middle")
    base = alt.Chart().encode(
        x=alt.X("x:N", sort=in_order("x_order"), axis=columns).scale(paddingInner=0.05),
        y=alt.Y("y:N", sort=in_order("y_order"), axis=rows).scale(paddingInner=0.05),
        tooltip=tooltips(y="Property", x="Against", shown="Pearson's r", n=("Evaluations", ",")),
    )
    defined, undefined = (base.transform_filter(f"{no}isValid(datum.r)") for no in ("", "!"))
    key = alt.Legend(values=[-1, 0, 1], format="~f", gradientLength=120, gradientThickness=12)
    ramp = alt.Scale(domain=_STOPS, range=_FILLS, interpolate="lab")
    fill = alt.Color("r:Q", title="Pearson's r", scale=ramp, legend=key)
    legible, size = alt.ExprRef(f"{_CELL} >= 26 ? 1 : 0"), f"clamp({_CELL} / 3.2, 8, 12)"
    ink = alt.ExprRef(f"abs(datum.r) > 0.78 ? '{_ON_DEEP}' : '{_ON_PALE}'")
    numbers = defined.mark_text(fontSize=alt.ExprRef(size), opacity=legible, color=ink)
    layers = [
        base.mark_rect(color=GRID, opacity=0.35, cornerRadius=2),
        defined.mark_rect(cornerRadius=2).encode(color=fill),
        numbers.encode(text="shown:N"),
        undefined.mark_text(color=MUTED, opacity=legible).encode(text="shown:N"),
    ]
    shown = "isValid(datum.r) ? format(datum.r, '.2f') : '–'"
    return layered(data, layers).transform_calculate(shown=shown)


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


def _bins(values: pd.Series, noun: str) -> pd.DataFrame:
    """Counted here, so that the chart's size does not grow with the database's."""
    counts = np.histogram(values.round(12), _EDGES)[0]
    median = values.median() if len(values) else np.nan
    note = counted(len(values), noun)
    if len(values):
        note += f", median {median:.2f}".replace("-", "−")
    bins = pd.DataFrame({"low": _EDGES[:-1], "high": _EDGES[1:], "count": counts})
    return bins.assign(share=counts / max(len(values), 1), note=note, median=median)


def _histograms(
    panels: Mapping[str, Mapping[str, pd.Series]], noun: str, axis: str, title: str
) -> alt.FacetChart:
    """`panels` has, for each panel, the coefficients of each of its series."""
    rows = pd.concat(
        _bins(values, noun).assign(panel=panel, series=series)
        for panel, every in panels.items()
        for series, values in every.items()
    )
    series = list(dict.fromkeys(rows["series"]))
    x = alt.X("low:Q").axis(title=axis, values=_STOPS, format="~f", labelFlush=False)
    y = alt.Y("share:Q").axis(title=None, format=".0%", tickCount=2, domain=False)
    tooltip = tooltips(low=("From", ""), high=("To", ""), count=(f"{noun.capitalize()}s", ","))
    base = alt.Chart(width=_PANEL_WIDTH, height=76)
    bars = base.mark_rect(color=BLUE, xOffset=0.5, x2Offset=-0.5)
    once = base.transform_filter("datum.low === -1")
    note = once.mark_text(align="right", baseline="bottom", color=MUTED)
    layers = [
        bars.encode(x.scale(domain=[-1, 1]), y, x2="high:Q", y2=alt.datum(0), tooltip=tooltip),
        once.mark_rule(color=INK, strokeDash=[3, 2]).encode(x="median:Q"),
        note.encode(x=alt.value(_PANEL_WIDTH), y=alt.value(-4), text="note:N"),
    ]
    heads: dict[str, Any] = {"labelFontWeight": 600, "labelColor": INK, "labelFontSize": 12}
    names = alt.Header(**heads, labelAngle=0, labelAlign="left", **shortened(panels, 40))
    chart = layered(inline(rows), layers).facet(
        row=alt.Row("panel:N", title=None, sort=list(panels), header=names),
        column=alt.Column("series:N", title=None, sort=series).header(
            **heads, labels=len(series) > 1
        ),
        spacing={"row": 14, "column": 28},
        title=alt.Title(title, subtitle=f"Share of {noun}s; the median is dashed", offset=12),
    )
    return styled(chart)
