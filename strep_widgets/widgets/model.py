"""`StrepModel`: the one reactive object behind every component."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets

from ..core import findings
from ..core.errors import unknown
from ..core.notices import Notice, gather, warn
from ..core.rules import CHECKS
from ..files import PathLike
from ..scoring import refuse_unknown
from . import settings as stored
from .hosts import in_marimo
from .state import State, changed, opened
from .view import VIEW
from .wire import Wire


class _Setting(traitlets.Any):
    """A trait whose assignment goes through the model, so that all that follows from it is
    checked first and in place before any observer runs."""

    def set(self, obj: Any, value: Any) -> None:
        obj._update(lambda state: changed(state, {str(self.name): value}), warns=True)


class StrepModel(traitlets.HasTraits):
    """A table of results with its weights, view and selection, shared by any number of widgets.

    It takes every option of `score`, a starting value for any trait, and `settings`, the path of
    a file from `save_settings`. Assigning a trait updates the page, and the page updates the
    traits. A bad value raises `StrepError` and changes nothing.
    """

    data = _Setting(help="The table. A new one is scored under the settings that still apply.")
    weights = _Setting(help="By group or property.")
    aggregate = _Setting()
    boundaries = _Setting()
    missing = _Setting()
    limits = _Setting()
    baseline = _Setting()
    current_dataset = _Setting()
    current_task = _Setting()
    current_environments = _Setting(help="A tuple. The verdict and the sliders follow the first.")
    x = _Setting(help="A property, 'score', or a group's score such as 'quality_score'.")
    y = _Setting()
    show = _Setting(help="'measurements' or 'indices'.")
    selection = _Setting(help="A tuple of row labels of scores.table.")
    issuer = _Setting(help="Who issues the labels.")
    badges = _Setting(help="The properties on the labels; None for the weightiest.")
    scores = traitlets.Any(read_only=True, help="The Scores under the current settings.")
    selected = traitlets.Any(read_only=True, help="Your own rows for the selection.")

    def __init__(self, data: Any, *, settings: PathLike | None = None, **options: Any) -> None:
        refuse_unknown(options, also=("settings", *VIEW))
        super().__init__()
        self._lock = threading.RLock()  # a kernel may handle the page's messages on another thread
        self._state = (
            opened(data, options) if settings is None else stored.restore(data, settings, options)
        )
        self._trait_values.update(_values(self._state, None))
        # marimo closes a widget with the cell that made it, so there the model's own cell must.
        self._wire: Wire | None = Wire(self) if in_marimo() else None
        _warn(self._state, None)

    def save_settings(self, path: PathLike) -> Path:
        """Write the schema, weights, boundaries, limits and view as JSON, for `settings=`."""
        return stored.save(self._state, path)

    def _update(self, change: Callable[[State], State], warns: bool = False) -> None:
        with self._lock:
            before = self._state
            after = change(before)
            if warns:
                _warn(after, before)
            values = _values(after, before)
            old = {name: self._trait_values[name] for name in values}
            self._state = after
            self._trait_values.update(values)
            if self._wire is not None:
                self._wire.publish()
        for name, value in values.items():
            self._notify_trait(name, old[name], value)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            raise unknown("trait", name, ("data", *CHECKS, *VIEW))
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"StrepModel({self.scores._heading()}, weights={self.weights!r})"


def _values(state: State, before: State | None) -> dict[str, Any]:
    """The traits that differ from `before`."""
    values = vars(state.rules) | vars(state.view)
    if before is not None:
        old = vars(before.rules) | vars(before.view)
        values = {name: value for name, value in values.items() if value != old[name]}
    reread = before is None or state.evaluations is not before.evaluations
    if before is None or state.results is not before.results or state.data is not before.data:
        values["data"] = state.data
    if before is None or state.outcome is not before.outcome:
        values["scores"] = state.scores
    if reread or "selection" in values:
        values["selected"] = state.selected()
    return values


def _warn(state: State, before: State | None) -> None:
    notices: list[Notice] = []
    if before is None or state.evaluations is not before.evaluations:
        notices += findings.about_table(state.evaluations)
    if before is None or state.outcome is not before.outcome:
        notices += findings.about_rules(state.outcome)
    warn(gather(notices))
