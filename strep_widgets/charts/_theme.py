"""The look that every chart shares, and what keeps users' text out of Vega's way.

Charts use fixed field names. Users' names appear only as values and titles, since dots and
brackets in a field name mean something to Vega-Lite.
"""

from typing import Any, TypeVar

import altair as alt
import pandas as pd

from ..style import STYLE

INK, MUTED, GRID, PAPER = "#1f2630", "#59636f", "#e3e6ea", "#ffffff"
"""In the explorer, the browser swaps these four for the host's theme."""

UNRATED = "–"
RATINGS = [*STYLE["letters"], UNRATED]
RATING_FILLS = [*STYLE["fills"], STYLE["unrated"]["fill"]]

Source = alt.NamedData | alt.InlineData
AnyChart = TypeVar("AnyChart", bound=alt.TopLevelMixin)


def inline(frame: pd.DataFrame) -> alt.InlineData:
    """A frame as chart data, with missing values as null and no limit on its rows."""
    records: list[Any] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    data = alt.InlineData(values=[])
    data["values"] = records  # assigned afterwards, to skip Altair's slow check of every row
    return data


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
    return chart
