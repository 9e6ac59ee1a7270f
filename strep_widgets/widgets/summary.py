"""What stands in for the explorer where nothing runs: on GitHub, or in a reopened notebook."""

import base64
from html import escape

import numpy as np

from ..core.blocks import Block, block_of
from ..core.errors import shorten
from ..core.findings import place
from ..core.ranking import letter
from ..label.facts import facts_of
from ..label.render import label_svg
from .state import State
from .view import PLACE

_TOP = 5
_AS_TEXT = "tex2jax_ignore mathjax_ignore"


def _shown(state: State) -> np.ndarray:
    evaluations = state.evaluations
    dataset, task, environments = (state.view[name] for name in PLACE)
    rows = np.ones(len(evaluations), dtype=bool)
    for role, name in (("dataset", dataset), ("task", task), ("environment", environments[0])):
        rows &= (evaluations.keys[role].names == name)[evaluations.keys[role].codes]
    return evaluations.comparison == evaluations.comparison[rows.argmax()]


class Summary:
    def __init__(self, state: State) -> None:
        outcome, evaluations = state.outcome, state.evaluations
        self._view = state.view
        self._block: Block = block_of(outcome, _shown(state))
        rank = outcome.rank[self._block.rows]
        self._top = [
            int(i)
            for i in np.argsort(np.where(rank > 0, rank, np.inf), kind="stable")[:_TOP]
            if rank[i]
        ]
        rated, name = outcome.score(), evaluations.keys["method"].name
        self._rows = [
            (
                str(outcome.rank[row]),
                letter(rated.grades[row]) or "–",
                shorten(name(row)),
                f"{rated.values[row]:.3f}",
            )
            for row in self._block.rows[self._top].tolist()
        ]
        where = place(evaluations, int(self._block.rows[0]))
        self._heading = f"Best {len(self._rows)} of {len(rank):,} methods{where and f' in {where}'}"

    def text(self) -> str:
        lines = (
            f"{rank}. {name}: {score}, rating {rating}" for rank, rating, name, score in self._rows
        )
        return "\n".join([self._heading, *lines])

    def html(self) -> str:
        """The top of the leaderboard and the winner's label."""
        cells = [
            ("th", ("Rank", "Rating", "Method", "Score")),
            *(("td", row) for row in self._rows),
        ]
        lines = "".join(
            f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
            for tag, row in cells
        )
        table = f"<table><caption>{escape(self._heading)}</caption>{lines}</table>"
        return f'<div class="{_AS_TEXT}">{table}{self._label()}</div>'

    def _label(self) -> str:
        if not self._top:
            return ""
        reported = [column.name for column in self._block.columns]
        badges = [name for name in self._view.badges or () if name in reported] or None
        svg = label_svg(
            facts_of(self._block, self._top[0], issuer=self._view.issuer, badges=badges)
        )
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        return f'<img src="{source}" width="260" alt="The label of {escape(self._rows[0][2])}">'

    def note(self, marker: str) -> str:
        """One line that a live explorer hides, by the class `marker`."""
        leaders = ", ".join(
            f"{name} ({score}, {rating})" for _, rating, name, score in self._rows[:3]
        )
        last = leaders and f" At its last run the leaders were {leaders}."
        text = f"Run this cell to explore the results.{last}"
        return f'<p class="{marker} {_AS_TEXT}">{escape(text)}</p>'
