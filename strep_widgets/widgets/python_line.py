"""The Python that opens an explorer as it is on screen."""

import re
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from ..core.errors import StrepError
from ..core.evaluations import Evaluations
from ..core.rules import check_rules
from ..core.schema import ROLES, Property
from ..reading import open_results
from ..scoring import read_and_scale
from .data_source import DataSource
from .literals import literal
from .settings import TRAITS
from .settings_file import stated, unscored_roles
from .state import State, named_to_score
from .view import PLACE, settle

_LONGEST_SELECTION = 200
_WIDTH = 80
_CALLED = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\b([A-Z]\w+)(?=\()""")
"""A class that is called, outside of any string."""
_spelt: WeakKeyDictionary[Evaluations, dict[str, Any]] = WeakKeyDictionary()


def python_line(state: State, source: DataSource, model: object) -> str:
    """One expression, with imports before it only if the caller's code lacks a name."""
    data, imports = source.python(state.data, model), set()

    def reachable(found: re.Match[str]) -> str:
        name, statement = source.naming(found[1]) if found[1] else (found[0], "")
        imports.add(statement)
        return name

    options = _reading(state) | _settings(state)
    arguments = [f"{name}={_CALLED.sub(reachable, literal(own))}" for name, own in options.items()]
    opening, arguments = _CALLED.sub(reachable, "StrepExplorer("), [data or "df", *arguments]
    call = f"{opening}{', '.join(arguments)})"
    if len(call) > _WIDTH:
        call = "\n".join([opening, *(f"    {argument}," for argument in arguments), ")"])
    note = "" if data else "  # Put your table in df."
    return "\n".join([*sorted(imports - {""}), call + note])


def _reading(state: State) -> dict[str, Any]:
    if state.borrows or "schema" in state.reading:
        if state.whole not in _spelt:
            _spelt[state.whole] = _spelt_out(state)
        return _spelt[state.whole]
    reading, properties = dict(state.reading), state.whole.table.schema.properties
    # A setting that has since been dropped may be why a column is scored.
    named = named_to_score(state.settings)
    unnamed = [name for name in state.wanted if name in properties and name not in named]
    if unnamed and "properties" not in reading:
        reading["groups"] = {c: properties[c].group for c in unnamed} | reading.get("groups", {})
    return reading


def _spelt_out(state: State) -> dict[str, Any]:
    """A whole schema as plain options, which say only what reading would not find by itself."""
    whole, schema = state.whole, state.whole.table.schema
    roles = unscored_roles(whole.table)
    options: dict[str, Any] = {role: list(getattr(schema, role)) for role in ROLES}
    for option, role in (("repeat", "repeat"), ("ignore", "ignored")):
        options[option] = [name for name in roles if roles[name] == role] or None
    options |= {"repeats": whole.repeat_mode, "keep_failed": whole.keep_failed}
    options["properties"] = list(schema.properties)
    results = open_results(state.results.frame) if state.borrows else state.results
    try:
        found = read_and_scale(results, options)[0].table.schema.properties
        own = results.schema
    except StrepError:
        return {"schema": schema, "repeats": whole.repeat_mode, "keep_failed": whole.keep_failed}
    usual: dict[str, Any] = {role: [] for role in ROLES if not getattr(own, role)}
    usual |= {"repeats": "auto", "keep_failed": False} | dict(results.defaults)
    options |= _corrections(schema.properties, found)
    return {name: value for name, value in options.items() if value not in (None, usual.get(name))}


def _corrections(wanted: Mapping[Any, Property], found: Mapping[Any, Property]) -> dict[str, Any]:
    differing = {
        name: {k: v for k, v in vars(own).items() if v != vars(found[name])[k] and k != "guessed"}
        for name, own in wanted.items()
    }
    if any(
        set(fields) - {"better", "group", "icon", "description"} for fields in differing.values()
    ):
        whole = {c: Property(**stated(wanted[c]) if differing[c] else {}) for c in wanted}
        return {"properties": whole}
    for name, own in wanted.items():
        if found[name].guessed and not own.guessed:
            differing[name]["better"] = own.better
    return {
        option: {name: own[field] for name, own in differing.items() if field in own} or None
        for option, field in (("better", "better"), ("groups", "group"))
    }


def _settings(state: State) -> dict[str, Any]:
    """The traits that the table would not open with by itself."""
    values = state.settings
    usual = vars(check_rules(state.whole, {})) | settle(state.outcome, {}, {})
    if any(values[name] != usual[name] for name in PLACE):
        there = settle(state.outcome, {name: values[name] for name in PLACE}, {})
        usual |= {axis: there[axis] for axis in "xy"}
        several = (len(state.whole.keys[role].names) > 1 for role in ROLES[1:])
        usual |= {name: None for name, open_ in zip(PLACE, several, strict=True) if open_}
    if len(values["selection"]) > _LONGEST_SELECTION:
        usual["selection"] = values["selection"]
    own = [name for name in TRAITS if name in state.results.defaults]
    return {name: values[name] for name in TRAITS if values[name] != usual[name] or name in own}
