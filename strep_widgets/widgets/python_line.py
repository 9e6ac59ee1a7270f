"""The Python that opens an explorer as it is on screen."""

import ast
import inspect
import linecache
import os
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..core.errors import StrepError
from ..core.evaluations import Evaluations
from ..core.rules import check_rules
from ..core.schema import ROLES, Property, Schema
from ..reading import open_results
from ..reading.credentials import without_credentials
from ..scoring import read_and_scale
from ..stored import stated
from ..workload import Workload
from .settings import TRAITS
from .settings_file import unscored_roles
from .state import State, named_to_score
from .view import PLACE, settle

_LONGEST_SELECTION = 200
_WIDTH = 80
_CALLED = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\b([A-Z]\w+)(?=\()""")
"""A class that is called, outside of any string."""
_spelt: WeakKeyDictionary[Evaluations, dict[str, Any]] = WeakKeyDictionary()
_PASSING_THROUGH = ("strep_widgets", "traitlets", "contextlib")


@dataclass(frozen=True)
class DataSource:
    namespace: Mapping[str, Any] = field(default_factory=dict, repr=False)
    expression: str | None = None
    """What the caller wrote for the data, if that can be run again and is no mere variable."""

    def python(self, data: Any, model: object) -> str | None:
        """An expression that gives the data now; None if the caller has no way to name it."""
        if isinstance(data, str | os.PathLike):
            return repr(os.fspath(data))
        variables = self._variables()
        own = (name for name, value in variables if value is data)
        return next(own, None) or self.expression or next(_holders(variables, model), None)

    def naming(self, name: str) -> tuple[str, str]:
        """What the caller calls one of our or pandas' classes, and any import that this takes."""
        home = "strep_widgets" if hasattr(sys.modules["strep_widgets"], name) else "pandas"
        module, variables = sys.modules[home], self._variables()
        target = getattr(module, name, module)
        known = [own for own, value in variables if value is target]
        known += [f"{own}.{name}" for own, value in variables if value is module]
        return (known[0], "") if known else (name, f"from {home} import {name}")

    def _variables(self) -> list[tuple[str, Any]]:
        return [(n, value) for n, value in list(self.namespace.items()) if not n.startswith("_")]


def _holders(variables: list[tuple[str, Any]], model: object) -> Iterator[str]:
    for name, value in variables:
        if value is model:
            yield f"{name}.data"
        elif inspect.getattr_static(value, "_shared", None) is model:
            yield f"{name}.model.data"


def source_of(data: Any) -> DataSource:
    """To be called while the user's statement that passes `data` is running."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _PASSING_THROUGH:
        frame = frame.f_back
    if frame is None:
        return DataSource()
    # Inside a function, the expression may use names that no other cell has.
    if frame.f_code.co_flags & inspect.CO_NEWLOCALS or isinstance(data, str | os.PathLike):
        return DataSource(frame.f_globals)
    running = inspect.getframeinfo(frame, context=0)
    source = "".join(linecache.getlines(running.filename))
    return DataSource(frame.f_globals, _written_at(source, running.positions))


def _written_at(source: str, place: Any) -> str | None:
    """The first argument of the call, or the value for the attribute, that ends there."""

    def ends_there(node: ast.expr) -> bool:
        return (node.end_lineno, node.end_col_offset) == (place.end_lineno, place.end_col_offset)

    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return None
    found = [n.args[0] for n in nodes if isinstance(n, ast.Call) and ends_there(n) and n.args]
    found += [n.value for n in nodes if isinstance(n, ast.Assign) and ends_there(n.targets[0])]
    usable = len(found) == 1 and not isinstance(found[0], ast.Name | ast.Starred | ast.Constant)
    written = ast.unparse(found[0]) if usable else None
    return written if written and written == without_credentials(written) else None


def python_line(state: State, source: DataSource, model: object) -> str:
    """One expression, with imports before it only if the caller's code lacks a name."""
    data, imports = source.python(state.data, model), set()

    def reachable(found: re.Match[str]) -> str:
        name, statement = source.naming(found[1]) if found[1] else (found[0], "")
        imports.add(statement)
        return name

    options = _reading(state) | _settings(state)
    arguments = [
        f"{name}={_CALLED.sub(reachable, source_text(own))}" for name, own in options.items()
    ]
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
    unnamed = [name for name in state.named_columns if name in properties and name not in named]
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


def _corrections(target: Mapping[Any, Property], found: Mapping[Any, Property]) -> dict[str, Any]:
    differing = {
        name: {k: v for k, v in vars(own).items() if v != vars(found[name])[k] and k != "guessed"}
        for name, own in target.items()
    }
    if any(
        set(fields) - {"better", "group", "icon", "description"} for fields in differing.values()
    ):
        whole = {c: Property(**stated(target[c]) if differing[c] else {}) for c in target}
        return {"properties": whole}
    for name, own in target.items():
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


def source_text(value: Any) -> str:
    """Python source for the value of an option."""
    if isinstance(value, Property | Workload):
        parts = (f"{name}={source_text(own)}" for name, own in stated(value).items())
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, Schema):
        names = (*ROLES, "properties", "ignored", "repeat", "attributes")
        parts = (f"{n}={source_text(getattr(value, n))}" for n in names if getattr(value, n))
        return f"Schema({', '.join(parts)})"
    if isinstance(value, Mapping):
        return (
            "{" + ", ".join(f"{source_text(k)}: {source_text(v)}" for k, v in value.items()) + "}"
        )
    if isinstance(value, tuple):
        return f"({', '.join(map(source_text, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(source_text, value))}]"
    plain = value.item() if isinstance(value, np.generic) else value
    return repr(plain).removesuffix(".0") if isinstance(plain, float) else repr(plain)
