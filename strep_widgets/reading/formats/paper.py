"""A database folder in the paper's format, taken at its word."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ...core.errors import StrepError, listing
from ...core.schema import QUALITY, ROLES, Property, Schema, is_number
from ...core.table import About
from ...style import STYLE
from ..cells.numbers import cell_of
from ..cells.text import value_of
from ..headers import distinct_names
from ..raw_table import RawTable
from .file import Choices, File
from .json_file import content_of
from .registry import read_file

_TABLES = ("database.csv", "database.pkl")
_UNITS = {
    "wattseconds": "J",
    "seconds": "s",
    "byte": "B",
    "bytes": "B",
    "watt": "W",
    "percent": "%",
}
_LONGEST_LABEL = 32


def read_folder(folder: Path, choices: Choices) -> RawTable:
    table = next((folder / name for name in _TABLES if (folder / name).is_file()), None)
    if table is None:
        raise StrepError(
            f"The folder {str(folder)!r} holds neither {' nor '.join(_TABLES)}. "
            "Pass the path of a results file, or of a database folder in the paper's format."
        )
    results = read_file(table, choices)
    about = About(methods=_meta(folder, "model"), datasets=_meta(folder, "dataset"))
    results = replace(results, about=about, defaults={"scale": "ratio"})
    stated = _meta(folder, "properties")
    return _as_stated(results, stated, table.name) if stated else results


def _as_stated(results: RawTable, stated: Mapping[str, Mapping[str, Any]], file: str) -> RawTable:
    names = distinct_names(list(results.frame.columns))
    columns = dict(results.frame.set_axis(names, axis=1).items())
    named = {"method": "model" if "model" in columns else "method"}
    roles = {role: (name,) for role in ROLES if (name := named.get(role, role)) in columns}
    listed = [name for name in stated if name in columns and (name,) not in roles.values()]
    highest = {name: _highest(columns[name], results.decimal) for name in listed}
    scored = [name for name in listed if pd.notna(highest[name])]
    if not scored:
        raise StrepError(
            f"None of the properties in meta_properties.json ({listing(stated, 4)}) is a numeric "
            f"column of {file}. Make the names agree."
        )
    ignored = {
        name: "holds no number" if name in stated else "not in meta_properties.json"
        for name in columns
        if name not in scored and (name,) not in roles.values()
    }
    properties: dict[Hashable, Property] = {n: _property(stated[n], highest[n]) for n in scored}
    defaults = _defaults({name: stated[name] for name in scored})
    schema = Schema(**roles, properties=properties, ignored=ignored)  # type: ignore[arg-type]
    return replace(results, defaults=defaults, schema=schema, verbatim=True)


def _defaults(stated: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    defaults: dict[str, Any] = {"repeats": "keep", "keep_failed": True, "scale": "ratio"}
    if any("weight" in entry for entry in stated.values()):
        defaults["weights"] = {name: _weight(name, entry) for name, entry in stated.items()}
    return defaults


def _meta(folder: Path, subject: str) -> dict[str, Mapping[str, Any]]:
    path = folder / f"meta_{subject}.json"
    if not path.is_file():
        return {}
    try:
        content = content_of(File(path).text)
    except StrepError as error:
        raise StrepError(f"Cannot read {str(path)!r}. {error}") from error
    if not isinstance(content, dict):
        raise StrepError(f"{str(path)!r} must hold one JSON object, with an entry per name.")
    return {name: entry for name, entry in content.items() if isinstance(entry, dict)}


def _weight(name: str, stated: Mapping[str, Any]) -> float:
    weight = stated.get("weight", 0)
    if not is_number(weight):
        raise StrepError(
            f"The weight of {name!r} in meta_properties.json is {weight!r}. Give a number."
        )
    return float(weight)


def _highest(column: "pd.Series[Any]", decimal: str | None) -> float:
    if column.dtype.kind not in "iuf":
        cells = map(cell_of, column.dropna())
        column = pd.Series(
            [value_of(cell.number, decimal or ".") for cell in cells if cell], dtype=float
        )
    return float(column.astype(float).max())


def _property(stated: Mapping[str, Any], highest: float) -> Property:
    group = str(stated.get("group") or "").lower()
    unit = str(stated.get("unit") or "")
    unit = "" if unit == "number" else _UNITS.get(unit, unit)
    names = [str(stated[key]) for key in ("name", "shortname") if stated.get(key)]
    return Property(
        group=QUALITY if group == "performance" else group or None,
        better="higher" if stated.get("maximize") else "lower",
        unit="fraction" if unit == "%" and highest <= 1 else unit,
        label=next(
            (name for name in names if len(name) <= _LONGEST_LABEL), names[0] if names else None
        ),
        icon=stated.get("icon") if str(stated.get("icon")) in STYLE["icons"] else None,
        independent_of_task=bool(stated.get("independent_of_task")),
        zero_is_missing=False,
    )
