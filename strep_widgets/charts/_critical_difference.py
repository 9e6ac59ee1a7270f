"""The critical-difference diagram: mean ranks, and bars over what cannot be told apart."""

import math
import textwrap
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import altair as alt
import pandas as pd

from ..analysis._significance import ALPHA, MeanRanks, contest_of, doubts, mean_ranks
from ..analysis._subject import subject_of
from ..core.blocks import Where
from ..core.errors import StrepError, counted
from ..core.names import short_names, width
from ..core.notices import Notice, warn
from ..core.outcome import Highlight, highlighted_names
from ..core.schema import is_number
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from ._parts import Source, layered, rule_notes, tooltips
from ._showing import INK, MUTED, inline, styled

WIDTH = 320
"""One column of a two-column paper, at 96 pixels to the inch."""
SHOWN = 30
_WITH_FIGURES = 8
"""Past this many methods, the axis needs the room that the ranks would take beside the names."""
_LEAST_AXIS, _LETTER, _LINE, _BAR = 140, 5.7, 17, 6


def critical_difference(
    scores: Scores,
    *,
    on: Hashable = "score",
    alpha: float = ALPHA,
    where: Where | None = None,
    highlight: Highlight = None,
) -> alt.LayerChart:
    """The methods' mean ranks, with a bar over each run of them in which no pair differs.

    The tests are those of `analysis.significance`. Below the diagram stand Friedman's test, and
    whatever limits the finding. It is one column wide and needs no colour.

    Args:
        scores: The result of `score`.
        on: `"score"`, a group's score such as `"quality_score"`, or a property.
        alpha: The level that a pair's `p_adjusted` must lie below.
        where: Only these comparisons, as in `{"task": "inference"}`.
        highlight: Methods to set in bold.
    """
    if not is_number(alpha) or not 0 < alpha < 1:
        raise StrepError(f"alpha={alpha!r} is not between 0 and 1. Write alpha=0.05, say.")
    outcome = outcome_of(scores)
    subject, own = subject_of(outcome, on), highlighted_names(outcome, highlight)
    contest = contest_of(subject, where)
    found = mean_ranks(contest, alpha)
    warn(Notice("significance", doubt, warns=True) for doubt in doubts(contest, alpha))
    drawn = laid_out(found, own, WIDTH)
    over = counted(found.count, contest.unit)
    ranks = "rank of the means" if contest.unit == "mean" else f"mean rank over {over}"
    cut = f"The best {SHOWN} of {len(found.methods):,} methods." * (len(found.methods) > SHOWN)
    notes = [*found.notes, cut, *(f"{note}." for note in rule_notes(outcome))]
    lines = textwrap.wrap(" ".join(filter(None, notes)), WIDTH // 5 + 2)
    title = f"{subject.label}: {ranks}"
    chart = figure(inline(pd.DataFrame(drawn.rows)), drawn.domain, drawn.ticks, title)
    chart.title = alt.Title(lines, orient="bottom", fontSize=10, fontWeight=400, color=MUTED)
    return styled(chart.properties(width=drawn.width, height=drawn.height))


@dataclass(frozen=True)
class Layout:
    """`js/src/datasets/layout.ts` is the twin."""

    rows: list[dict[str, Any]]
    domain: tuple[float, float]
    ticks: list[int]
    width: float
    height: float


def laid_out(found: MeanRanks, own: Collection[str], room: float) -> Layout:
    """The better half is named on the left and the worse on the right, each above its own line."""
    methods, ranks = found.methods[:SHOWN], found.ranks[:SHOWN].tolist()
    count, half = len(methods), math.ceil(len(methods) / 2)
    low, high = 1, count if len(found.methods) == count else max(math.ceil(ranks[-1]), 2)
    names = short_names(methods, room // 14)
    texts = [f"{name} ({rank + 1e-9:.1f})" for name, rank in zip(names, ranks, strict=True)]
    texts = texts if count <= _WITH_FIGURES else names
    # A name may reach in below the axis, as far as its own method's line.
    needs = [
        _LETTER * width(text) * (1.1 if method in own else 1)
        - _LEAST_AXIS * abs(rank - (low if i < half else high)) / (high - low)
        for i, (method, text, rank) in enumerate(zip(methods, texts, ranks, strict=True))
    ]
    left, right = max(*needs[:half], 0) + 6, max(*needs[half:], 0) + 6
    axis = max(room - left - right, _LEAST_AXIS)
    step = (high - low) / axis
    domain = (low - left * step, high + right * step)
    bars = list(_bars(found.bars, ranks, 9 * step))
    top = max((bar["y"] for bar in bars), default=0) + _LINE + 2
    lines = [
        {
            "kind": "left" if i < half else "right",
            "method": method,
            "text": texts[i],
            "mean_rank": ranks[i],
            "x": domain[i >= half],
            "y": top + _LINE * (i if i < half else count - 1 - i),
            "highlighted": method in own,
        }
        for i, method in enumerate(methods)
    ]
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n >= 16 * step)
    ticks = [low, *(tick for tick in range(every, high + 1, every) if tick - low >= 12 * step)]
    rows = [{"kind": "axis", "x": low, "x2": high, "y": 0}, *bars, *lines]
    return Layout(rows, domain, ticks, left + axis + right, top + _LINE * (half - 1) + 2)


def _bars(bars: list[tuple[int, int]], ranks: list[float], gap: float) -> Iterator[dict[str, Any]]:
    """Each on the highest level that has room for it."""
    ends: list[float] = []
    for first, last in bars:
        if first < len(ranks) - 1:
            start, end = ranks[first], ranks[min(last, len(ranks) - 1)]
            level = next((i for i, at in enumerate(ends) if at + gap < start), len(ends))
            ends[level : level + 1] = [end]
            yield {"kind": "bar", "x": start, "x2": end, "y": _BAR * (level + 1.5)}


def figure(
    data: Source, domain: tuple[float, float] = (0, 1), ticks: Collection[int] = (), title: str = ""
) -> alt.LayerChart:
    """Reads the rows of a `Layout`, whose x is a rank and whose y is in pixels."""
    scale = alt.Scale(domain=list(domain), nice=False, zero=False)
    bare: dict[str, Any] = {"grid": False, "domain": False, "labelColor": INK, "tickColor": INK}
    axis = alt.Axis(
        **bare, orient="top", title=title, titleFontSize=11, values=[*ticks], format="d"
    )
    x, rank = (alt.X(f"{field}:Q", scale=scale, axis=axis) for field in ("x", "mean_rank"))
    placed, own = alt.Chart().encode(y=alt.Y("y:Q", scale=None)), "datum.highlighted"
    lines = placed.transform_filter("isValid(datum.mean_rank)").encode(
        x=rank,
        color=alt.condition(own, alt.value(STYLE["highlight"]), alt.value(INK)),
        strokeWidth=alt.condition(own, alt.value(2), alt.value(0.75)),
    )
    layers = [lines.mark_rule().encode(y2=alt.value(0)), lines.mark_rule().encode(x2="x")]
    for kind, thickness in (("axis", 1), ("bar", 3.5)):
        spans = placed.transform_filter(f"datum.kind == '{kind}'").encode(x=x, x2="x2")
        layers.append(spans.mark_rule(color=INK, strokeWidth=thickness, strokeCap="round"))
    weight = alt.ExprRef(f"{own} ? 700 : 400")
    for side in ("left", "right"):
        names = placed.transform_filter(f"datum.kind == '{side}'")
        names = names.mark_text(
            align=side, baseline="bottom", dy=-1, fontSize=11, fontWeight=weight
        )
        layers.append(names.encode(x=x, text="text:N", tooltip=tooltips(method="Method")))
    return layered(data, layers)
