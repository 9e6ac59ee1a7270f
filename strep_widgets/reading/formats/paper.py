"""A database folder in the paper's format, taken at its word."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core.errors import StrepError, listing
from ...core.schema import QUALITY, ROLES, Property, Schema, is_number
from ...core.table import About
from ...style import STYLE
from ..headers.unique_names import distinct_names
from ..infer.columns import Column, Columns
from ..raw_table import RawTable
from .choices import Choices
from .dispatch import read_file
from .file_content import decode, load
from .json_file import parse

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
    frame = results.frame
    columns = Columns(frame.set_axis(distinct_names(list(frame.columns)), axis=1), results.decimal)
    named = {"method": "model" if "model" in columns else "method"}
    roles = {role: (name,) for role in ROLES if (name := named.get(role, role)) in columns}
    listed = [name for name in stated if name in columns and (name,) not in roles.values()]
    scored = [name for name in listed if len(columns[name].reading.cells.values)]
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
    properties: dict[Hashable, Property] = {n: _property(columns[n], stated[n]) for n in scored}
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
        content = parse(decode(load(path), None)[0])
    except StrepError as error:
        raise StrepError(f"Cannot read {str(path)!r}. {error}") from error
    if len(content) != 1 or not isinstance(content[0], dict):
        raise StrepError(f"{str(path)!r} must hold one JSON object, with an entry per name.")
    return {name: entry for name, entry in content[0].items() if isinstance(entry, dict)}


def _weight(name: str, stated: Mapping[str, Any]) -> float:
    weight = stated.get("weight", 0)
    if not is_number(weight):
        raise StrepError(
            f"The weight of {name!r} in meta_properties.json is {weight!r}. Give a number."
        )
    return float(weight)


def _property(column: Column, stated: Mapping[str, Any]) -> Property:
    group = str(stated.get("group") or "").lower()
    unit = str(stated.get("unit") or "")
    unit = "" if unit == "number" else _UNITS.get(unit, unit)
    names = [str(stated[key]) for key in ("name", "shortname") if stated.get(key)]
    return Property(
        group=QUALITY if group == "performance" else group or None,
        better="higher" if stated.get("maximize") else "lower",
        unit="fraction" if unit == "%" and column.reading.high <= 1 else unit,
        label=next(
            (name for name in names if len(name) <= _LONGEST_LABEL), names[0] if names else None
        ),
        icon=stated.get("icon") if str(stated.get("icon")) in STYLE["icons"] else None,
        independent_of_task=bool(stated.get("independent_of_task")),
        zero_is_missing=False,
    )
