"""What several charts are made of, and what keeps users' text out of Vega's way.

Charts use fixed field names. Users' names appear only as values and titles, since dots and
brackets in a field name mean something to Vega-Lite.
"""

import json
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt

from ..core.names import short_names
from ..core.outcome import Outcome
from ..core.rule_words import scale_and_filters
from ..style import STYLE
from ..wording import capitalised
from ._showing import MUTED, PAPER, AnyChart, styled

RATINGS = [*STYLE["letters"], "–"]
RATING_FILLS = [*STYLE["fills"], STYLE["unrated"]["fill"]]
BLUE = STYLE["series"][0]
HALO = {"stroke": alt.value(PAPER), "strokeWidth": alt.value(3), "opacity": alt.value(0.85)}
"""Text is drawn with this first, so that it stays legible over lines."""
PATH: dict[str, Any] = {"detail": "line:N", "order": "order:Q"}
"""The channels of lines whose rows say which line they are on, and in what order."""

Source = alt.NamedData | alt.InlineData


def layered(data: Source, layers: list[alt.Chart], **options: Any) -> alt.LayerChart:
    return alt.LayerChart(data=data, layer=layers, **options)


def tooltips(**titles: str | tuple[str, str]) -> list[alt.Tooltip]:
    """Each field's title. That of a number comes with its format, which may be empty."""
    return [
        alt.Tooltip(f"{field}:N", title=own)
        if isinstance(own, str)
        else alt.Tooltip(f"{field}:Q", title=own[0], format=own[1] or alt.Undefined)
        for field, own in titles.items()
    ]


def from_fields(**fields: str) -> dict[str, Any]:
    """Options of a mark that each row gives, and that Vega-Lite has no channel for."""
    return {option: alt.ExprRef(f"datum.{field}") for option, field in fields.items()}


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
    return alt.Axis(title=None, ticks=False, domain=False, **shortened(names, most), **options)


def in_order(field: str = "order") -> alt.EncodingSortField:
    return alt.EncodingSortField(field, op="min")


def rule_notes(outcome: Outcome) -> list[str]:
    """The scale and the filters, unless they are the defaults."""
    return [capitalised(text) for text in scale_and_filters(outcome)]


def footnoted(chart: AnyChart, notes: Iterable[str], width: float) -> AnyChart:
    """The finished chart, which says below it what it covers and what it leaves out."""
    text = " · ".join(dict.fromkeys(filter(None, notes)))
    if lines := textwrap.wrap(text, max(int(width / 5), 60), break_on_hyphens=False):
        said = lines if len(lines) > 1 else text
        chart["title"] = alt.Title(said, orient="bottom", fontSize=11, fontWeight=400, color=MUTED)
    return styled(chart)
