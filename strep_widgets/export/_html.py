"""The whole explorer as one HTML file, which needs no kernel and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from ..core.errors import StrepError
from ..core.scores import outcome_of
from ..files import PathLike, write_atomically
from ..style import built
from ..widgets import StrepModel, messages
from ..widgets.assets import program
from ..widgets.catalog import catalog
from ..widgets.packing import pack
from ..widgets.state import State, of_outcome
from ..widgets.summary import Summary
from ._source import scores_of

_PAGE = Path(__file__).with_name("report.html")


def to_html(scores: object, path: PathLike, *, title: str = "Model comparison") -> Path:
    """Write the explorer, with its current weights, view and selection, as one HTML file.

    `scores` is a `StrepExplorer`, a `StrepModel` or `Scores`. The file holds the names, the scored
    measurements and the links of every dataset, and nothing of the columns that are ignored.
    """
    if not isinstance(title, str):
        raise StrepError(f"title is text, not {title!r}. Write title='Our results', say.")
    model = getattr(scores, "model", scores)
    if isinstance(model, StrepModel):
        state = model._state
    else:
        state = of_outcome(outcome_of(scores_of(scores)))
    page = Template(_PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(title),
        # With no "<" in it, no name can end the script element.
        data=json.dumps(_stored(state), separators=(",", ":")).replace("<", "\\u003c"),
        summary=Summary(state).html(),
        boot=built("boot.js"),
        licences=escape(built("licences.txt"), quote=False),
    )
    return write_atomically(path, page)


def _stored(state: State) -> dict[str, Any]:
    rows = np.ones(len(state.evaluations), dtype=bool)
    if not messages.fits(state.evaluations, rows):
        raise StrepError(
            f"These {len(rows):,} evaluations are too many for one file, which takes "
            f"{messages.DRAWN_ROWS:,} rows and {messages.DRAWN_CELLS:,} measurements. "
            "Filter the table, or write a file per dataset."
        )
    binary = {
        "program": program(),
        "blocks": pack(state.outcome, rows, details=False),
        "selection": messages.selection_of(state),
    }
    return {name: base64.b64encode(data).decode() for name, data in binary.items()} | {
        "catalog": catalog(state, private=True) | {"revision": 0, "whole": True, "live": False},
        "settings": messages.settings_of(state, messages.shown_comparisons(state)),
        "boundaries": messages.boundaries_of(state),
        "refusal": "",
        "received": {},
    }
