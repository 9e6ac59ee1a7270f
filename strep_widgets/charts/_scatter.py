"""The trade-off scatter (the paper's Figs. 5 and 6), for a paper."""

from collections.abc import Hashable

import altair as alt
import pandas as pd

from ..core.axes import SHOW, default_axes
from ..core.blocks import Block, Where, block_of, comparisons, matching, single
from ..core.errors import choose, counted
from ..core.findings import place
from ..core.highlight import Highlight
from ..core.picks import TOLERANCE, Tolerance
from ..core.scores import Scores, outcome_of
from ._colours import RATING, by_attribute
from ._marks import highlighted, picked
from ._quantities import quantity_of
from ._scatter_axes import axis_of
from ._scatter_data import WIDTH, layers_of
from ._scatter_figure import Keys, figure
from ._theme import RATINGS, footnote, inline, rule_notes


def scatter(
    scores: Scores,
    *,
    x: Hashable | None = None,
    y: Hashable | None = None,
    show: str = "measurements",
    where: Where | None = None,
    color: Hashable = RATING,
    highlight: Highlight = None,
    tolerance: Tolerance = TOLERANCE,
) -> alt.LayerChart:
    """One benchmark's methods on two axes, sized by rating, with the shortlist's picks outlined.

    Args:
        x, y: A property, an attribute, a group's score such as `"quality_score"`, or `"score"`.
        show: `"measurements"` or `"indices"`.
        where: Picks the dataset, task and environments.
        color: `"rating"`, which also draws the rating cells, or an attribute.
        highlight: Methods to ring and name.
        tolerance: That of `analysis.shortlist`.
    """
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    choose("show", show, SHOW)
    rows = single(evaluations, matching(evaluations, where), ("dataset", "task"), "The scatter")
    block, lead = block_of(outcome, rows), next(comparisons(outcome, rows))
    across, up = (
        axis_of(block, lead, quantity_of(block, lead, default if own is None else own, show), name)
        for name, own, default in zip("xy", (x, y), default_axes(lead), strict=True)
    )
    colouring = by_attribute(block, color)
    marks = [*highlighted(block, highlight), *picked(block, tolerance)]
    layers = layers_of(block, across, up, colouring, marks)

    unrated = (layers["points"]["rating"] == RATINGS[-1]).any()
    keys = Keys(
        environments=list(dict.fromkeys(block.names("environment"))),
        ratings=RATINGS if unrated else RATINGS[:-1],
        marks=dict(zip(layers["marks"]["mark"], layers["marks"]["shape"], strict=True)),
        colouring=colouring,
        front=len(layers["front"]) > 0,
    )
    chart = figure({name: inline(frame) for name, frame in layers.items()}, across, up, keys)
    notes = [across.quantity.note, up.quantity.note, colouring.note if colouring else ""]
    return footnote(chart, [*_notes(block, lead, layers), *notes], WIDTH)


def _notes(block: Block, lead: Block, layers: dict[str, pd.DataFrame]) -> list[str]:
    notes = [place(block.outcome.evaluations, int(block.rows[0]), ("dataset", "task"))]
    notes += rule_notes(block.outcome)
    if len(lead.rows) < len(block.rows) and len(layers["cells"]):
        notes.append(f"Rating cells: {lead.setting('environment')}")
    if hidden := len(block.rows) - len(layers["points"]):
        notes.append(f"{counted(hidden, 'point')} hidden by a missing value")
    return notes
