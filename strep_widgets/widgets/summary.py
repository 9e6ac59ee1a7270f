"""What stands in for a widget where nothing runs: on GitHub, in nbconvert's HTML, or in a notebook
that is opened without its kernel."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from ..core.arrays import Bools
from ..core.blocks import block_of
from ..core.findings import SETTING, place
from ..core.names import short_names
from ..core.picks import PICKS, picks
from ..core.ranking import LETTERS, letter
from ..core.rule_words import scale_and_filters
from ..core.schema import QUALITY
from ..core.trade_offs import trade_off
from ..core.units import decimals
from ..label.facts import facts_of
from ..label.render import label_svg
from .catalog import notices_of
from .opening import AnyState
from .state import State

_TOP = 5
_LONGEST_NAME = 60
_POOR = LETTERS.index("D")
_TITLES = dict(zip(PICKS, ("best quality", "best value", "cheapest near the best"), strict=True))
AS_TEXT = "tex2jax_ignore mathjax_ignore"


def _lead(state: State) -> Bools:
    """The first comparison on screen that the filters leave, or else the table's first."""
    evaluations, view = state.evaluations, state.view
    for environment in view.current_environments:
        rows = np.ones(len(evaluations), dtype=bool)
        for role, name in zip(
            SETTING, (view.current_dataset, view.current_task, environment), strict=True
        ):
            rows &= (evaluations.keys[role].names == name)[evaluations.keys[role].codes]
        if rows.any():
            return rows
    return np.asarray(evaluations.comparison == 0)


def _table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [("th", head), *(("td", row) for row in rows)]
    lines = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
        for tag, row in cells
    )
    return f"<table><caption>{escape(caption)}</caption>{lines}</table>"


class Summary:
    """The shortlist, the top of the leaderboard and a label. Rows are places in one block."""

    def __init__(self, state: State, notes: Sequence[str] = ()) -> None:
        outcome, rows = state.outcome, _lead(state)
        self._view, self._block = state.view, block_of(outcome, rows)
        rank = outcome.rank[self._block.rows]
        order = np.argsort(np.where(rank > 0, rank, np.inf), kind="stable")[:_TOP]
        self._top = [int(row) for row in order if rank[row]]
        found = picks(outcome, state.view.tolerance, rows)
        places = np.searchsorted(self._block.rows, found.rows).tolist()
        self._picks = {PICKS[kind]: row for kind, row in zip(found.kinds, places, strict=True)}
        named = list(dict.fromkeys([*self._top, *places]))
        whole = [state.evaluations.keys["method"].name(self._block.rows[row]) for row in named]
        self._names = dict(zip(named, short_names(whole, _LONGEST_NAME), strict=True))
        where = place(state.evaluations, int(self._block.rows[0]))
        heading = f"Best {len(self._top)} of {len(rank):,} methods{where and f' in {where}'}"
        if not self._top:
            heading = f"None of {len(rank):,} methods has a rank{where and f' in {where}'}"
        self._heading = "; ".join([heading, *scale_and_filters(outcome), *notes])

    def _rows(self) -> list[tuple[str, str, str, str]]:
        outcome, rated = self._block.outcome, self._block.outcome.score()
        return [
            (
                str(outcome.rank[at]),
                letter(rated.grades[at]) or "–",
                name,
                decimals(rated.values[at]),
            )
            for at, name in ((self._block.rows[row], self._names[row]) for row in self._top)
        ]

    def _leads_by_being_cheap(self) -> bool:
        outcome = self._block.outcome
        if not self._top or QUALITY not in outcome.evaluations.groups:
            return False
        poor = outcome.score(QUALITY).grades[self._block.rows[self._top[0]]] >= _POOR
        return bool(poor) and self._picks.get("best_value", self._top[0]) != self._top[0]

    def _answer(self) -> list[str]:
        """A sentence for each picked method, the best value first."""
        best, lines = self._picks.get("best_quality"), []
        for row in dict.fromkeys([self._picks.get("best_value"), *self._picks.values()]):
            if row is not None:
                titles = " and ".join(_TITLES[p] for p, own in self._picks.items() if own == row)
                gives = "" if best in (None, row) else trade_off(self._block, row, best or 0)
                lines.append(f"{titles.capitalize()}: {self._names[row]}{gives and f' ({gives})'}.")
        if self._leads_by_being_cheap():
            lines.append(f"{self._names[self._top[0]]} has the top score, but only by being cheap.")
        return lines

    def text(self) -> str:
        lines = (
            f"{rank}. {name}: {score}, rating {rating}"
            for rank, rating, name, score in self._rows()
        )
        return "\n".join([*self._answer(), self._heading, *lines])

    def leaders(self) -> str:
        """What a reader should know in one breath."""
        first = ", ".join(
            f"{name} ({score}, {grade})" for _, grade, name, score in self._rows()[:3]
        )
        value = self._picks.get("best_value")
        pick = "" if value is None else f"the best value was {self._names[value]}, and "
        return first and f"At its last run {pick}the leaders were {first}."

    def html(self, parts: Sequence[str] = ("answer", "ranking", "label")) -> str:
        writers = {
            "answer": lambda: "".join(f"<p>{escape(line)}</p>" for line in self._answer()),
            "ranking": lambda: _table(
                self._heading, ("Rank", "Rating", "Method", "Score"), self._rows()
            ),
            "weights": self._weights,
            "label": self._label,
        }
        return f'<div class="{AS_TEXT}">{"".join(writers[part]() for part in parts)}</div>'

    def _weights(self) -> str:
        shares = zip(self._block.columns, self._block.shares, strict=True)
        rows = [(column.label, f"{100 * share:.0f} %") for column, share in shares if share]
        return _table("Weights", ("Property", "Share of the score"), rows)

    def _label(self) -> str:
        if not self._top:
            return ""
        row = self._picks["best_value"] if self._leads_by_being_cheap() else self._top[0]
        reported = [column.name for column in self._block.columns]
        badges = [name for name in self._view.badges or () if name in reported] or None
        svg = label_svg(facts_of(self._block, row, issuer=self._view.issuer, badges=badges))
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        return f'<img src="{source}" width="260" alt="The label of {escape(self._names[row])}">'


_WARNINGS = 3
_WAITING = "No results yet."


@dataclass(frozen=True)
class StandIns:
    text: str
    html: str
    note: str
    """The second output."""


def stand_ins(state: AnyState, parts: Sequence[str], marker: str) -> StandIns:
    """`parts` are those of `Summary.html`, and `marker` is the class that a live view hides."""
    if not isinstance(state, State):
        note = f'<p class="{marker}">Run this cell to explore the results. {_WAITING}</p>'
        return StandIns(_WAITING, f"<p>{_WAITING}</p>", note)
    summary = Summary(state)
    warned = [n.message for n in notices_of(state, private=True) if n.warns and "answer" in parts]
    warnings = "".join(f"<p>⚠ {escape(message)}</p>" for message in warned[:_WARNINGS])
    # Hidden unless styles run and the first output's HTML is absent, so that nothing is said twice.
    again = summary.html([part for part in parts if part != "label"] or parts) + warnings
    style = f".{marker}-again{{display:block!important}}"
    overrule = f"<style>div.{marker}-again{{display:none!important}}</style>"
    leaders = summary.leaders() if len(parts) > 1 else ""
    line = escape(f"Run this cell to explore the results. {leaders}".strip())
    return StandIns(
        "\n".join([summary.text(), *(f"Warning: {message}" for message in warned)]),
        f'<div class="{AS_TEXT}">{overrule}{summary.html(parts)}{warnings}</div>',
        f'<div class="{marker} {AS_TEXT}"><style>{style}</style><p>{line}</p>'
        f'<div class="{marker}-again" hidden>{again}</div></div>',
    )
