"""What the user did on the page, applied to a model's state.

The page names everything, and numbers nothing. So an edit that waited for a busy kernel still
applies after other data has come.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..core.errors import StrepError, unknown
from ..core.rules import score_keys
from ..core.schema import ROLES
from . import reading_options
from .new_table import reread, rows_named
from .settings import SETTINGS
from .state import State, changed, selecting_ranges, set_anew, with_settings
from .table_change import Carried, Layout

_WAITING = {"filters": "Filter", "limits": "Limit"}


def _columns(state: State) -> dict[str, Hashable]:
    schema = state.whole.table.schema
    named = (*(c for role in ROLES for c in getattr(schema, role)), *schema.ignored)
    return {str(name): name for name in (*named, *score_keys(state.whole), *schema.properties)}


def patched(state: State, patch: Mapping[str, Any], meant_for: Layout | None) -> State:
    """`meant_for` is the table that the page had, if that is no longer the model's."""
    columns = _columns(state)
    if meant_for:
        columns |= {str(name): name for name in (meant_for.method, *meant_for.properties)}
    values = {
        name: setting.from_json(patch[name], columns)
        for name, setting in SETTINGS.items()
        if name in patch and setting.typescript
    }
    state = set_anew(state, {**patch, **values}, by_entry=True)
    state = with_settings(state, values, meant_for) if meant_for else changed(state, values, True)
    if "selection" not in patch:
        return state
    renamed = state.renamed if meant_for else {}
    state = changed(state, {"selection": _labels(state, patch["selection"], renamed)})
    return selecting_ranges(state) if meant_for else state


def waiting_of(state: State) -> dict[str, Carried]:
    """Each setting that waits, by what the page calls it."""

    def title(one: Carried) -> str:
        if one.key is not None:
            return f"{_WAITING.get(one.name, one.name.capitalize())} on {one.key}"
        return f"Colour by {one.value}" if one.name == "color" else one.name.capitalize()

    return {title(one): one for one in state.announced}


def without_waiting(state: State, title: str) -> State:
    dropped = waiting_of(state).get(title)
    return replace(state, waiting=tuple(one for one in state.waiting if one is not dropped))


def one_by_one(state: State, patch: Mapping[str, Any]) -> State:
    """As much of a refused patch as is sound, so that one bad entry loses no other."""
    for name, value in patch.items():
        try:
            state = patched(state, {name: value}, None)
        except StrepError:
            continue
    return state


def _labels(
    state: State, stretches: Sequence[Mapping[str, Any]], renamed: Mapping[str, str]
) -> Any:
    """Each stretch has a dataset, a task, an environment and the methods selected there."""
    names = {r: [one[r] for one in stretches for _ in one["methods"]] for r in ROLES[1:]}
    names["method"] = [name for one in stretches for name in one["methods"]]
    return state.evaluations.labels[rows_named(state.evaluations, names, renamed)]


def with_column(state: State, edit: Mapping[str, Any]) -> State:
    columns = _columns(state)
    if edit["column"] not in columns:
        raise unknown("column", edit["column"], columns)
    schema, column = state.whole.table.schema, columns[edit["column"]]
    return reread(state, reading_options.edited(state.reading, schema, column, edit))
