"""Win shares and rank intervals under random weights."""

from collections.abc import Iterable

import altair as alt
import numpy as np

from .. import analysis
from ..analysis._sampling import SAMPLES
from ..core.blocks import Where, one_comparison
from ..core.errors import StrepError
from ..core.findings import SETTING, place
from ..core.scores import Scores, outcome_of
from ._parts import BLUE, Source, footnoted, in_order, names_axis, rule_notes, tooltips
from ._showing import INK, inline

_SHOWN = 12


def robustness(
    scores: Scores,
    *,
    samples: int = SAMPLES,
    seed: int = 0,
    near: bool = False,
    where: Where | None = None,
) -> alt.HConcatChart:
    """`analysis.robustness` for the twelve methods of a comparison that win most often."""
    block = one_comparison(outcome_of(scores), where, "The robustness chart")
    rank = block.outcome.rank[block.rows]
    if not rank.any():
        raise StrepError("No method has a rank here. Loosen the limits, or change the weights.")
    rows = analysis.robustness(scores, samples=samples, seed=seed, near=near, where=where)
    rows = rows.reset_index(drop=True).assign(rank=rank)[rank > 0]
    rows = rows.sort_values(["win_share", "rank"], ascending=[False, True])
    shown = rows.head(_SHOWN)[["method", "win_share", "rank", "rank_low", "rank_high"]]
    chart = figure(inline(shown.assign(order=np.arange(len(shown)))), shown["method"])
    note = f"{len(shown):,} of {len(rows):,} methods, under {samples:,} random weightings"
    setting = place(block.outcome.evaluations, int(block.rows[0]), SETTING)
    return footnoted(chart, [setting, note, *rule_notes(block.outcome)], 500)


def figure(data: Source, methods: Iterable[str] = ()) -> alt.HConcatChart:
    """Reads rows of method, order, win_share, rank, rank_low and rank_high."""
    tooltip = tooltips(method="Method", win_share=("Wins", ".1%"), rank=("Rank now", ""))
    tooltip += tooltips(rank_low=("Rank from", ""), rank_high=("Rank to", ""))
    rows, y = alt.Chart().encode(tooltip=tooltip), alt.Y("method:N", sort=in_order())
    share = alt.X("win_share:Q", title="Share of weightings won").scale(domain=[0, 1.2], nice=False)
    wins = rows.encode(
        y=y.axis(names_axis(methods, 30, labelPadding=6, labelColor=INK)),
        x=share.axis(format="%", values=[0, 0.5, 1]),
    )
    bars = wins.mark_bar(color=BLUE, size=12, cornerRadiusEnd=2)
    figures = wins.mark_text(align="left", dx=4, fontSize=11)
    ranks = rows.encode(y=y.axis(None))
    low = alt.X("rank_low:Q", title="Rank now, and 95 % range")
    low = low.scale(zero=False, nice=False, padding=8).axis(format=",d", tickMinStep=1, tickCount=5)
    spans = ranks.mark_rule(color=BLUE, opacity=0.4, strokeWidth=7, strokeCap="round")
    now = ranks.mark_circle(color=INK, size=36, opacity=1).encode(x="rank:Q")
    panels = [
        bars + figures.encode(text=alt.Text("win_share:Q", format=".0%")),
        spans.encode(x=low, x2="rank_high") + now,
    ]
    sized = [panel.properties(width=190, height=alt.Step(22)) for panel in panels]
    return alt.hconcat(*sized, data=data, spacing=16)
