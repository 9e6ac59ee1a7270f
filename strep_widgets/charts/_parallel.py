"""Parallel coordinates of attributes, properties and the score. `js/src/parallel/` is the twin."""

import math
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.blocks import Block, Where
from ..core.errors import StrepError, shorten
from ..core.findings import place
from ..core.names import short_names
from ..core.outcome import Highlight
from ..core.picks import TOLERANCE
from ..core.rules import score_key
from ..core.scores import Scores
from ..core.units import Display
from ._marks import highlighted, mark_strokes, picked
from ._parts import HALO, Source, footnoted, from_fields, rule_notes, tooltips
from ._quantities import RATING, Colouring, Quantity, benchmark_of, colouring_of, plain, quantity_of
from ._showing import MUTED, PAPER, inline

LAYERS = ("lines", "marked", "ticks", "titles")
_STEP, _HEIGHT, _MOST_LINES, _MOST_TICKS, _CLEARANCE = 110, 280, 2000, 16, 0.07
_MOST_DIGITS = 8
_NONE_AT = -0.1
"""Values lie from 0 to 1, and a row that has none passes here, below them."""
_MOST_ATTRIBUTES, _MOST_PROPERTIES, _MOST_CATEGORIES = 5, 3, 12
_LOGGED = re.compile(r"(params?|config|hparams?)[._/]")
"""How trackers name the settings that they log, which come before other attributes."""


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
    block, lead = benchmark_of(scores, where, "The chart")
    names = _default_columns(block) if columns is None else _checked(columns)
    quantities = [quantity_of(block, lead, name, "measurements") for name in names]
    colouring = colouring_of(block, color)
    marks = [mark for mark in picked(block, lead, TOLERANCE) if mark.shape == "best_value"]
    marks += highlighted(block, highlight)
    heights = [np.nan_to_num(q.along(q.values, q.extent), nan=_NONE_AT) for q in quantities]

    def paths(rows: Ints, **each: Any) -> pd.DataFrame:
        lines = pd.DataFrame({"line": range(len(rows)), "method": np.array(block.names())[rows]})
        return pd.concat(lines.assign(**each, x=x, y=at[rows]) for x, at in enumerate(heights))

    # From the worst to the best, which so lies on top.
    score = np.nan_to_num(block.outcome.score().values[block.rows], nan=-1)
    drawn = np.argsort(-score, kind="stable")[:: math.ceil(len(score) / _MOST_LINES)][::-1]
    opacity = np.where(block.eligible[drawn], np.clip(12 / np.sqrt(len(drawn)), 0.3, 0.85), 0.08)
    layers = {
        "lines": paths(drawn, colour=[colouring.values[row] for row in drawn], opacity=opacity),
        "marked": paths(np.array([m.row for m in marks], np.intp), mark=[m.title for m in marks]),
        "ticks": pd.concat(_ticks(quantity).assign(x=x) for x, quantity in enumerate(quantities)),
        "titles": _titles(quantities),
    }
    width, keys = _STEP * (len(names) - 1), {mark.title: mark.shape for mark in marks}
    chart = figure({name: inline(frame) for name, frame in layers.items()}, colouring, keys)
    notes = [place(block.outcome.evaluations, int(block.rows[0]), ("dataset", "task"))]
    notes += rule_notes(block.outcome)
    if len(drawn) < len(block.rows):
        notes.append(f"{len(drawn):,} of {len(block.rows):,} lines, evenly through the ranking")
    notes += [colouring.note, *(quantity.note for quantity in quantities)]
    return footnoted(chart.properties(width=width, height=_HEIGHT), notes, width)


def _checked(columns: object) -> list[Hashable]:
    names = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, str) else []
    if len(names) < 2:
        raise StrepError(
            f"columns is {shorten(repr(columns))}. Name two or more in a list, as in "
            "columns=['lr', 'score'], or pass None."
        )
    return names


def _default_columns(block: Block) -> list[Hashable]:
    """The first attributes that tell of settings, a property of each group, and the score."""
    whole = block.outcome.whole
    attributes = [n for n in whole.table.attributes if _is_setting(whole.attribute(n))]
    attributes.sort(key=lambda name: not _LOGGED.match(str(name)))
    groups = [column.group for column in block.columns]
    turns = [groups[:j].count(group) for j, group in enumerate(groups)]
    chosen = sorted(np.argsort(turns, kind="stable")[:_MOST_PROPERTIES])
    properties = [block.columns[j].name for j in chosen]
    return [*attributes[:_MOST_ATTRIBUTES], *properties, score_key(block.outcome.evaluations)]


def _is_setting(column: pd.Series) -> bool:
    """Not constant, and neither a note nor a running number."""
    if column.dtype.kind not in "iuf":
        return 1 < column.dropna().astype(str).nunique() <= _MOST_CATEGORIES
    count = column.nunique()
    numbers = column.dropna().to_numpy(dtype=float)
    return count > 1 and not (count == len(column) > _MOST_CATEGORIES and not (numbers % 1).any())


def _titles(quantities: list[Quantity]) -> pd.DataFrame:
    arrows = {None: "", True: " ↑", False: " ↓"}
    whole = [Display(1, q.unit).title(q.label) + arrows[q.higher] for q in quantities]
    titles = short_names(whole, 30)
    raised = max(map(len, titles)) > 15
    rows = [(x, text, 0, -24 if raised and x % 2 else -11) for x, text in enumerate(titles)]
    return pd.DataFrame(rows, columns=["x", "text", "dx", "dy"])


def _ticks(quantity: Quantity) -> pd.DataFrame:
    values, names = _tick_values(quantity), quantity.categories
    marked: dict[float, float] = {}
    for at, value in zip(quantity.along(np.array(values), quantity.extent), values, strict=True):
        if names or all(abs(at - other) >= _CLEARANCE for other in marked):
            marked[at] = value
    texts = [names[int(n)] for n in marked.values()] if names else _told_apart([*marked.values()])
    ticks = dict(zip(marked, texts, strict=True))
    if np.isnan(quantity.values).any():
        ticks[_NONE_AT] = "none"
    return pd.DataFrame({"y": list(ticks), "text": short_names(list(ticks.values()), 16)})


def _told_apart(values: list[float], digits: int = 3) -> list[str]:
    """With three digits, or as many more as keep two from reading alike."""
    texts = [plain(value, digits) for value in values]
    apart = len(set(texts)) == len(texts)
    return texts if apart or digits == _MOST_DIGITS else _told_apart(values, digits + 1)


def _tick_values(quantity: Quantity) -> list[float]:
    """The ends first, then a grid's own steps or round numbers."""
    if count := len(quantity.categories):
        return list(range(0, count, -(-count // _MOST_TICKS)))
    steps = np.unique(quantity.values[~np.isnan(quantity.values)]).tolist()
    if len(steps) <= _MOST_CATEGORIES:
        return [*steps[:1], *steps[-1:], *steps]
    low, high = quantity.extent
    if quantity.log:
        powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
        return [low, high, *(10.0**power for power in powers)]
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * times for times in (1, 2, 5, 10) if (high - low) / (power * times) <= 6)
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [low, high, *(times * step for times in multiples)]


def figure(
    data: Mapping[str, Source], colouring: Colouring, marks: Mapping[str, str]
) -> alt.LayerChart:
    """`marks` maps the title of each kind of bold line to its shape."""
    x = alt.X("x:Q", axis=None).scale(nice=False)
    y = alt.Y("y:Q", axis=None).scale(domain=[_NONE_AT, 1], nice=False)
    lines, marked, ticks, titles = (alt.Chart(data[name]).encode(x=x, y=y) for name in LAYERS)
    each: dict[str, Any] = {"detail": "line:Q", "tooltip": tooltips(method="Method")}
    colour, opacity = colouring.channel(symbolStrokeWidth=3), alt.Opacity("opacity:Q", scale=None)
    bold = mark_strokes(marks, symbolType="stroke", symbolStrokeWidth=2.5)
    texts = ticks.mark_text(align="right", dx=-5, fontSize=10, aria=False).encode(text="text:N")
    titles = titles.encode(y=alt.YDatum(1, axis=None))
    layers = [
        lines.mark_line(strokeWidth=1, invalid=None, aria=False).encode(colour, opacity, **each),
        marked.mark_line(color=PAPER, strokeWidth=4.5, aria=False).encode(**each),
        marked.mark_line(strokeWidth=2.2, aria=False).encode(bold, **each),
        titles.mark_rule(color=MUTED, aria=False).encode(y2=alt.datum(0)),
        ticks.mark_tick(color=MUTED, orient="horizontal", size=6, opacity=1, aria=False),
        texts.encode(**HALO),
        texts,
        titles.mark_text(**from_fields(dx="dx", dy="dy"), fontWeight=600).encode(text="text:N"),
    ]
    return alt.LayerChart(layer=layers)
