"""A widget's outputs for the places where it cannot run.

Viewers without widgets show the HTML of the widget's own output. nbconvert and a notebook without
its kernel choose the widget and fail, so a second output speaks there. A live view hides that one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from .page_notices import notices_of
from .state import State
from .summary import AS_TEXT, Summary
from .waiting import Either

_WARNINGS = 3
_WAITING = "No results yet."


@dataclass(frozen=True)
class StandIns:
    text: str
    html: str
    note: str
    """The second output."""


def stand_ins(state: Either, parts: Sequence[str], marker: str) -> StandIns:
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
