"""Parallel coordinates of attributes, properties and the score."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.blocks import Block, Where, block_of, comparisons, matching, single
from ..core.errors import StrepError, shorten
from ..core.findings import place
from ..core.highlight import Highlight
from ..core.names import short_names
from ..core.picks import TOLERANCE
from ..core.scores import Scores, outcome_of
from ..style import STYLE
from ._colours import RATING, Colouring, by_attribute, by_rating
from ._marks import HIGHLIGHT, LEGEND, Mark, highlighted, picked
from ._parallel_data import NONE_AT, Ruler, default_columns, ruler_of
from ._quantities import quantity_of
from ._theme import INK, MUTED, PAPER, Source, footnote, inline, rule_notes, styled

LAYERS = ("lines", "marked", "ticks", "titles")
_MOST_LINES = 2000
_STEP, _HEIGHT = 110, 280


def parallel(
    scores: Scores,
    columns: Sequence[Hashable] | None = None,
    *,
    where: Where | None = None,
    color: Hashable = RATING,
    highlight: Highlight = None,
) -> alt.LayerChart:
    """A line for each method of one benchmark, across an upright axis for each column.

    A row without a value, such as a parameter that does not apply to it, passes below the axis.

    Args:
        columns: Attributes, properties, groups' scores and `"score"`, from left to right.
            By default up to five attributes and three properties, and the score.
        where: Picks the dataset, task and environments.
        color: `"rating"` or an attribute.
        highlight: Methods to draw in bold, as the best value is.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    rows = single(evaluations, matching(evaluations, where), ("dataset", "task"), "The chart")
    block, lead = block_of(outcome, rows), next(comparisons(outcome, rows))
    names = default_columns(block) if columns is None else _checked(columns)
    quantities = [quantity_of(block, lead, name, "measurements") for name in names]
    rulers = [ruler_of(quantity) for quantity in quantities]
    colouring = by_attribute(block, color) or by_rating(block)
    best = [mark for mark in picked(block, TOLERANCE) if mark.shape == "best_value"]
    marks = [*best, *highlighted(block, highlight)]

    drawn = _drawn(block)
    layers = {
        "lines": _lines(block, rulers, colouring, drawn),
        "marked": _marked(block, rulers, marks),
        **_guides(rulers),
    }
    width = _STEP * (len(rulers) - 1)
    keys = {mark.title: mark.shape for mark in marks}
    chart = figure({name: inline(frame) for name, frame in layers.items()}, colouring, keys)
    notes = [place(evaluations, int(block.rows[0]), ("dataset", "task")), *rule_notes(outcome)]
    if len(drawn) < len(block.rows):
        notes.append(f"{len(drawn):,} of {len(block.rows):,} lines, evenly through the ranking")
    notes += [colouring.note, *(quantity.note for quantity in quantities)]
    return footnote(chart.properties(width=width, height=_HEIGHT), notes, width)


def _checked(columns: object) -> list[Hashable]:
    names = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, str) else []
    if len(names) < 2:
        raise StrepError(
            f"columns is {shorten(repr(columns))}. Name two or more in a list, as in "
            "columns=['lr', 'score'], or pass None."
        )
    return names


def _drawn(block: Block) -> Ints:
    """From the worst to the best, which so lies on top."""
    score = np.nan_to_num(block.outcome.score().values[block.rows], nan=-1)
    order = np.argsort(-score, kind="stable")
    return order[:: -(-len(order) // _MOST_LINES)][::-1]


def _paths(rulers: list[Ruler], rows: Ints, **each: Any) -> pd.DataFrame:
    lines = pd.DataFrame({"line": np.arange(len(rows)), **each})
    return pd.concat([lines.assign(x=x, y=ruler.at[rows]) for x, ruler in enumerate(rulers)])


def _lines(block: Block, rulers: list[Ruler], colouring: Colouring, rows: Ints) -> pd.DataFrame:
    opacity = np.clip(12 / np.sqrt(len(rows)), 0.3, 0.85)
    return _paths(
        rulers,
        rows,
        method=np.array(block.names())[rows],
        colour=[colouring.values[row] for row in rows],
        opacity=np.where(block.eligible[rows], opacity, 0.08),
    )


def _marked(block: Block, rulers: list[Ruler], marks: list[Mark]) -> pd.DataFrame:
    rows = np.array([mark.row for mark in marks], dtype=np.intp)
    methods = np.array(block.names())[rows]
    return _paths(rulers, rows, method=methods, mark=[mark.title for mark in marks])


def _guides(rulers: list[Ruler]) -> dict[str, pd.DataFrame]:
    ticks = []
    for x, ruler in enumerate(rulers):
        texts = short_names([text for _, text in ruler.ticks], 16)
        ticks += [(x, at, text) for (at, _), text in zip(ruler.ticks, texts, strict=True)]
    titles = short_names([ruler.title for ruler in rulers], 30)
    raised = max(map(len, titles)) > 15
    rows = [(x, text, 0, -24 if raised and x % 2 else -11) for x, text in enumerate(titles)]
    return {
        "ticks": pd.DataFrame(ticks, columns=["x", "y", "text"]),
        "titles": pd.DataFrame(rows, columns=["x", "text", "dx", "dy"]),
    }


def template() -> alt.LayerChart:
    sources = {name: alt.NamedData(name) for name in LAYERS}
    return figure(sources, Colouring("", [], [], []), {})


def figure(
    data: Mapping[str, Source], colouring: Colouring, marks: Mapping[str, str]
) -> alt.LayerChart:
    """`marks` maps the title of each kind of bold line to its shape."""
    x = alt.X("x:Q", axis=None, scale=alt.Scale(nice=False))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[NONE_AT, 1], nice=False))
    layer = {name: alt.Chart(data[name]).encode(x=x) for name in LAYERS}
    lines, marked = (
        layer[name].encode(y=y, detail="line:Q", tooltip=[alt.Tooltip("method:N", title="Method")])
        for name in ("lines", "marked")
    )
    inks = [STYLE[HIGHLIGHT] if shape == HIGHLIGHT else INK for shape in marks.values()]
    key = alt.Legend(**LEGEND, symbolType="stroke", symbolStrokeWidth=2.5)
    bold = alt.Stroke(
        "mark:N", scale=alt.Scale(domain=list(marks), range=inks), legend=key if marks else None
    )
    ticks = layer["ticks"].encode(y=y)
    texts = ticks.mark_text(align="right", dx=-5, fontSize=10, aria=False).encode(text="text:N")
    halo = {"stroke": alt.value(PAPER), "strokeWidth": alt.value(3), "opacity": alt.value(0.85)}
    titles = layer["titles"].encode(y=alt.YDatum(1, axis=None))
    layers = [
        lines.mark_line(strokeWidth=1, invalid=None, aria=False).encode(
            color=colouring.channel(symbolStrokeWidth=3),
            opacity=alt.Opacity("opacity:Q", scale=None),
        ),
        marked.mark_line(color=PAPER, strokeWidth=4.5, aria=False),
        marked.mark_line(strokeWidth=2.2, aria=False).encode(stroke=bold),
        titles.mark_rule(color=MUTED, aria=False).encode(y2=alt.datum(0)),
        ticks.mark_tick(color=MUTED, orient="horizontal", size=6, opacity=1, aria=False),
        texts.encode(**halo),
        texts,
        titles.mark_text(
            dy=alt.ExprRef("datum.dy"), dx=alt.ExprRef("datum.dx"), fontWeight=600
        ).encode(text="text:N"),
    ]
    return styled(alt.LayerChart(layer=layers))
