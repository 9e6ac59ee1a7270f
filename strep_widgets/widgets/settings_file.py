"""Settings files: a model's schema, rules and view as JSON with a format version.

Every released format must open, whole. Each only adds to the one before, and an absent entry has
the default of its time. The page writes the same file in `js/src/store/settings-file.ts`.
"""

import json
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..core.errors import NoResultsYet, StrepError, listing
from ..core.notices import Notice
from ..core.schema import ROLES, Schema, is_number
from ..core.table import Table
from ..files import PathLike, as_path, write_atomically
from ..reading import Results
from ..reading.own_files import under_schema
from ..stored import column_to_json, hashed_name, schema_from_json, stated
from . import reading_options
from .new_table import in_new_units, reread
from .settings import RULES, SETTINGS, several
from .state import State, changed, opened, set_anew, with_settings
from .table_change import LOST, SHARES, Layout, typical

FORMAT, VERSION = "strep-widgets settings", 3


def unscored_roles(table: Table) -> dict[Hashable, str]:
    """Each column that is not scored and names no row, and what it is instead."""
    roles = dict.fromkeys(table.schema.ignored, "unused")
    for role, names in (
        ("attribute", table.attributes.columns),
        ("repeat", table.schema.repeat),
        ("ignored", table.left_out),
    ):
        roles |= {name: role for name in names if name in roles}
    return roles


def reading_part(state: State, private: bool = False) -> dict[str, Any]:
    """The part that no slider changes. If `private`, unscored columns go by a digest of their
    names, which is enough to know them again. "typical" tells fractions from percentages."""
    schema, roles = state.whole.table.schema, unscored_roles(state.whole.table)
    ignored = [
        {"column": column_to_json(c), "role": roles[c], "reason": why}
        for c, why in schema.ignored.items()
    ]
    unnamed = {hashed_name(column): role for column, role in roles.items() if private}
    return {
        "format": FORMAT,
        "version": VERSION,
        "schema": {
            **{role: [column_to_json(c) for c in getattr(schema, role)] for role in ROLES},
            "properties": [
                {"column": column_to_json(c), **stated(p)} for c, p in schema.properties.items()
            ],
            "ignored": [] if private else ignored,
        },
        **({"unnamed": unnamed} if unnamed else {}),
        "typical": {
            str(column.name): float(f"{typical(column.cells.values):.2g}")
            for column in state.whole.columns
            if column.described.unit in SHARES
        },
        "repeats": state.whole.repeat_mode,
        "keep_failed": state.whole.keep_failed,
    }


def save(state: State, path: PathLike) -> Path:
    values = state.settings
    saved = {name: own.to_json(values[name]) for name, own in SETTINGS.items() if own.saved}
    document = reading_part(state) | {name: saved.pop(name) for name in RULES} | {"view": saved}
    return write_atomically(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def load(given: PathLike) -> Callable[..., State]:
    """What opens a table under the file's settings, as `opened` does without one."""
    path, mend = as_path(given), "Write one with model.save_settings(path)."
    name = repr(str(path))
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise StrepError(f"Cannot read the settings {name}: {error.strerror}. {mend}") from error
    except (ValueError, RecursionError) as error:
        raise StrepError(f"The settings {name} are not JSON: {error}. {mend}") from error
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise StrepError(
            f"The settings {name} have format version {version}, from a newer strep-widgets; "
            f"this one reads up to version {VERSION}. Upgrade strep-widgets."
        )
    if version not in range(1, VERSION + 1) or document.get("format") != FORMAT:
        raise StrepError(f"{name} is not a strep-widgets settings file. {mend}")
    return partial(_restore, document, name)


def _restore(
    document: Mapping[str, Any], name: str, data: Any, results: Results, options: Mapping[str, Any]
) -> State:
    """The caller's `options` are laid over the stored settings."""
    columns = {str(own): own for own in reading_options.column_names(results)}
    with _if_damaged(name):
        reading = _reading(document, columns)
        columns |= {str(own): own for own in reading["properties"]}
        values = _settings(document, columns)
        before = _layout(reading["schema"], values, document.get("typical", {}))
    results, reading["schema"] = under_schema(results, reading["schema"])
    if "ignore" in reading:
        reading["ignore"] = [c for c in reading["ignore"] if c in reading["schema"].ignored]
    state = in_new_units(_opened(data, results, name, reading), reading, before)
    with _if_damaged(name):
        # What the stored schema alone decides cannot be the new table's fault.
        sound = [own for own in (*RULES, "show") if own not in ("baseline", "filters")]
        changed(state, {own: values[own] for own in sound if own in values}, True)
        weights = values.pop("weights")
        state = changed(with_settings(state, values, before), {"weights": weights}, True)
    if corrections := reading_options.own_copy(options):
        state = reread(state, reading_options.corrected(state.reading, corrections))
    given = {own: value for own, value in options.items() if value is not None}
    state = changed(set_anew(state, given), given)
    withheld = document.get("report", {}).get("withheld") and "filters" not in given
    losses = (*state.losses, *_unknown_to(reading["schema"], state, withheld))
    return replace(state, opening=state.rules.weights, losses=losses)


@contextmanager
def _if_damaged(name: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, StrepError) as error:
        raise StrepError(
            f"The settings {name} are damaged ({type(error).__name__}: {error}). "
            "Mend that entry, or write the file again with model.save_settings(path)."
        ) from error


def _opened(data: Any, results: Results, name: str, reading: Mapping[str, Any]) -> State:
    try:
        return opened(data, results, reading)
    except NoResultsYet:
        raise
    except StrepError as error:
        schema, present = reading["schema"], reading_options.column_names(results)
        named = [*(c for role in ROLES for c in getattr(schema, role)), *schema.properties]
        absent = [column for column in named if column not in present]
        why = f"They name columns that it lacks: {listing(absent)}." if absent else str(error)
        raise StrepError(
            f"The settings {name} do not fit this table. {why} Open the table that they were "
            "saved with, or leave out settings=."
        ) from error


def _reading(document: Mapping[str, Any], columns: Mapping[str, Hashable]) -> dict[str, Any]:
    """The file's options for reading."""
    schema, ignore = schema_from_json(document["schema"], document.get("unnamed", {}), columns)
    options = {"schema": schema, "properties": list(schema.properties)}
    options |= {"ignore": ignore} if ignore else {}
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
    fixed = {name: (p.worst, p.best) for name, p in schema.properties.items()}
    sizes: dict[Hashable, float] = {}
    for ranges in (fixed, values.get("filters") or {}, values.get("limits") or {}):
        pairs = ((name, ends) for name, ends in ranges.items() if isinstance(ends, list | tuple))
        sizes |= {name: abs(end) for name, ends in pairs for end in ends if is_number(end) and end}
    sizes |= {name: float(stored[str(name)]) for name in fixed if str(name) in stored}
    return Layout(schema.properties, typical=sizes)


def _unknown_to(stored: Schema, state: State, withheld: bool) -> Iterator[Notice]:
    """Measurements that the table has gained since, and the filters that a report `withheld`."""
    if new := [name for name in state.whole.table.not_given if name not in stored.ignored]:
        finding = f"The settings know nothing of {listing(new)}, so that is not scored."
        fix = f"To score it, pass better={{{new[0]!r}: 'lower'}} or 'higher' beside settings=."
        yield Notice("not_in_settings", finding, tuple(new), warns=True, fix=fix)
    if withheld:
        finding = (
            "The settings were saved from a report, which does not say what its author filtered "
            "out. On the whole table, scores and ranks may differ from the report's."
        )
        yield Notice(f"{LOST}filters", finding, warns=True, fix="Pass filters= to set them anew.")
