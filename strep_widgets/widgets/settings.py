"""Settings files: a model's schema, rules and view as JSON with a format version.

Format 1 must open, whole, in every later release. The browser writes it too, in
`js/src/downloads/settings.ts`, from the part that `reading_part` gives it.
"""

import json
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import StrepError, listing
from ..core.notices import Notice, warn
from ..core.rules import CHECKS
from ..core.schema import ROLES, Property, Schema
from ..files import PathLike, as_path, write_atomically
from ..reading import open_results
from .kept_settings import column_names, corrected
from .state import State, changed, in_new_units, opened, reread
from .view import VIEW, settle

FORMAT, VERSION = "strep-widgets settings", 1
_PLACE = ("current_dataset", "current_task", "current_environments")


def plain(name: Hashable) -> Any:
    """A column's name in JSON: a tuple becomes a list."""
    if isinstance(name, tuple):
        return [plain(part) for part in name]
    name = name.item() if isinstance(name, np.generic) else name
    return name if isinstance(name, str | int | float) else str(name)


def _name(stored: Any) -> Hashable:
    return tuple(map(_name, stored)) if isinstance(stored, list) else stored


def stated(described: Property) -> dict[str, Any]:
    """The fields of a property that are not at their defaults."""
    values = ((field, getattr(described, field.name)) for field in fields(Property))
    return {field.name: value for field, value in values if value != field.default}


def reading_part(state: State, private: bool = False) -> dict[str, Any]:
    """The part that no slider changes. If `private`, it does not name the ignored columns."""
    schema = state.evaluations.table.schema
    ignored = {} if private else schema.ignored
    return {
        "format": FORMAT,
        "version": VERSION,
        "schema": {
            **{role: [plain(column) for column in getattr(schema, role)] for role in ROLES},
            "properties": [{"column": plain(c), **stated(p)} for c, p in schema.properties.items()],
            "ignored": [{"column": plain(c), "reason": why} for c, why in ignored.items()],
        },
        "repeats": state.evaluations.repeat_mode,
        "keep_failed": state.evaluations.keep_failed,
    }


def by_text(value: Any) -> Any:
    """JSON's keys are text, so a mapping by column is stored by each column's `str`."""
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else value


def save(state: State, path: PathLike) -> Path:
    view = state.view
    document = reading_part(state) | {name: by_text(v) for name, v in vars(state.rules).items()}
    document["view"] = {
        **{name: getattr(view, name) for name in (*_PLACE, "show", "issuer")},
        "x": str(view.x),
        "y": str(view.y),
        "badges": view.badges and [str(name) for name in view.badges],
    }
    return write_atomically(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _load(path: Path) -> dict[str, Any]:
    mend = "Write one with model.save_settings(path)."
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise StrepError(
            f"Cannot read the settings {str(path)!r}: {error.strerror}. {mend}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise StrepError(f"The settings {str(path)!r} are not JSON: {error}. {mend}") from error
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise StrepError(
            f"The settings {str(path)!r} have format version {version}, from a newer "
            f"strep-widgets; this one reads up to version {VERSION}. Upgrade strep-widgets."
        )
    if version != VERSION or document.get("format") != FORMAT:
        raise StrepError(f"{str(path)!r} is not a strep-widgets settings file. {mend}")
    return dict(document)


def _options(document: Mapping[str, Any], columns: Mapping[str, Hashable]) -> dict[str, Any]:
    """The file as options of `StrepModel`; `columns` finds a column whose name JSON cannot hold."""

    def column(stored: Any) -> Hashable:
        return columns.get(stored, stored) if isinstance(stored, str) else _name(stored)

    stored = document["schema"]
    properties = {
        column(entry["column"]): Property(**{k: v for k, v in entry.items() if k != "column"})
        for entry in stored["properties"]
    }
    ignored = {column(entry["column"]): entry["reason"] for entry in stored["ignored"]}
    roles: dict[str, Any] = {role: tuple(map(column, stored[role])) for role in ROLES}
    schema = Schema(
        **roles,
        properties=properties,
        ignored={name: why for name, why in ignored.items() if str(name) in columns},
    )
    names = {str(name): name for name in properties}
    options = {"schema": schema, "properties": list(properties)}
    for key in ("weights", "limits", "boundaries", "aggregate", "missing", "baseline"):
        value = document[key]
        options[key] = (
            {names.get(k, k): v for k, v in value.items()} if isinstance(value, dict) else value
        )
    view = document["view"]
    options |= {key: document[key] for key in ("repeats", "keep_failed")}
    options |= {key: view[key] for key in (*_PLACE, "show", "issuer")}
    options |= {axis: names.get(view[axis], view[axis]) for axis in "xy"}
    return options | {"badges": view["badges"] and [names.get(n, n) for n in view["badges"]]}


def restore(data: Any, path: PathLike, given: Mapping[str, Any]) -> State:
    """The state for `data` under the stored settings, with the `given` options over them."""
    file = as_path(path)
    document, results = _load(file), open_results(data)
    columns = {str(name): name for name in column_names(results)}
    try:
        stored = _options(document, columns)
    except (KeyError, TypeError, AttributeError, StrepError) as error:
        raise StrepError(
            f"The settings {str(file)!r} are damaged ({type(error).__name__}: {error}). "
            "Mend that entry, or write the file again with model.save_settings(path)."
        ) from error
    given = {name: value for name, value in given.items() if value is not None}
    view = {name: stored.pop(name) for name in VIEW if name in stored}
    try:
        state = opened(results, stored, all_zero=True)
    except StrepError as error:
        schema = stored["schema"]
        named = [*(c for role in ROLES for c in getattr(schema, role)), *schema.properties]
        absent = [name for name in named if str(name) not in columns]
        why = f"They name columns that it lacks: {listing(absent)}." if absent else str(error)
        raise StrepError(
            f"The settings {str(file)!r} do not fit this table. {why} Open the table that they "
            "were saved with, or leave out settings=."
        ) from error
    state = in_new_units(state, stored["schema"])
    state = _overridden(replace(state, data=data, view=settle(state.outcome, {}, view)), given)
    warn(_passed_over(state.evaluations.table.not_given, stored["schema"]))
    return state


def _passed_over(not_given: tuple[Hashable, ...], stored: Schema) -> Iterator[Notice]:
    """Measurements that the table has gained since the settings were saved."""
    new = [name for name in not_given if name not in stored.ignored]
    if new:
        message = (
            f"The settings know nothing of {listing(new)}, so that is not scored. To score a "
            f"column, pass better={{{new[0]!r}: 'lower'}} or 'higher' beside settings=."
        )
        yield Notice("not_in_settings", message, tuple(new), warns=True)


def _overridden(state: State, given: Mapping[str, Any]) -> State:
    reading = {name: given[name] for name in given if name not in CHECKS and name not in VIEW}
    if reading:
        state = reread(state, corrected(state.reading, reading))
    state = changed(state, given)
    return replace(state, opening=state.rules.weights)
