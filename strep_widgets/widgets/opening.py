"""Opening a model: on a table, under a settings file, or waiting for its first result."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from ..core.errors import NoResultsYet, StrepError, listing
from ..core.notices import Notice
from ..core.schema import ROLES, Property, Schema
from ..reading import Results, open_results
from ..reading.formats.report import stored_name
from ..reading.own_files import under_schema
from . import reading_options
from .new_table import in_new_units, reread, scoring_too, with_data
from .settings import RULES, SETTINGS, several
from .settings_file import SettingsFile, digest
from .state import State, changed, opened, set_anew, with_settings
from .table_change import LOST, Layout, sizes_in
from .view import PLACE

_FREE_OF_THE_TABLE = ("aggregate", "missing", "scale", "show", "issuer")
_UNSCORED = "not scored when the settings were saved"
_DAMAGE = (KeyError, TypeError, AttributeError, StrepError)


@dataclass(frozen=True)
class Waiting:
    data: Any
    reading: Mapping[str, Any]
    settings: Mapping[str, Any]
    """As they were given, since there is no table to check them against."""
    file: SettingsFile | None
    reason: str


AnyState: TypeAlias = State | Waiting


def _open(data: Any, results: Results, file: SettingsFile | None, options: Any) -> State:
    return restore(data, results, file, options) if file else opened(data, results, options)


def begin(data: Any, file: SettingsFile | None, options: Mapping[str, Any]) -> AnyState:
    try:
        return _open(data, open_results(data), file, options)
    except NoResultsYet as reason:
        waiting = Waiting(data, reading_options.own_copy(options), {}, file, str(reason))
        return _holding(waiting, {n: v for n, v in options.items() if n in SETTINGS})


def assigned(state: AnyState, changes: Mapping[str, Any]) -> AnyState:
    """The state after an assignment to `data` or to settings."""
    if "data" in changes:
        state = with_source(state, changes["data"])
    settings = {name: value for name, value in changes.items() if name != "data"}
    if isinstance(state, Waiting):
        return _holding(state, settings)
    if "ranges" not in settings and settings.keys() & {"selection", *PLACE}:
        settings["ranges"] = None
    return changed(set_anew(scoring_too(state, settings), settings), settings)


def with_source(state: AnyState, data: Any, only_if_new: bool = False) -> AnyState:
    """The state for what `data` holds now; `only_if_new`, the same one if no cell differs."""
    if isinstance(state, Waiting):
        return _arrived(state, data)
    results = open_results(data, again=data is state.data)
    same = only_if_new and results.frame.equals(state.results.frame)
    return state if same else with_data(state, data, results)


def _holding(waiting: Waiting, changes: Mapping[str, Any]) -> Waiting:
    no_table: Any = None
    held = {**waiting.settings}
    for name, value in changes.items():
        if name in _FREE_OF_THE_TABLE:
            SETTINGS[name].checked(no_table, value)
        held[name] = dict(value) if isinstance(value, Mapping) else value
    return replace(waiting, settings={n: v for n, v in held.items() if v is not None})


def _arrived(waiting: Waiting, data: Any) -> AnyState:
    """The first rows may lack what a setting names, which must not keep them from the screen."""
    try:
        state = _open(data, open_results(data), waiting.file, waiting.reading)
    except NoResultsYet as reason:
        return replace(waiting, data=data, reason=str(reason))
    values = {name: value for name, value in waiting.settings.items() if name != "selection"}
    state = with_settings(scoring_too(state, values), values, Layout({}))
    return replace(state, opening=state.rules.weights)


def restore(data: Any, results: Results, file: SettingsFile, given: Mapping[str, Any]) -> State:
    """The state for a table under the stored settings, with the `given` options over them."""
    columns = {str(name): name for name in reading_options.column_names(results)}
    try:
        reading = _reading(file.document, columns)
        columns |= {str(name): name for name in reading["properties"]}
        values = _settings(file.document, columns)
        before = _layout(reading["schema"], values, file.document.get("typical", {}))
    except _DAMAGE as error:
        raise _damaged(file, error) from error
    results, reading["schema"] = under_schema(results, reading["schema"])
    if "ignore" in reading:
        reading["ignore"] = [c for c in reading["ignore"] if c in reading["schema"].ignored]
    state = in_new_units(_opened(data, results, file, reading), reading, before)
    try:
        # What the stored schema alone decides cannot be the new table's fault.
        sound = [name for name in RULES if name not in ("baseline", "filters")]
        changed(state, {name: values[name] for name in (*sound, "show") if name in values}, True)
        weights = values.pop("weights")
        state = changed(with_settings(state, values, before), {"weights": weights}, True)
    except _DAMAGE as error:
        raise _damaged(file, error) from error
    if corrections := reading_options.own_copy(given):
        state = reread(state, reading_options.corrected(state.reading, corrections))
    stated = {name: value for name, value in given.items() if value is not None}
    state = changed(set_anew(state, stated), stated)
    losses = (
        *state.losses,
        *_passed_over(state, reading["schema"]),
        *(() if "filters" in stated else _withheld(file)),
    )
    return replace(state, opening=state.rules.weights, losses=losses)


def _damaged(file: SettingsFile, error: Exception) -> StrepError:
    return file.refusal(
        f"are damaged ({type(error).__name__}: {error}). "
        "Mend that entry, or write the file again with model.save_settings(path)."
    )


def _opened(data: Any, results: Results, file: SettingsFile, reading: Mapping[str, Any]) -> State:
    try:
        return opened(data, results, reading)
    except NoResultsYet:
        raise
    except StrepError as error:
        schema, present = reading["schema"], reading_options.column_names(results)
        named = [*(c for role in ROLES for c in getattr(schema, role)), *schema.properties]
        absent = [name for name in named if name not in present]
        why = f"They name columns that it lacks: {listing(absent)}." if absent else str(error)
        raise file.refusal(
            f"do not fit this table. {why} Open the table that they were saved with, or leave "
            "out settings=."
        ) from error


def _reading(document: Mapping[str, Any], columns: Mapping[str, Hashable]) -> dict[str, Any]:
    """The file's options for reading; `columns` finds a column whose name JSON cannot hold."""

    def column(stored: Any) -> Hashable:
        return columns.get(stored, stored) if isinstance(stored, str) else stored_name(stored)

    stored, unnamed = document["schema"], document.get("unnamed", {})
    properties = {
        column(entry["column"]): Property(**{k: v for k, v in entry.items() if k != "column"})
        for entry in stored["properties"]
    }
    unscored = {
        name: {"role": unnamed[digest(name)], "reason": _UNSCORED}
        for name in sorted(columns.values(), key=str)
        if digest(name) in unnamed
    }
    unscored |= {column(entry["column"]): entry for entry in stored["ignored"]}
    unscored = {name: entry for name, entry in unscored.items() if str(name) in columns}

    def having(role: str) -> tuple[Hashable, ...]:
        return tuple(name for name, entry in unscored.items() if entry.get("role") == role)

    roles: dict[str, Any] = {role: tuple(map(column, stored[role])) for role in ROLES}
    schema = Schema(
        **roles,
        properties=properties,
        ignored={name: entry["reason"] for name, entry in unscored.items()},
        repeat=having("repeat"),
        attributes=having("attribute"),
    )
    options = {"schema": schema, "properties": list(properties)}
    options |= {"ignore": list(having("ignored"))} if having("ignored") else {}
    return options | {name: document[name] for name in ("repeats", "keep_failed")}


def _settings(document: Mapping[str, Any], columns: Mapping[str, Hashable]) -> dict[str, Any]:
    # Format 1 names no scale, and the ratio scale was the only one.
    stored = {**({"scale": "ratio"} if document["version"] < 3 else {}), **document["view"]}
    stored |= {name: value for name, value in document.items() if name != "scale" or value}
    if "report" in document:
        stored["filters"] = document["report"]["filters"] | stored["filters"]
    values = {
        name: setting.from_json(stored[name], columns)
        for name, setting in SETTINGS.items()
        if setting.saved and name in stored
    }
    return values | {"current_environments": several(values.get("current_environments"))}


def _layout(schema: Schema, values: Mapping[str, Any], stored: Mapping[str, float]) -> Layout:
    """Format 1 has no typical values, so the ends of ranges stand in for them."""
    ends = {name: (p.worst, p.best) for name, p in schema.properties.items()}
    ranges = (ends, values.get("filters") or {}, values.get("limits") or {})
    typical = dict(one for own in ranges for one in sizes_in(own))
    typical |= {name: float(stored[str(name)]) for name in ends if str(name) in stored}
    return Layout(schema.properties, typical=typical)


def _passed_over(state: State, stored: Schema) -> Iterator[Notice]:
    """Measurements that the table has gained since the settings were saved."""
    if new := [name for name in state.whole.table.not_given if name not in stored.ignored]:
        finding = f"The settings know nothing of {listing(new)}, so that is not scored."
        fix = f"To score it, pass better={{{new[0]!r}: 'lower'}} or 'higher' beside settings=."
        yield Notice("not_in_settings", finding, tuple(new), warns=True, fix=fix)


def _withheld(file: SettingsFile) -> Iterator[Notice]:
    if file.document.get("report", {}).get("withheld"):
        finding = (
            "The settings were saved from a report, which does not say what its author filtered "
            "out. On the whole table, scores and ranks may differ from the report's."
        )
        yield Notice(f"{LOST}filters", finding, warns=True, fix="Pass filters= to set them anew.")
