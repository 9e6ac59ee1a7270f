"""The undisplayed widget that carries one model to the browser and back.

Its traits go one way, to the page. The page sends numbered changes, and keeps each laid over
these traits until `received` has its number, so a busy kernel never makes a slider jump back.
A change names everything and numbers nothing, so it still applies after other data has come.

A notebook may store the traits. Whatever tells of a column that is not scored therefore goes by
message, errors included, and only to a page that has said hello.
"""

import threading
import weakref
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

import anywidget
import numpy as np
import pandas as pd
import traitlets

from ..core.errors import StrepError, unknown
from ..core.rules import score_keys
from ..core.schema import ROLES
from ..reading import can_be_read_again
from ..reading.credentials import without_credentials
from . import reading_options
from .catalog import catalog, cuts_of, for_page, reading_of, settings_of
from .hosts import SelfClosing, assets, in_marimo
from .new_table import reread, rows_named
from .packing import goes_whole, in_use, pack, pack_attributes, pack_unasked, too_many
from .python_line import DataSource, python_line
from .report_page import page_of
from .settings import SETTINGS, attribute_names
from .state import AnyState, State, changed, selecting_ranges, set_anew, with_settings
from .table_change import Carried, Layout, layout_of
from .view import PLACE, rows_at, unfiltered

_SINGULAR = {"filters": "Filter", "limits": "Limit"}
_PAGES = 8
"""So many pages, such as tabs on one notebook, have their changes confirmed at a time."""


class Model(Protocol):
    _state: AnyState
    _source: DataSource
    _lock: threading.RLock
    _following: threading.Event | None

    def _from_page(self, change: Callable[[AnyState], AnyState]) -> None: ...

    def _read_again(self, warns: bool) -> None: ...


def _sent(trait: Any) -> Any:
    return trait.tag(sync=True)


class Wire(SelfClosing):
    assets = _sent(anywidget.WidgetTrait())
    catalog = _sent(traitlets.Dict())
    """Empty while the model waits for its first result."""
    blocks = _sent(traitlets.Bytes())
    attributes = _sent(traitlets.Bytes())
    edition = _sent(traitlets.Int())
    """Counts the `blocks`, so that a message can say whose rows it speaks of."""
    refusal = _sent(traitlets.Unicode())
    """Why the comparisons that are asked for are not in `blocks`."""
    settings = _sent(traitlets.Dict())
    cuts = _sent(traitlets.Dict())
    selection = _sent(traitlets.Bytes())
    received = _sent(traitlets.Dict())
    refreshable = _sent(traitlets.Bool())

    def __init__(self, model: Model) -> None:
        self._owner = model
        self._views: weakref.WeakKeyDictionary[SelfClosing, bool] = weakref.WeakKeyDictionary()
        self._shown: State | None = None
        """What the traits hold, so that only the parts that change are sent again."""
        self._rows, self._used = np.empty(0, dtype=np.intp), list[Hashable]()
        self._revision = self._edition = 0
        """These count the tables, and the sets of rows that were sent of them."""
        self._layouts: dict[int, Layout] = {}
        """The tables that pages may have made changes for, by their first revision."""
        self._greeted, self._failure, self._objection = False, "", ""
        self._confirmed: dict[str, int] = {}
        super().__init__(assets=assets(), **self._changes())
        self.on_msg(Wire._receive)

    def attach(self, view: SelfClosing, shows_notices: bool) -> None:
        self._views[view] = shows_notices

    @property
    def shows_notices(self) -> bool:
        """Whether a view lists them, so that they need not be raised as warnings too."""
        return any(self._views.values())

    def detach(self, view: SelfClosing) -> None:
        """With its last view gone, the page's copy of the table can go too."""
        self._views.pop(view, None)
        if not any(self._views) and not in_marimo():
            self.close()

    def close(self) -> None:
        if self.comm is not None:
            # JupyterLab keeps a closed widget's last two states until the page is reloaded.
            self.catalog, self.blocks, self.attributes, self.settings = {}, b"", b"", {}
        self._shown = None
        self.__dict__.pop("_owner", None)  # so that the model is freed with its last variable
        super().close()

    def publish(self) -> None:
        if self.comm is None:
            return
        changes = self._changes()
        if "catalog" in changes or "blocks" in changes:
            self._tell_reading(with_columns="blocks" in changes)
        self._tell_status()
        with self.hold_sync():
            for name, value in changes.items():
                setattr(self, name, value)

    def source_failed(self, error: Exception) -> None:
        self._failure = str(error)
        self._tell_status()

    def _changes(self) -> dict[str, Any]:
        state, before = self._owner._state, self._shown
        changes = {"refreshable": can_be_read_again(state.data), "received": self._confirmed}
        if not isinstance(state, State):
            return changes
        self._shown = state
        if before is None or state.results is not before.results:
            self._failure = ""
        if before is None or state.whole is not before.whole:
            changes |= self._new_catalog(state) | self._new_blocks(state)
        else:
            if state.about_settings != before.about_settings:
                changes["catalog"] = self.catalog | {"notices": for_page(state, private=True)}
            moved = any(state.view[name] != before.view[name] for name in PLACE)
            if moved and not self.catalog["whole"]:
                changes |= self._new_blocks(state)
        if (used := in_use(state)) != self._used or "blocks" in changes:
            self._used, changes["attributes"] = used, pack_attributes(state.whole, self._rows, used)
        return changes | {
            "settings": settings_of(state, state.settings),
            "selection": state.selected_rows.astype("<i4").tobytes(),
            "cuts": cuts_of(state),
        }

    def _new_catalog(self, state: State) -> dict[str, Any]:
        self._revision += 1
        if (layout := layout_of(state.whole)) != self._layout_at(self._revision):
            self._layouts[self._revision] = layout
        facts = {"revision": self._revision, "whole": goes_whole(state.whole), "live": True}
        return {"catalog": catalog(state) | facts}

    def _layout_at(self, revision: int) -> Layout | None:
        return next((own for at, own in reversed(self._layouts.items()) if at <= revision), None)

    def _new_blocks(self, state: State) -> dict[str, Any]:
        rows = rows_at(state.whole, state.view) | goes_whole(state.whole)
        mend = "Choose fewer environments or pass a smaller table. model.scores covers all of it."
        refusal = too_many(state.whole, rows, "to draw", mend)
        rows &= not refusal
        self._rows, self._edition = np.flatnonzero(rows), self._edition + 1
        blocks = pack(unfiltered(state.outcome), rows)
        return {"blocks": blocks, "refusal": refusal, "edition": self._edition}

    def _tell(self, kind: str, content: Mapping[str, Any], packed: bytes | None = None) -> None:
        if self.comm is not None:
            message = {"kind": kind, "edition": self._edition, **content}
            self.send(message, [] if packed is None else [packed])

    def _tell_reading(self, with_columns: bool) -> None:
        if self._greeted and (state := self._shown):
            packed = pack_unasked(state.whole, self._rows) if with_columns else None
            self._tell("reading", {"reading": reading_of(state, private=False)}, packed)

    def _tell_status(self) -> None:
        if not self._greeted:
            return
        state, following = self._owner._state, self._owner._following is not None
        status: dict[str, Any] = {
            "error": without_credentials(self._objection or self._failure),
            "following": following,
        }
        if isinstance(state, State):
            python = python_line(state, self._owner._source, self._owner)
            status |= {"python": python, "waitingSettings": [*_waiting(state)]}
        else:
            status["waiting"] = without_credentials(state.reason)
        self._tell("status", status)

    def _receive(self, message: dict[str, Any], _buffers: object) -> None:
        if self.comm is None:
            return
        if "number" not in message:
            with self._owner._lock:
                self._answer(message)
            return
        self._objection = ""
        try:
            if message.get("refresh"):
                self._owner._read_again(warns=False)
            else:
                self._owner._from_page(lambda state: self._applied(state, message))
        except (StrepError, traitlets.TraitError) as refusal:
            self._objection = "" if message.get("refresh") else str(refusal)
        finally:
            if self.comm is not None and self.received.get(message["page"]) != message["number"]:
                with self._owner._lock:
                    self._confirm(message)
                    self.publish()

    def _confirm(self, message: Mapping[str, Any]) -> None:
        others = [entry for entry in self._confirmed.items() if entry[0] != message["page"]]
        self._confirmed = dict([*others[1 - _PAGES :], (message["page"], message["number"])])

    def _applied(self, state: AnyState, message: Mapping[str, Any]) -> AnyState:
        self._confirm(message)
        if not isinstance(state, State):
            return state
        columns = _columns(state)
        if edit := message.get("edit"):
            if edit["column"] not in columns:
                raise unknown("column", edit["column"], columns)
            schema, column = state.whole.table.schema, columns[edit["column"]]
            return reread(state, reading_options.edited(state.reading, schema, column, edit))
        if "drop" in message:
            dropped = _waiting(state).get(message["drop"])
            return replace(state, waiting=tuple(one for one in state.waiting if one is not dropped))
        stale = message["revision"] != self._revision
        meant_for = self._layout_at(message["revision"]) if stale else None
        try:
            return _patched(state, message["patch"], meant_for)
        except StrepError as refusal:
            self._objection = str(refusal)
        for name, value in message["patch"].items():  # so that one bad entry loses no other
            with suppress(StrepError):
                state = _patched(state, {name: value}, None)
        return state

    def _answer(self, message: Mapping[str, Any]) -> None:
        state = self._shown
        if message["ask"] == "hello":
            self._greeted = True
            self._tell_reading(with_columns=True)
            self._tell_status()
        elif message["ask"] == "attributes" and state:
            names = [name for name in attribute_names(state.whole) if str(name) in message["names"]]
            self._tell("attributes", {}, pack_attributes(state.whole, self._rows, names))
        elif message["ask"] in ("report", "overview") and state:
            try:
                reply = {"text": page_of(state, overview=message["ask"] == "overview")}
            except StrepError as refusal:
                reply = {"error": str(refusal)}
            self._tell("reply", reply | {"ticket": message["ticket"]})


def _columns(state: State) -> dict[str, Hashable]:
    schema = state.whole.table.schema
    named = (*(c for role in ROLES for c in getattr(schema, role)), *schema.ignored)
    return {str(name): name for name in (*named, *score_keys(state.whole), *schema.properties)}


def _patched(state: State, patch: Mapping[str, Any], meant_for: Layout | None) -> State:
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
    selected = [
        (method, one["current_dataset"], one["current_task"], *one["current_environments"])
        for one in patch["selection"]
        for method in one["methods"]
    ]
    names = pd.DataFrame(selected, columns=ROLES)
    rows = rows_named(state.evaluations, names, state.renamed if meant_for else {})
    state = changed(state, {"selection": state.evaluations.labels[rows]})
    return selecting_ranges(state) if meant_for else state


def _waiting(state: State) -> dict[str, Carried]:
    """Each setting that waits, by what the page calls it."""

    def title(one: Carried) -> str:
        if one.key is not None:
            return f"{_SINGULAR.get(one.name, one.name.capitalize())} on {one.key}"
        return f"Colour by {one.value}" if one.name == "color" else one.name.capitalize()

    return {title(one): one for one in state.announced}
