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
from ..style import STYLE
from ._theme import (
    INK,
    Source,
    footnote,
    in_order,
    inline,
    names_axis,
    rule_notes,
    styled,
)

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
    rows = (
        rows.reset_index(drop=True)
        .assign(rank=rank)[rank > 0]
        .sort_values(["win_share", "rank"], ascending=[False, True])
    )
    shown = rows.head(_SHOWN)[["method", "win_share", "rank", "rank_low", "rank_high"]]
    chart = figure(inline(shown.assign(order=np.arange(len(shown)))), shown["method"])
    note = f"{len(shown):,} of {len(rows):,} methods, under {samples:,} random weightings"
    setting = place(block.outcome.evaluations, int(block.rows[0]), SETTING)
    return footnote(chart, [setting, note, *rule_notes(block.outcome)], 500)


def figure(data: Source, methods: Iterable[str] = ()) -> alt.HConcatChart:
    """Reads rows of method, order, win_share, rank, rank_low and rank_high."""
    order = in_order()
    rows = alt.Chart().encode(
        tooltip=[
            alt.Tooltip("method:N", title="Method"),
            alt.Tooltip("win_share:Q", title="Wins", format=".1%"),
            alt.Tooltip("rank:Q", title="Rank now"),
            alt.Tooltip("rank_low:Q", title="Rank from"),
            alt.Tooltip("rank_high:Q", title="Rank to"),
        ]
    )
    names = names_axis(methods, 30, labelPadding=6, labelColor=INK)
    wins = rows.encode(
        y=alt.Y("method:N", sort=order, axis=names),
        x=alt.X(
            "win_share:Q",
            title="Share of weightings won",
            scale=alt.Scale(domain=[0, 1.2], nice=False),
            axis=alt.Axis(format="%", values=[0, 0.5, 1]),
        ),
    )
    ranks = rows.encode(y=alt.Y("method:N", sort=order, axis=None))
    along = alt.X(
        "rank_low:Q",
        title="Rank now, and 95 % range",
        scale=alt.Scale(zero=False, nice=False, padding=8),
        axis=alt.Axis(format=",d", tickMinStep=1, tickCount=5),
    )
    blue = STYLE["series"][0]
    panels = [
        wins.mark_bar(color=blue, size=12, cornerRadiusEnd=2)
        + wins.mark_text(align="left", dx=4, fontSize=11).encode(
            text=alt.Text("win_share:Q", format=".0%")
        ),
        ranks.mark_rule(color=blue, opacity=0.4, strokeWidth=7, strokeCap="round").encode(
            x=along, x2="rank_high"
        )
        + ranks.mark_circle(color=INK, size=36, opacity=1).encode(x="rank:Q"),
    ]
    sized = [panel.properties(width=190, height=alt.Step(22)) for panel in panels]
    return styled(alt.hconcat(*sized, data=data, spacing=16))
