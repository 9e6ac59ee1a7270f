"""The whole explorer as one HTML file, which needs no kernel and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..core.errors import StrepError
from ..core.scores import outcome_of
from ..files import PathLike, write_atomically
from ..style import built
from ..widgets import StrepModel
from ..widgets.assets import program
from ..widgets.snapshot import report_snapshot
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
        state = model._scored()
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
    return {"program": base64.b64encode(program()).decode()} | report_snapshot(state)
