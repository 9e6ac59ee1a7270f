"""The report card, set as a table."""

import textwrap

import altair as alt

from .. import analysis
from ..core.blocks import Where
from ..core.scores import Scores
from ..style import STYLE
from . import _theme as theme

_WIDTH, _LINE = 720, 16


def report_card(scores: Scores, *, where: Where | None = None) -> alt.LayerChart:
    """`analysis.report_card` as a table, with a mark beside each topic."""
    rows = analysis.report_card(scores, where=where)
    lines = [textwrap.wrap(finding, 74, break_on_hyphens=False) for finding in rows["finding"]]
    rows["finding"] = ["\n".join(wrapped) for wrapped in lines]
    rows["height"] = [len(wrapped) * _LINE + 18 for wrapped in lines]
    rows["top"] = rows["height"].cumsum() - rows["height"]
    rows["line"] = rows["top"] + 17
    rows["verdict"] = rows["ok"].map({True: "Fine", False: "Needs attention"})
    base = alt.Chart().encode(y=alt.Y("line:Q", scale=None))
    verdicts = ["Fine", "Needs attention"]
    legend = alt.Legend(title=None, orient="bottom", offset=6)
    marks = base.mark_point(filled=True, size=90, opacity=1).encode(
        x=alt.value(8),
        color=alt.Color("verdict:N", legend=legend).scale(
            domain=verdicts, range=[STYLE["fills"][0], STYLE["fills"][-1]]
        ),
        shape=alt.Shape("verdict:N", legend=legend).scale(
            domain=verdicts, range=[STYLE["shapes"][0], STYLE["shapes"][2]]
        ),
    )
    layers = [
        base.mark_rule(color=theme.GRID).encode(
            x=alt.value(0), x2=alt.value(_WIDTH), y=alt.Y("top:Q", scale=None)
        ),
        marks,
        base.mark_text(align="left", x=24, fontSize=12, fontWeight=600).encode(text="topic:N"),
        base.mark_text(align="right", x=236, fontSize=12, fontWeight=600).encode(text="value:N"),
        base.mark_text(align="left", x=260, fontSize=12, lineBreak="\n", lineHeight=_LINE).encode(
            text="finding:N"
        ),
    ]
    chart = alt.LayerChart(data=theme.inline(rows), layer=layers, title="Report card")
    return theme.styled(chart.properties(width=_WIDTH, height=int(rows["height"].sum())))
