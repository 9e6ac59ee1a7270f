"""`StrepModel`: the one reactive object behind every component."""

import threading
import time
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import traitlets

from ..core import findings
from ..core.errors import StrepError, unknown
from ..core.notices import gather, warn
from ..core.schema import is_number
from ..core.scores import Scores
from ..files import PathLike
from ..reading import can_be_read_again
from ..scoring import refuse_unknown
from . import private_access, settings_file
from .hosts import in_marimo
from .new_table import assigned, begin, with_source
from .python_line import DataSource, source_of
from .settings import TRAITS, ModelTrait, Traits
from .state import AnyState, State, opened
from .wire import Wire

_REST = 4
"""While following, the pause after a reading is at least so many times as long as it took."""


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
        self._following: threading.Event | None = None  # set to stop
        self._source = source_of(data)
        opener = opened if settings is None else settings_file.load(settings)
        self._state = begin(data, opener, options)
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

    def follow(self, every: float | None = 2.0) -> None:
        """Look for new results every so many seconds, also while a cell runs. `None` stops that.

        It reads what `refresh` reads, on a thread of its own, where observers then run too. A
        source that is slow to read is read less often.
        """
        if every is not None and not (is_number(every) and every > 0):
            raise StrepError(f"every is a number of seconds above 0, or None; not {every!r}.")
        if every is not None and not can_be_read_again(self.data):
            raise StrepError(
                f"A {type(self.data).__name__} is a copy, so no new result can arrive in it. Give "
                "the model a path, a study, runs, or a function that returns the table."
            )
        with self._lock:
            if self._following:
                self._following.set()
            self._following = None if every is None else threading.Event()
            if self._following:
                arguments = (weakref.ref(self), every, self._following)
                threading.Thread(target=_follow, args=arguments, daemon=True).start()
        self._announce(self._values)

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

    def _read_again(self, warns: bool, only_if_new: bool = False) -> None:
        try:
            self._update(lambda state: with_source(state, state.data, only_if_new), warns)
        except Exception as error:
            if self._wire is not None:
                self._wire.source_failed(error)
            raise

    def _assign(self, changes: Mapping[str, Any]) -> None:
        for name in {"scores", "selected"} & set(changes):
            raise traitlets.TraitError(f'The "{name}" trait is read-only.')
        accepted = changes if self._held else self._validated(changes)
        source = source_of(accepted["data"]) if "data" in changes else None
        self._update(lambda state: assigned(state, accepted), warns=True, source=source)

    def _from_page(self, change: Callable[[AnyState], AnyState]) -> None:
        def validated(before: AnyState) -> AnyState:
            after = change(before)
            proposed = {n: v for n, v in _values(after, before).items() if n in TRAITS}
            return assigned(after, _differing(proposed, self._validated(proposed)))

        self._update(validated, warns=False)

    def _validated(self, proposed: Mapping[str, Any]) -> dict[str, Any]:
        """What the `@validate` methods of a subclass make of some values."""
        accepted = dict(proposed)
        for name, validator in private_access.validators(self):
            if name in proposed:
                trait = self.traits()[name]
                proposal = traitlets.Bunch(trait=trait, value=accepted[name], owner=self)
                accepted[name] = validator(self, proposal)
        return accepted

    def _validate_in_place(self, values: Mapping[str, Any]) -> None:
        assignable = {name: values[name] for name in values if name in ("data", *TRAITS)}
        if coerced := _differing(assignable, self._validated(assignable)):
            self._update(lambda state: assigned(state, coerced), warns=False)

    def _update(
        self, change: Callable[[AnyState], AnyState], warns: bool, source: DataSource | None = None
    ) -> None:
        with self._lock:
            before, values = self._state, self._values
            if (after := change(before)) is before:
                return
            if warns:
                _warn(after, before, quiet=self._wire is not None and self._wire.shows_notices)
            self._state, self._values = after, values | _values(after, before)
            self._source = source or self._source
        if not self._held:
            self._announce(values, new_data=after.results is not before.results)

    def _announce(self, old: Mapping[str, Any], new_data: bool = False) -> None:
        with self._lock:
            changes = ({"data": self.data} if new_data else {}) | _differing(old, self._values)
            if self._wire is not None:
                self._wire.publish()
        for name, value in changes.items():
            change = traitlets.Bunch(name=name, old=old[name], new=value, owner=self, type="change")
            self.notify_change(change)


def _follow(held: "weakref.ref[StrepModel]", every: float, stop: threading.Event) -> None:
    """Holds the model only while it reads, so that it ends with the model's last variable."""
    pause, failed = every, False
    while not stop.wait(pause) and (model := held()):
        start = time.perf_counter()
        try:
            if not model._held:
                model._read_again(warns=False, only_if_new=not failed)
                failed = False
        except Exception:  # noqa: BLE001 - the page shows it, and the source may recover
            failed = True
        pause = max(every, _REST * (time.perf_counter() - start))
        del model


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value is not old[name]}


def _values(state: AnyState, before: AnyState | None) -> dict[str, Any]:
    """The traits that differ from `before`."""
    if not isinstance(state, State):
        fixed = {} if before else {"scores": None, "selected": pd.DataFrame()}
        return {name: state.settings.get(name) for name in TRAITS} | {"data": state.data} | fixed
    old = before if isinstance(before, State) else None
    new, earlier = state.settings, old.settings if old else {}
    values = {name: new[name] for name in TRAITS if not old or new[name] != earlier[name]}
    values["data"] = state.data
    if not old or state.outcome is not old.outcome:
        values["scores"] = Scores(state.outcome)
    if not old or state.whole is not old.whole or "selection" in values:
        values["selected"] = state.selected()
    return values


def _warn(state: AnyState, before: AnyState | None, quiet: bool) -> None:
    """Of what is new. If `quiet`, only of what an assignment has done to the settings."""
    if not isinstance(state, State):
        return
    old = before if isinstance(before, State) else None
    news = [n for n in state.about_settings if old is None or n not in old.about_settings]
    same = old if old and old.whole is state.whole else None
    if not quiet and (same is None or state.evaluations is not same.evaluations):
        known = list(findings.about_table(same.evaluations)) if same else []
        news += (n for n in findings.about_table(state.evaluations) if n not in known)
    if state.outcome is not same.outcome if same else not quiet:
        news += findings.about_rules(state.outcome)
    warn(gather(news))
