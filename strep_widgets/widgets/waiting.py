"""Opening a model, which waits if its table has no result yet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from ..core.errors import NoResultsYet
from ..reading import Results, open_results
from . import reading_options
from .new_table import scoring_too, with_data
from .restoring import restore
from .settings import SETTINGS
from .settings_file import SettingsFile
from .state import State, changed, opened, with_settings
from .table_change import Layout

_FREE_OF_THE_TABLE = ("aggregate", "missing", "scale", "show", "issuer")


@dataclass(frozen=True)
class Waiting:
    data: Any
    reading: Mapping[str, Any]
    settings: Mapping[str, Any]
    """As they were given, since there is no table to check them against."""
    file: SettingsFile | None
    reason: str


Either: TypeAlias = State | Waiting


def _open(data: Any, results: Results, file: SettingsFile | None, options: Any) -> State:
    return restore(data, results, file, options) if file else opened(data, results, options)


def begin(data: Any, file: SettingsFile | None, options: Mapping[str, Any]) -> Either:
    try:
        return _open(data, open_results(data), file, options)
    except NoResultsYet as reason:
        waiting = Waiting(data, reading_options.own_copy(options), {}, file, str(reason))
        return _holding(waiting, {n: v for n, v in options.items() if n in SETTINGS})


def assigned(state: Either, changes: Mapping[str, Any]) -> Either:
    """The state after an assignment to `data` or to settings."""
    if "data" in changes:
        data = changes["data"]
        state = with_data(state, data) if isinstance(state, State) else _arrived(state, data)
    settings = {name: value for name, value in changes.items() if name != "data"}
    if isinstance(state, Waiting):
        return _holding(state, settings)
    return changed(scoring_too(state, settings), settings)


def _holding(waiting: Waiting, changes: Mapping[str, Any]) -> Waiting:
    no_table: Any = None
    held = {**waiting.settings}
    for name, value in changes.items():
        if name in _FREE_OF_THE_TABLE:
            SETTINGS[name].checked(no_table, value)
        held[name] = dict(value) if isinstance(value, Mapping) else value
    return replace(waiting, settings={n: v for n, v in held.items() if v is not None})


def _arrived(waiting: Waiting, data: Any) -> Either:
    """The first rows may lack what a setting names, which must not keep them from the screen."""
    try:
        state = _open(data, open_results(data), waiting.file, waiting.reading)
    except NoResultsYet as reason:
        return replace(waiting, data=data, reason=str(reason))
    values = {name: value for name, value in waiting.settings.items() if name != "selection"}
    state = with_settings(scoring_too(state, values), values, Layout({}))
    return replace(state, opening=state.rules.weights)
