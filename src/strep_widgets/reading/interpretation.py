"""From `Results` and the caller's options to a `Table`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import StrepError, unknown
from ..core.keys import Key, key_of
from ..core.notices import Notice
from ..core.schema import ROLES, Property, Schema
from ..core.table import About, Cells, Table
from .results import Results

COLUMN_OPTIONS = (*ROLES, "properties", "better", "groups", "ignore", "schema")
_ROLES = {"method": "method|model|name", "dataset": "dataset", "task": "task"}
_KNOWN = {
    "acc|f1|auc|top|recall|precision": ("quality", "higher", "accuracy"),
    "loss|err|mse|mae|mape|mase": ("quality", "lower", "error"),
    "throughput|per_sec": ("resources", "higher", "speed"),
    "latency|time": ("resources", "lower", "time"),
    "energy|power": ("resources", "lower", "energy"),
    "param|flop|size|mem|cost": ("resources", "lower", "parameters"),
}
_SUFFIXES = {"ms": "ms", "s": "s", "kwh": "kWh", "mb": "MB", "j": "J"}


def interpret(results: Results, **given: Any) -> Table:
    frame = results.frame
    if frame.empty:
        raise StrepError("The table is empty. Pass one with a row per method.")
    stated = given.get("schema") or results._schema or Schema()
    better, groups = given.get("better") or {}, given.get("groups") or {}
    ignore, exact = given.get("ignore") or [], given.get("properties")
    roles: dict[str, Any] = {}
    for role in ROLES:
        named = given.get(role)
        if named is None:
            found = [c for c in frame if re.fullmatch(_ROLES.get(role, role), str(c).lower())]
            named = getattr(stated, role) or found[:1]
        roles[role] = tuple(named) if isinstance(named, list | tuple) else (named,)
    used = [c for columns in roles.values() for c in columns]
    for name in [*used, *better, *groups, *ignore, *(exact or [])]:
        if name not in frame:
            raise unknown("column", name, list(frame.columns))
    repeats = tuple(c for c in frame if c in ("seed", "fold", "run"))
    left = {*used, *repeats, *stated.ignored} - {*better, *groups} | {*ignore}
    properties, cells = {}, {}
    for name in exact or [c for c in frame if c not in left]:
        column = pd.Series(np.asarray(frame[name]))
        values = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float)
        if np.isnan(values).all() or column.dtype.kind in "Mb":
            continue
        p = exact[name] if isinstance(exact, Mapping) else stated.properties.get(name, Property())
        known = [v for k, v in _KNOWN.items() if re.search(k, str(name).lower())]
        group, direction, icon = known[0] if known else ("quality", "higher", "quality")
        cells[name] = Cells.of(values)
        unit = _SUFFIXES.get(str(name).lower().rpartition("_")[2], "")
        if (icon == "accuracy" or p.unit == "percent") and np.nanmax(values) <= 1:
            unit, p = "fraction", replace(p, unit=None)
        properties[name] = replace(
            p,
            group=groups.get(name, p.group or group),
            better=better.get(name, p.better or direction),
            unit=unit if p.unit is None else p.unit.replace("percent", "%"),
            label=p.label or str(name).replace("_", " ").capitalize(),
            description=p.description or f"The column {name}.",
            icon=p.icon or icon,
            zero_is_missing=bool(p.zero_is_missing),
            guessed=name not in better and (p.guessed or not (known or p.better)),
        )
    if not properties:
        raise StrepError("No column holds numbers. Add a measurement such as accuracy.")
    keys = {role: key_of(frame, columns) for role, columns in roles.items()}
    if not roles["method"]:
        keys["method"] = Key(np.arange(len(frame)), pd.RangeIndex(len(frame)).astype(str))
    ignored = {c: "not a measurement" for c in frame if c not in properties and c not in used}
    caveat = results._caveat
    return Table(
        source=frame,
        frame=frame,
        schema=Schema(**roles, properties=properties, ignored=ignored),
        keys=keys,
        cells=cells,
        repeat_columns=repeats,
        about=About(results.methods, results.datasets, caveat),
        notices=(Notice("caveat", caveat, warns=True),) if caveat else (),
    )
