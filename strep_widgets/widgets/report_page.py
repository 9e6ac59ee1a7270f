"""The whole explorer as one HTML page, which needs no kernel and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template

from ..core.errors import counted
from ..style import built
from .hosts import program
from .publishing import published
from .settings import SETTINGS
from .snapshot import report_snapshot
from .state import State
from .summary import Summary

_PAGE = Path(__file__).with_name("report.html")


def page_of(state: State, title: str | None = None, overview: bool = False) -> str:
    """With `overview`, it opens with all datasets and not with the one on screen."""
    filters, (state, removed) = state.rules.filters, published(state)
    snapshot = report_snapshot(state)
    catalog = snapshot["catalog"]
    catalog |= {"overview": overview, "removed": removed.methods, "filtered": removed.words}
    catalog["comparisons"]["removed"] = removed.rows
    catalog["notices"] = [notice | {"fix": ""} for notice in catalog["notices"]]
    if filters:  # for the settings that a reader saves, and opens on the whole table
        told = SETTINGS["filters"].to_json(removed.filters)
        catalog["settings"]["report"] = {"filters": told, "withheld": len(filters) - len(told)}
    stored = {"program": base64.b64encode(program()).decode()} | snapshot
    summary = Summary(state, removed)
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(_title(state, summary, overview) if title is None else title),
        heading="" if title is not None else " data-default-title",
        # With no "<" in it, no name can end the script element.
        data=json.dumps(stored, separators=(",", ":")).replace("<", "\\u003c"),
        summary=summary.html(),
        boot=built("boot.js"),
        licences=escape(built("licences.txt"), quote=False),
    )


def _title(state: State, summary: Summary, overview: bool) -> str:
    methods, datasets = (len(state.evaluations.keys[role].used()) for role in ("method", "dataset"))
    if overview and datasets > 1:
        return f"{counted(methods, 'method')} on {datasets:,} datasets"
    return summary.compared if " on " in summary.compared else f"{summary.compared} compared"
