"""The Python that opens an explorer as it is on screen."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..core.rules import check_rules
from ..core.schema import ROLES, Property, Schema
from .settings import RULES, TRAITS
from .settings_file import stated
from .state import State, named_to_score
from .view import PLACE, settle

_LONGEST_SELECTION = 200
_WIDTH = 88


def python_line(state: State, data: str | None) -> str:
    """`data` is the expression for the table, if the caller has one."""
    options = _reading(state) | _settings(state)
    arguments = [data or "df", *(f"{name}={literal(value)}" for name, value in options.items())]
    used = ", ".join(arguments[1:])
    names = [name for name in ("Property", "Schema") if f"{name}(" in used]
    imports = ["import pandas as pd"] if "pd.Timestamp(" in used else []
    imports.append(f"from strep_widgets import {', '.join([*names, 'StrepExplorer'])}")
    call = f"StrepExplorer({', '.join(arguments)})"
    if len(call) > _WIDTH:
        call = "\n".join(["StrepExplorer(", *(f"    {one}," for one in arguments), ")"])
    note = [] if data else ["# No variable holds this table. Put it in one named df."]
    return "\n".join([*imports, "", *note, call])


def _reading(state: State) -> dict[str, Any]:
    reading, properties = dict(state.reading), state.whole.table.schema.properties
    if state.borrows:
        own = {name: value for name, value in state.results.defaults.items() if name not in RULES}
        reading = own | {"schema": state.results._schema} | reading
    # A setting that has since been dropped may be why a column is scored.
    unnamed = [
        c for c in state.wanted if c in properties and c not in named_to_score(state.settings)
    ]
    if unnamed and "properties" not in reading:
        reading["groups"] = {c: properties[c].group for c in unnamed} | reading.get("groups", {})
    return reading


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
    own = state.results.defaults
    return {name: values[name] for name in TRAITS if values[name] != usual[name] or name in own}


def literal(value: Any) -> str:
    """Python source for an option's value."""
    if isinstance(value, Property):
        return f"Property({', '.join(f'{k}={v!r}' for k, v in stated(value).items())})"
    if isinstance(value, Schema):
        names = (*ROLES, "properties", "ignored", "repeat", "attributes")
        parts = (f"{n}={literal(getattr(value, n))}" for n in names if getattr(value, n))
        return f"Schema({', '.join(parts)})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return _scalar(value.item() if isinstance(value, np.generic) else value)


def _scalar(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return f"pd.{value!r}" if isinstance(value, pd.Timestamp) else repr(value)
