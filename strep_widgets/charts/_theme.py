"""The look that every chart shares, and what keeps users' text out of Vega's way.

Charts use fixed field names. Users' names appear only as values and titles, since dots and
brackets in a field name mean something to Vega-Lite.
"""

import json
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt
import pandas as pd

from ..core.names import short_names
from ..core.outcome import Outcome
from ..core.rule_words import scale_and_filters
from ..style import STYLE
from ._offline import AnyChart, offline

INK, MUTED, GRID, PAPER = "#1f2630", "#59636f", "#e3e6ea", "#ffffff"
"""In the explorer, the browser swaps these four for the host's theme."""

UNRATED = "–"
RATINGS = [*STYLE["letters"], UNRATED]
RATING_FILLS = [*STYLE["fills"], STYLE["unrated"]["fill"]]

Source = alt.NamedData | alt.InlineData


def inline(frame: pd.DataFrame) -> alt.InlineData:
    """A frame as chart data, with missing values as null and no limit on its rows."""
    records: list[Any] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    data = alt.InlineData(values=[])
    data["values"] = records  # assigned afterwards, to skip Altair's slow check of every row
    return data


def relabelled(texts: Mapping[Any, str]) -> str:
    """An expression for the labels of an axis or a legend, which gives each value its text."""
    values, labels = (json.dumps(list(own)) for own in (texts, texts.values()))
    return f"{labels}[indexof({values}, datum.value)]"


def shortened(names: Iterable[str], most: int) -> dict[str, Any]:
    """The options of an axis or a legend whose labels are these names, cut short and told apart."""
    whole = list(dict.fromkeys(names))
    short = short_names(whole, most)
    if short == whole:
        return {"labelLimit": 0}
    return {"labelLimit": 0, "labelExpr": relabelled(dict(zip(whole, short, strict=True)))}


def names_axis(names: Iterable[str], most: int, **options: Any) -> alt.Axis:
    """An axis that only lists names."""
    plain: dict[str, Any] = {"title": None, "ticks": False, "domain": False}
    return alt.Axis(**plain, **shortened(names, most), **options)


def in_order(field: str = "order") -> alt.EncodingSortField:
    return alt.EncodingSortField(field, op="min")


def rule_notes(outcome: Outcome) -> list[str]:
    """The scale and the filters, unless they are the defaults."""
    return [text[:1].upper() + text[1:] for text in scale_and_filters(outcome)]


def footnote(chart: AnyChart, notes: Iterable[str], width: float) -> AnyChart:
    """Say below the chart what it covers and what it leaves out."""
    text = " · ".join(dict.fromkeys(filter(None, notes)))
    if lines := textwrap.wrap(text, max(int(width / 5), 60), break_on_hyphens=False):
        wrapped = lines if len(lines) > 1 else text
        chart["title"] = alt.Title(
            wrapped, orient="bottom", fontSize=11, fontWeight=400, color=MUTED
        )
    return chart


def styled(chart: AnyChart) -> AnyChart:
    """Add the shared configuration; a user's own `configure_*` calls override it."""
    text = {"labelColor": MUTED, "titleColor": INK, "labelFontSize": 11, "titleFontSize": 12}
    weight = {"titleFontWeight": 600}
    chart.config = alt.Config(
        font=STYLE["font"],
        background=PAPER,
        view={"stroke": None},
        axis=text | weight | {"gridColor": GRID, "domainColor": MUTED, "tickColor": MUTED},
        legend=text | weight | {"labelLimit": 260},
        header=text | weight,
        title={"color": INK, "subtitleColor": MUTED, "fontSize": 13, "anchor": "start"},
        text={"color": INK},
        range={"category": STYLE["series"]},
    )
    return offline(chart)
