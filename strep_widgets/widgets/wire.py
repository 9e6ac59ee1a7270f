"""The undisplayed widget that carries one model to the browser and back.

Its traits go one way, to the page. The page sends numbered changes, and keeps each laid over
these traits until `received` has its number, so a busy kernel never makes a slider jump back.
"""

import itertools
import weakref
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from ..core.errors import StrepError
from . import messages
from .assets import assets
from .catalog import catalog
from .hosts import Ephemeral, in_marimo
from .packing import pack
from .state import State

if TYPE_CHECKING:
    from .model import StrepModel

_revisions = itertools.count()


def _sent(trait: traitlets.TraitType[Any, Any]) -> Any:
    return trait.tag(sync=True)


class Wire(Ephemeral):
    assets = _sent(anywidget.WidgetTrait())
    catalog = _sent(traitlets.Dict())
    blocks = _sent(traitlets.Bytes())
    refusal = _sent(traitlets.Unicode())
    """Why the comparisons that are asked for are not in `blocks`."""
    settings = _sent(traitlets.Dict())
    boundaries = _sent(traitlets.Dict())
    selection = _sent(traitlets.Bytes())
    received = _sent(traitlets.Dict())

    def __init__(self, model: "StrepModel") -> None:
        self._owner = model
        self._views: weakref.WeakSet[Ephemeral] = weakref.WeakSet()
        self._published: State | None = None
        super().__init__(assets=assets(), **self._changes())
        self.on_msg(Wire._receive)

    @classmethod
    def of(cls, model: "StrepModel") -> "Wire":
        with model._lock:
            if model._wire is None or model._wire.comm is None:
                model._wire = cls(model)
            return model._wire

    def attach(self, view: Ephemeral) -> None:
        self._views.add(view)

    def detach(self, view: Ephemeral) -> None:
        """With its last view gone, the page's copy of the table can go too."""
        self._views.discard(view)
        if not any(self._views) and not in_marimo():
            self.close()

    def close(self) -> None:
        owner = self.__dict__.get("_owner")
        if owner is not None and owner.__dict__.get("_wire") is self:
            owner._wire = None
        if self.comm is not None:
            # JupyterLab keeps a closed widget's last two states until the page is reloaded.
            self.blocks = b""
            self.catalog = {}
        super().close()

    def publish(self) -> None:
        changes = self._changes()
        with self.hold_sync():
            for name, value in changes.items():
                setattr(self, name, value)

    def _changes(self) -> dict[str, Any]:
        state, before = self._owner._state, self._published
        evaluations = state.evaluations
        self._published = state
        changes: dict[str, Any] = {}
        if before is None or evaluations is not before.evaluations:
            before, self._whole = None, messages.goes_whole(evaluations)
            facts = {"revision": next(_revisions), "whole": self._whole, "live": True}
            changes["catalog"] = catalog(state, private=False) | facts
        if before is None or state.view is not before.view:
            shown = messages.shown_comparisons(state)
            if before is None or (not self._whole and shown != self._shown):
                rows = messages.shown_rows(state) | self._whole
                fits = messages.fits(evaluations, rows)
                changes["blocks"] = pack(state.outcome, rows & fits, details=True)
                changes["refusal"] = "" if fits else messages.too_large(rows)
            self._shown: list[int] = shown
            changes["selection"] = messages.selection_of(state)
        if before is None or state.rules.boundaries != before.rules.boundaries:
            changes["boundaries"] = messages.boundaries_of(state)
        return changes | {"settings": messages.settings_of(state, self._shown)}

    def _receive(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        selection, error = bytes(buffers[0])[1:] if buffers else None, ""

        def apply(state: State) -> State:
            nonlocal error
            # Ids from before the table changed may mean other things now.
            if message["revision"] == self.catalog["revision"]:
                try:
                    return messages.applied(state, message["patch"], selection)
                except StrepError as refusal:
                    error = str(refusal)
            return state

        try:
            self._owner._update(apply)
        finally:
            self.received = {"page": message["page"], "number": message["number"], "error": error}
