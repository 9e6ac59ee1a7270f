"""The whole explorer as one HTML page, which needs no kernel and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template

from ..style import built
from .assets import program
from .snapshot import report_snapshot
from .state import State
from .summary import Summary

TITLE = "Model comparison"
_PAGE = Path(__file__).with_name("report.html")


def page_of(state: State, title: str | None = None, overview: bool = False) -> str:
    snapshot = report_snapshot(state)
    snapshot["catalog"]["overview"] = overview
    stored = {"program": base64.b64encode(program()).decode()} | snapshot
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(TITLE if title is None else title),
        # With no "<" in it, no name can end the script element.
        data=json.dumps(stored, separators=(",", ":")).replace("<", "\\u003c"),
        summary=Summary(state).html(),
        boot=built("boot.js"),
        licences=escape(built("licences.txt"), quote=False),
    )
