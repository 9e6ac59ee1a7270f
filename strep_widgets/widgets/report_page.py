"""The whole explorer as one HTML page, which needs no kernel and no network.

It holds nothing of the rows that a filter removed, not even their names.
"""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from ..core.arrays import Bools, first_rows, marked
from ..core.errors import StrepError, counted, listing
from ..core.evaluations import Evaluations
from ..core.filters import Filters, is_by_name
from ..core.frozen import FrozenDict
from ..core.keys import UNKNOWN, column_key, text_of
from ..core.notices import Notice
from ..core.outcome import Outcome
from ..core.rule_words import stated_filter
from ..style import built
from .catalog import catalog, cuts_of, settings_of
from .hosts import program
from .packing import in_use, pack, pack_attributes, too_many
from .settings import SETTINGS
from .state import State
from .summary import Removed, Summary
from .view import settle, unfiltered

FORMAT, VERSION = "strep-widgets report", 3
"""Of its data. Version 1 did not state its version, and 3 holds no filtered row."""
_PAGE = Path(__file__).with_name("report.html")
_COMPARED = 30
"""Messages cut long names short, so a name is known by so many of its first characters."""
_WORD = 4
"""A shorter name is looked for only in quotes."""


def page_of(state: State, title: str | None = None, overview: bool = False) -> str:
    """With `overview`, it opens with all datasets and not with the one on screen."""
    filters, (state, removed) = state.rules.filters, _published(state)
    snapshot = report_snapshot(state)
    about = snapshot["catalog"]
    about |= {"overview": overview, "removed": removed.methods, "filtered": removed.words}
    about["comparisons"]["removed"] = removed.rows
    about["notices"] = [notice | {"fix": ""} for notice in about["notices"]]
    if filters:  # for the settings that a reader saves, and opens on the whole table
        told = SETTINGS["filters"].to_json(removed.filters)
        about["settings"]["report"] = {"filters": told, "withheld": len(filters) - len(told)}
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


def report_snapshot(state: State) -> dict[str, Any]:
    """All that a report's page needs, as JSON. Reset there restores these settings."""
    whole, rows = state.whole, np.ones(len(state.whole), dtype=bool)
    if why := too_many(whole, rows, "for one file", "Filter it, or write a file per dataset."):
        raise StrepError(why)
    unsaved = {n: own.checked(whole, None) for n, own in SETTINGS.items() if not own.saved}
    values = state.settings | unsaved | {f"past_{axis}": [state.view[axis]] for axis in "xy"}
    binary = {
        "blocks": pack(unfiltered(state.outcome), rows),
        "attributes": pack_attributes(whole, np.flatnonzero(rows), in_use(state)),
        "selection": state.selected_rows.astype("<i4").tobytes(),
    }
    published = catalog(replace(state, opening=state.rules.weights))
    return {
        "format": FORMAT,
        "version": VERSION,
        **{name: base64.b64encode(data).decode() for name, data in binary.items()},
        "catalog": published | {"revision": 0, "whole": True, "live": False},
        "settings": settings_of(state, values),
        "cuts": cuts_of(state),
    }


def _published(state: State) -> tuple[State, Removed]:
    """The same scores and view, of a table that has only the kept rows and no filters."""
    if idle := [one.key for one in state.waiting if one.name == "filters"]:
        raise StrepError(
            f"The filter on {listing(idle)} waits for a table that it fits, so a report would hold "
            "the rows that it is meant to remove. Refresh the table, or drop that filter."
        )
    state, whole = replace(state, losses=(), waiting=()), state.whole
    if not state.rules.filters:
        return state, Removed(rows=[0] * len(whole.sizes))
    kept = marked([state.outcome.kept], len(whole))
    left = whole.among(kept)
    runs = _runs_of(left, whole)
    gone = _texts(whole, ~runs, ~kept) - _texts(whole, runs, kept) - {UNKNOWN}
    schema = whole.table.schema
    reasons = {c: "" if _names_any(why, gone) else why for c, why in schema.reasons.items()}
    left = replace(
        left,
        table=replace(whole.table, schema=replace(schema, reasons=reasons)),
        row_notices=tuple(_notices(whole, runs, gone)),
    )
    methods, baseline = set(left.keys["method"].used()), state.rules.baseline
    rules = replace(
        state.rules, filters=FrozenDict(), baseline=baseline if baseline in methods else None
    )
    outcome = Outcome(left, rules)
    highlight = tuple(name for name in state.view.highlight if name in methods)
    view = settle(outcome, {}, {**state.view, "highlight": highlight})
    before = whole.sizes[whole.comparison[kept][first_rows(left.comparison)]]
    told = _harmless(state, gone)
    removed = Removed(
        len(np.unique(whole.keys["method"].codes[~kept])),
        (before - left.sizes).tolist(),
        told,
        [stated_filter(whole, *one).text(schema.properties) for one in told.items()],
    )
    return replace(state, outcome=outcome, view=view), removed


def _runs_of(left: Evaluations, whole: Evaluations) -> Bools:
    """The runs behind the kept rows, and those of the same methods that failed."""
    method = whole.table.keys["method"].codes
    scored = left.of_run >= 0
    return np.asarray(scored | ((whole.of_run < 0) & np.isin(method, method[scored])))


def _texts(whole: Evaluations, runs: Bools, rows: Bools) -> set[str]:
    """The names and the attributes' levels of some runs and some evaluations."""
    table = whole.table
    keys = [*table.keys.values(), *(column_key(table.frame[c]) for c in table.schema.method)]
    keys += [column_key(own) for _, own in table.attributes.items() if own.dtype.kind not in "iufb"]
    texts = {text for key in keys for text in key.take(np.flatnonzero(runs)).used()}
    return texts | set(whole.keys["method"].take(np.flatnonzero(rows)).used())


def _names_any(text: str, names: set[str]) -> bool:
    def is_word(start: str) -> bool:
        end = r"(?!\w)" if len(start) < _COMPARED else ""
        return len(start) >= _WORD and bool(re.search(rf"(?<!\w){re.escape(start)}{end}", text))

    return any(
        repr(name)[:_COMPARED] in text or (name[:_COMPARED] in text and is_word(name[:_COMPARED]))
        for name in names
    )


def _notices(whole: Evaluations, runs: Bools, gone: set[str]) -> Iterator[Notice]:
    index = whole.table.frame.index
    labels = set(index[runs] if index.is_unique else np.flatnonzero(runs))
    for notice in whole.row_notices:
        rows = tuple(row for row in notice.rows if row in labels)
        if notice.rows and not rows:
            continue
        if not _names_any(notice.finding, gone):
            yield replace(notice, rows=rows, fix="")
        elif notice.warns:
            about = f" about {listing(notice.columns)}" if notice.columns else ""
            finding = f"A warning{about} is not shown, since it names what the author filtered out."
            yield replace(notice, finding=finding, rows=rows, fix="")


def _harmless(state: State, gone: set[str]) -> Filters:
    return {
        key: rule
        for key, rule in state.rules.filters.items()
        if not (isinstance(rule, Mapping) or is_by_name(state.whole, key))
        and (isinstance(rule, tuple) or gone.isdisjoint(map(text_of, rule)))
    }
