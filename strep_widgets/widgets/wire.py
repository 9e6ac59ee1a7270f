"""The undisplayed widget that carries one model to the browser and back.

Its traits go one way, to the page. The page sends numbered changes, and keeps each laid over
these traits until `received` has its number, so a busy kernel never makes a slider jump back.

A notebook may store the traits. Whatever tells of a column that is not scored therefore goes by
message, errors included, and only to a page that has said hello.
"""

import threading
import weakref
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import anywidget
import traitlets

from ..core.errors import StrepError
from ..reading import can_be_read_again
from ..reading.credentials import without_credentials
from . import page_edits
from .catalog import reading_of
from .hosts import SelfClosing, assets, in_marimo
from .opening import AnyState
from .packing import pack_attributes, pack_unasked
from .python_line import DataSource, python_line
from .report_page import page_of
from .settings import attribute_names
from .snapshot import PageCopy
from .state import State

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
        self._copy = PageCopy()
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
            self.blocks = self.attributes = b""
            self.catalog = {}
        self._copy = PageCopy()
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
        state, before = self._owner._state, self._copy.state
        own = {"refreshable": can_be_read_again(state.data), "received": self._confirmed}
        if not isinstance(state, State):
            return own
        if before is None or state.results is not before.results:
            self._failure = ""
        return own | self._copy.changes(state)

    def _tell(self, kind: str, content: Mapping[str, Any], packed: bytes | None = None) -> None:
        if self.comm is not None:
            message = {"kind": kind, "edition": self._copy.edition, **content}
            self.send(message, [] if packed is None else [packed])

    def _tell_reading(self, with_columns: bool) -> None:
        if self._greeted and (state := self._copy.state):
            packed = pack_unasked(state.whole, self._copy.rows) if with_columns else None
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
            status |= {"python": python, "waitingSettings": [*page_edits.waiting_of(state)]}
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
        if "edit" in message:
            return page_edits.with_column(state, message["edit"])
        if "drop" in message:
            return page_edits.without_waiting(state, message["drop"])
        stale = message["revision"] != self._copy.revision
        meant_for = self._copy.layout_at(message["revision"]) if stale else None
        try:
            return page_edits.patched(state, message["patch"], meant_for)
        except StrepError as refusal:
            self._objection = str(refusal)
            return page_edits.one_by_one(state, message["patch"])

    def _answer(self, message: Mapping[str, Any]) -> None:
        state = self._copy.state
        if message["ask"] == "hello":
            self._greeted = True
            self._tell_reading(with_columns=True)
            self._tell_status()
        elif message["ask"] == "attributes" and state:
            names = [name for name in attribute_names(state.whole) if str(name) in message["names"]]
            self._tell("attributes", {}, pack_attributes(state.whole, self._copy.rows, names))
        elif message["ask"] in ("report", "overview") and state:
            try:
                reply = {"text": page_of(state, overview=message["ask"] == "overview")}
            except StrepError as refusal:
                reply = {"error": str(refusal)}
            self._tell("reply", reply | {"ticket": message["ticket"]})
