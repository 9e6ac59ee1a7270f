"""What stands in for a widget where nothing runs: on GitHub, in nbconvert's HTML, or in a notebook
that is opened without its kernel.

Viewers without widgets show the HTML of the widget's own output. nbconvert and a notebook without
its kernel choose the widget and fail, so a second output speaks there. A live view hides that one.
"""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from html import escape

import numpy as np

from ..answer import answers
from ..core.arrays import Bools
from ..core.errors import counted
from ..core.filters import Filters
from ..core.findings import place
from ..core.names import short_names
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.schema import NO_MATHJAX
from ..core.units import decimals
from ..label.facts import common_of, facts_of
from ..label.render import label_svg
from .catalog import notices_of
from .state import AnyState, State
from .view import rows_at

_TOP = 5
_LONGEST_NAME = 60
_WARNINGS = 3
_WAITING = "No results yet."


@dataclass(frozen=True)
class Removed:
    """All that a report says of what its author's filters took out."""

    methods: int = 0
    """How many have lost a row."""
    rows: list[int] = field(default_factory=list)
    """For each comparison that is left."""
    filters: Filters = field(default_factory=dict)
    """Those that name nothing that is gone."""
    words: list[str] = field(default_factory=list)
    """The same filters, as readers are told them."""


def _lead(state: State) -> Bools:
    """The first comparison on screen that the filters leave, or else the table's first."""
    for environment in state.view.current_environments:
        place = state.view | {"current_environments": environment}
        if (rows := rows_at(state.whole, place)[state.outcome.kept]).any():
            return rows
    return np.asarray(state.evaluations.comparison == 0)


def _table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [("th", head), *(("td", row) for row in rows)]
    lines = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
        for tag, row in cells
    )
    return f"<table><caption>{escape(caption)}</caption>{lines}</table>"


class Summary:
    """The answer, the top of the leaderboard and a label, for the comparison on screen."""

    def __init__(self, state: State, removed: Removed | None = None) -> None:
        outcome, rows = state.outcome, _lead(state)
        [self.answer] = answers(outcome, rows, state.view.tolerance, state.view.workload)
        self._view, self._block = state.view, replace(self.answer.block, outcome=outcome)
        top = np.flatnonzero(rows & (outcome.rank > 0))
        others = ~np.isin(top, [card.row for card in self.answer.cards[:1]])
        top, rated = top[np.lexsort((others, outcome.rank[top]))][:_TOP], outcome.score()
        ratings = (letter(grade) or "–" for grade in rated.grades[top])
        names = short_names(state.evaluations.keys["method"].at(top).tolist(), _LONGEST_NAME)
        ranks, scores = map(str, outcome.rank[top]), map(decimals, rated.values[top])
        self._rows = list(zip(ranks, ratings, names, scores, strict=True))
        where = place(state.evaluations, int(rows.argmax()))
        self.compared = counted(int(rows.sum()), "method") + (where and f" on {where}")
        self._removed = removed
        heading = f"Best {len(top)} of {{}}" if len(top) else "None of {} has a rank"
        self._heading = "; ".join([heading.format(self.compared), *scale_and_filters(outcome)])
        if removed and removed.methods:
            without = f"without {counted(removed.methods, 'method')}"
            self._heading = "; ".join([self._heading, *removed.words, without])

    def text(self) -> str:
        lines = (f"{rank}. {name}: {score}, rating {own}" for rank, own, name, score in self._rows)
        return "\n".join([*self.answer.lines(), self._heading, *lines])

    def html(self, parts: Sequence[str] = ("answer", "ranking", "label")) -> str:
        writers = {
            "answer": lambda: "".join(f"<p>{escape(line)}</p>" for line in self.answer.lines()),
            "ranking": lambda: _table(
                self._heading, ("Rank", "Rating", "Method", "Score"), self._rows
            ),
            "weights": self._weights,
            "label": self._label,
        }
        return f'<div class="{NO_MATHJAX}">{"".join(writers[part]() for part in parts)}</div>'

    def _weights(self) -> str:
        shares = zip(self._block.columns, self._block.shares, strict=True)
        rows = [(column.label, f"{100 * share:.0f} %") for column, share in shares if share]
        return _table("Weights", ("Property", "Share of the score"), rows)

    def _label(self) -> str:
        if not self.answer.places:
            return ""
        row = self.answer.places[0]
        reported = [column.name for column in self._block.columns]
        badges = [name for name in self._view.badges or () if name in reported] or None
        common = common_of(self._block)
        if removed := self._removed:
            comparison = self._block.outcome.evaluations.comparison[self._block.rows[0]]
            common = replace(common, filters=removed.words, removed=removed.rows[comparison])
        svg = label_svg(facts_of(common, row, issuer=self._view.issuer, badges=badges))
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        return (
            f'<img src="{source}" width="260" alt="The label of {escape(self.answer.name(row))}">'
        )


def stand_ins(state: AnyState, parts: Sequence[str], marker: str) -> tuple[str, str, str]:
    """The text and the HTML of the first output, and the second output.

    `parts` are those of `Summary.html`, and `marker` is the class that a live view hides.
    """
    if not isinstance(state, State):
        note = f'<p class="{marker}">Run this cell to explore the results. {_WAITING}</p>'
        return _WAITING, f"<p>{_WAITING}</p>", note
    summary = Summary(state)
    notices = notices_of(state, state.evaluations, private=True) if "answer" in parts else ()
    warned = [notice.message for notice in notices if notice.warns]
    warnings = "".join(f"<p>⚠ {escape(message)}</p>" for message in warned[:_WARNINGS])
    # Hidden unless styles run and the first output's HTML is absent, so that nothing is said twice.
    again = summary.html([part for part in parts if part != "label"] or parts) + warnings
    style = f".{marker}-again{{display:block!important}}"
    overrule = f"<style>div.{marker}-again{{display:none!important}}</style>"
    leaders = f"At its last run: {summary.answer.sentence}" if len(parts) > 1 else ""
    line = escape(f"Run this cell to explore the results. {leaders}".strip())
    return (
        "\n".join([summary.text(), *(f"Warning: {message}" for message in warned)]),
        f'<div class="{NO_MATHJAX}">{overrule}{summary.html(parts)}{warnings}</div>',
        f'<div class="{marker} {NO_MATHJAX}"><style>{style}</style><p>{line}</p>'
        f'<div class="{marker}-again" hidden>{again}</div></div>',
    )
