"""`StrepModel`: the one reactive object behind every component."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import traitlets

from ..core import findings
from ..core.errors import StrepError, unknown
from ..core.notices import Notice, gather, warn
from ..files import PathLike
from ..scoring import refuse_unknown
from . import settings_file
from .data_source import DataSource, source_of
from .hosts import in_marimo
from .setting import ModelTrait
from .settings import TRAITS, Traits
from .state import State
from .waiting import Either, assigned, begin
from .wire import Wire


class StrepModel(Traits):
    """A table of results with its weights, view and selection, shared by any number of widgets.

    It takes every option of `score`, a starting value for any trait, and `settings`, the path of
    a file from `save_settings`. Assigning a trait updates the page, and the page updates the
    traits. A bad value raises `StrepError` and changes nothing. On a table with no result yet
    it waits, and `scores` is None.
    """

    data = ModelTrait(help="The table. A new one is scored under the settings that still apply.")
    scores = ModelTrait(read_only=True, help="The Scores under the current settings.")
    selected = ModelTrait(read_only=True, help="Your own rows for the selection.")

    def __init__(self, data: Any, *, settings: PathLike | None = None, **options: Any) -> None:
        refuse_unknown(options, also=("settings", *TRAITS))
        super().__init__()
        self._lock = threading.RLock()  # a kernel may handle the page's messages on another thread
        self._held = False
        self._wire: Wire | None = None
        self._source: DataSource = source_of(data)
        file = None if settings is None else settings_file.load(settings)
        self._state = begin(data, file, options)
        self._values = _values(self._state, None)
        self._validate_in_place(
            {n: self._values[n] for n in ("data", *options) if n in self._values}
        )
        if in_marimo():  # it closes a widget with the cell that made it, so the model's cell must
            self._connected()
        _warn(self._state, None, quiet=False)

    def refresh(self) -> None:
        """Read the path, study, runs or function again, and keep the settings.

        Raises:
            StrepError: If the source fails. The old table stays, and the page shows the error.
        """
        self._read_again(warns=True)

    def save_settings(self, path: PathLike) -> Path:
        """Write the schema, the rules and the view as JSON, for `settings=`."""
        return settings_file.save(self._scored(), path)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Make several assignments as one: validators, observers and the page follow at the end."""
        if self._held:
            yield
            return
        state, values, self._held = self._state, self._values, True
        try:
            yield
            self._validate_in_place(_differing(values, self._values))
        except (traitlets.TraitError, StrepError):
            self._state, self._values = state, values
            raise
        finally:
            self._held = False
            self._announce(values)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            raise unknown("trait", name, ("data", *TRAITS))
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        if self.scores is None:
            return "StrepModel(waiting for the first result)"
        return f"StrepModel({self.scores._heading()}, weights={self.weights!r})"

    def _scored(self) -> State:
        """The state, for whatever needs a table."""
        if not isinstance(self._state, State):
            raise StrepError(f"This model has no result yet. {self._state.reason}")
        return self._state

    def _connected(self) -> Wire:
        with self._lock:
            if self._wire is None or self._wire.comm is None:
                self._wire = Wire(self)
            return self._wire

    def _read_again(self, warns: bool) -> None:
        try:
            self._update(lambda state: assigned(state, {"data": state.data}), warns)
        except StrepError as error:
            if self._wire is not None:
                self._wire.source_failed(error)
            raise

    def _assign(self, changes: Mapping[str, Any]) -> None:
        for name in {"scores", "selected"} & set(changes):
            raise traitlets.TraitError(f'The "{name}" trait is read-only.')
        accepted = changes if self._held else self._validated(changes)
        source = source_of(accepted["data"]) if "data" in changes else None
        self._update(lambda state: assigned(state, accepted), warns=True, source=source)

    def _from_page(self, change: Callable[[Either], Either]) -> None:
        def validated(before: Either) -> Either:
            after = change(before)
            proposed = {n: v for n, v in _values(after, before).items() if n in TRAITS}
            return assigned(after, _differing(proposed, self._validated(proposed)))

        self._update(validated, warns=False)

    def _validated(self, proposed: Mapping[str, Any]) -> dict[str, Any]:
        """What the `@validate` methods of a subclass make of some values."""
        accepted = dict(proposed)
        for handler in self.trait_events().values():
            if isinstance(handler, traitlets.ValidateHandler):
                for name in (name for name in proposed if name in handler.trait_names):
                    trait = self.traits()[name]
                    proposal = traitlets.Bunch(trait=trait, value=accepted[name], owner=self)
                    accepted[name] = handler(self, proposal)
        return accepted

    def _validate_in_place(self, values: Mapping[str, Any]) -> None:
        assignable = {name: values[name] for name in values if name in ("data", *TRAITS)}
        if coerced := _differing(assignable, self._validated(assignable)):
            self._update(lambda state: assigned(state, coerced), warns=False)

    def _update(
        self, change: Callable[[Either], Either], warns: bool, source: DataSource | None = None
    ) -> None:
        with self._lock:
            before, values = self._state, self._values
            after = change(before)
            if warns:
                _warn(after, before, quiet=self._wire is not None and self._wire.shows_notices)
            self._state, self._values = after, values | _values(after, before)
            self._source = source or self._source
        if not self._held:
            self._announce(values, _is_new_data(after, before))

    def _announce(self, old: Mapping[str, Any], new_data: bool = False) -> None:
        with self._lock:
            changes = ({"data": self.data} if new_data else {}) | _differing(old, self._values)
            if self._wire is not None:
                self._wire.publish()
        for name, value in changes.items():
            change = traitlets.Bunch(name=name, old=old[name], new=value, owner=self, type="change")
            self.notify_change(change)


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value is not old[name]}


def _is_new_data(state: Either, before: Either) -> bool:
    if isinstance(state, State) and isinstance(before, State):
        return state.results is not before.results or state.data is not before.data
    return type(state) is not type(before) or state.data is not before.data


def _values(state: Either, before: Either | None) -> dict[str, Any]:
    """The traits that differ from `before`."""
    if not isinstance(state, State):
        fixed = {} if before else {"scores": None, "selected": pd.DataFrame()}
        return {name: state.settings.get(name) for name in TRAITS} | {"data": state.data} | fixed
    old = before if isinstance(before, State) else None
    new, earlier = state.settings, old.settings if old else {}
    values = {name: new[name] for name in TRAITS if not old or new[name] != earlier[name]}
    values["data"] = state.data
    if not old or state.outcome is not old.outcome:
        values["scores"] = state.scores
    if not old or state.whole is not old.whole or "selection" in values:
        values["selected"] = state.selected()
    return values


def _warn(state: Either, before: Either | None, quiet: bool) -> None:
    """If `quiet`, only of what an assignment has done to the settings."""
    if isinstance(state, State):
        old = before if isinstance(before, State) else None
        losses = [notice for notice in state.losses if not old or notice not in old.losses]
        warn(gather([*losses, *_news(state, old, quiet)]))


def _news(state: State, old: State | None, quiet: bool) -> Iterator[Notice]:
    if old is None or state.whole is not old.whole:
        if not quiet:
            yield from findings.about_table(state.evaluations)
            yield from findings.about_rules(state.outcome)
    elif state.outcome is not old.outcome:
        if not quiet and state.evaluations is not old.evaluations:
            known = list(findings.about_table(old.evaluations))
            yield from (n for n in findings.about_table(state.evaluations) if n not in known)
        yield from findings.about_rules(state.outcome)
