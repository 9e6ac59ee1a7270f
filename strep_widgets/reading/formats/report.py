"""An HTML report of ours as data: the measurements and settings that its page was given.

Only the JSON in it is read, and nothing is run. A report of any released version must open whole,
so `tests/export/fixtures/` keeps one of each.
"""

import base64
import json
import re
import struct
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...core.arrays import Floats, Ints
from ...core.errors import StrepError, counted, shorten
from ...core.notices import Notice
from ...core.schema import QUALITY, ROLES, Property, Schema
from ...core.table import RUN_COUNTS, About
from ...stored import column_from_json
from .. import limits
from ..raw_table import RawTable
from .file import File

VERSION = 3
FROM_REPORT = "from_report"
_DATA = re.compile(r'<script id="strep-data" type="application/json">([^<]*)</script>')
_RULES = ("weights", "aggregate", "boundaries", "missing", "limits", "baseline", "scale", "filters")
_VIEW = ("tolerance", "highlight", "issuer", "badges", "workload")
_PLACE = ("current_dataset", "current_task", "current_environments")
_DAMAGE = (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error)


class Message:
    """A JSON header, then the arrays that it points to."""

    def __init__(self, encoded: str) -> None:
        content = base64.b64decode(encoded)
        (length,) = struct.unpack_from("<I", content)
        self.header: dict[str, Any] = json.loads(content[4 : 4 + length])
        self._arrays = memoryview(content)[4 + length :]

    def array(self, offset: int, dtype: str, count: int) -> NDArray[Any]:
        return np.frombuffer(self._arrays, dtype, count, offset)


class Blocks(Message):
    """Every comparison's rows, and the properties that are reported there."""

    def __init__(self, encoded: str) -> None:
        super().__init__(encoded)
        self.size = len(self.array(self.header["rows"], "<i4", self.header["size"]))
        self.comparison: Ints = np.zeros(self.size, dtype=np.intp)
        self._columns: dict[int, list[tuple[dict[str, Any], Ints]]] = {}
        self._runs: list[tuple[dict[str, Any], Ints, Ints]] = []
        for comparison in self.header["comparisons"]:
            places = self.array(comparison["places"], "<i4", comparison["size"])
            self.comparison[places] = comparison["id"]
            if runs := (comparison.get("repeats") or {}).get("runs"):
                counts = np.diff(self.array(runs["starts"], "<i4", len(places) + 1))
                self._runs.append((runs["values"], places, counts))
            for column in comparison["columns"]:
                arrays = {**column, "unscored": comparison.get("unscored")}
                self._columns.setdefault(column["property"], []).append((arrays, places))

    def texts(self, key: str) -> NDArray[np.object_]:
        packed = self.header[key]
        return np.array(packed["names"], object).take(self.array(packed["codes"], "<i4", self.size))

    def numbers(self, place: int, key: str, dtype: str = "<f8") -> Floats:
        """A property's "values", "errors" or "unscored" flags; NaN where it is not reported."""
        found = np.full(self.size, np.nan)
        for column, places in self._columns.get(place, ()):
            if column[key] is not None:
                found[places] = self.array(column[key], dtype, len(places))
        return found

    def gaps(self, place: int) -> Ints:
        """For each row, how many sound runs lack a property that was measured more than once."""
        found, most = np.zeros(self.size, dtype=np.intp), 0
        for offsets, places, counts in self._runs:
            if (offset := offsets.get(f"p{place}")) is not None:
                empty = np.isnan(self.array(offset, "<f8", counts.sum()))
                found[places] = np.add.reduceat(empty, counts.cumsum() - counts, dtype=np.intp)
                most = max(most, (counts - found[places]).max())
        return found if most > 1 else found * 0

    def run_counts(self) -> list[Ints]:
        """Each row's sound and failed runs, if any has several. A seed run twice counts once."""
        stated = [self.array(at, "<i4", self.size).copy() for at in self.header.get("runs") or ()]
        for _, places, counts in self._runs if stated else ():
            stated[0][places] = np.minimum(counts, stated[0][places])
        return stated


def tables(file: File) -> RawTable:
    found = _DATA.search(file.text)
    if found is None:
        raise StrepError("It is a report whose data are missing or cut off. Get the whole file.")
    try:
        stored = json.loads(found[1])
        version = stored.get("version", 1)
        if version <= VERSION:
            return _table(stored if version > 1 else _from_version_1(stored))
    except StrepError:
        raise
    except _DAMAGE as error:
        why = shorten(f"{type(error).__name__}: {error}", 200)
        raise StrepError(f"The report's data are damaged ({why}). Export it again.") from error
    raise StrepError(
        f"The report has format version {version}, from a newer strep-widgets; this one reads up "
        f"to version {VERSION}. Upgrade strep-widgets."
    )


def _from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It knew properties and groups by short ids."""
    catalog, settings = stored["catalog"], stored["settings"]
    names = {f"p{i}": p["name"]["text"] for i, p in enumerate(catalog["properties"])}
    names |= {f"g{i}": group["weight"]["text"] for i, group in enumerate(catalog["groups"])}
    rules = {
        rule: {names[k]: v for k, v in settings[rule].items()} for rule in ("weights", "limits")
    }
    others = {
        "boundaries": stored["boundaries"]["given"],
        "badges": settings["badges"] and [names[short] for short in settings["badges"]],
    }
    return stored | {"settings": settings | rules | others}


def _table(stored: Mapping[str, Any]) -> RawTable:
    catalog = stored["catalog"]
    reading = catalog["settings"]
    entries = map(dict, reading["schema"]["properties"])
    properties = {column_from_json(entry.pop("column")): Property(**entry) for entry in entries}
    blocks = Blocks(stored["blocks"])
    limits.check_shape(blocks.size, len(properties))
    roles = _role_columns(reading["schema"], properties)
    columns = _columns(blocks, catalog, roles, properties)
    counts: dict[Any, Any] = {
        _unused(name, columns): own
        for name, own in zip(RUN_COUNTS, blocks.run_counts(), strict=False)
    }
    columns |= counts
    gap_counts: dict[Hashable, str] = {}
    for place, name in enumerate(properties):
        if (gaps := blocks.gaps(place)).any():
            gap_counts[name] = _unused(f"runs without {name}", columns)
            columns[gap_counts[name]] = gaps
    attributes = {n: v for n, v in _attributes(stored, blocks.size) if n not in columns}
    frame = pd.DataFrame(dict(enumerate([*columns.values(), *attributes.values()])))
    frame.columns = pd.Index([*columns, *attributes], tupleize_cols=False)
    own: dict[str, Any] = {role: (name,) for role, name in roles.items()}
    origins = zip(properties, (p.get("origin") for p in catalog["properties"]), strict=True)
    finding = (
        "This is read from a report, so repeats are already averaged and failed runs left out."
    )
    if removed := catalog.get("removed"):
        finding += f" It is without {counted(removed, 'method')} that its author's filters removed."
    return RawTable(
        frame=frame,
        schema=Schema(
            **own,
            properties=properties,
            attributes=tuple(attributes),
            ignored=dict.fromkeys([*counts, *gap_counts.values()], "a count of runs"),
        ),
        defaults={
            **{role: [] for role in ROLES if role not in roles},
            "keep_failed": reading["keep_failed"],
            "scale": "ratio",  # of a report that names none
            **_rules(stored, {str(name): name for name in properties}, roles["method"]),
        },
        about=About(
            caveat=catalog["caveat"],
            measured={n: how for n, how in origins if how},
            run_counts=tuple(counts),
            gap_counts=gap_counts,
            failed_in=tuple(
                {"method": name, **_settings(int(comparison), catalog)}
                for comparison, names in blocks.header.get("failed", {}).items()
                for name in names
            ),
        ),
        notices=(Notice(FROM_REPORT, finding),),
        verbatim=True,
    )


def _columns(
    blocks: Blocks,
    catalog: Mapping[str, Any],
    roles: Mapping[str, Hashable],
    properties: Mapping[Hashable, Property],
) -> dict[Hashable, Any]:
    keys = {"method": blocks.texts("methods"), **_settings(blocks.comparison, catalog)}
    columns: dict[Hashable, Any] = {name: keys[role] for role, name in roles.items()}
    for place, name in enumerate(properties):
        columns[name] = values = blocks.numbers(place, "values")
        failed = (blocks.numbers(place, "unscored", "u1") > 0) & np.isnan(values)
        if properties[name].group != QUALITY and failed.any():
            columns[name] = np.where(failed, "failed", values.astype(object))
        if not np.isnan(errors := blocks.numbers(place, "errors")).all():
            columns[_unused(f"{name} stderr", {**columns, **properties})] = errors
    if (links := blocks.texts("links")).any():
        columns[_unused("url", columns)] = links
    return columns


def _unused(name: str, taken: Mapping[Hashable, Any]) -> str:
    return _unused(f"strep_{name}", taken) if name in taken else name


def _role_columns(
    schema: Mapping[str, Any], properties: Mapping[Hashable, Any]
) -> dict[str, Hashable]:
    """A role's own column, or one named after the role where it had none or several."""
    single = {role: column_from_json(schema[role][0]) for role in ROLES if len(schema[role]) == 1}
    taken = {**properties, **dict.fromkeys(single.values())}
    used = [role for role in ROLES if schema[role] or role == "method"]
    return {role: single[role] if role in single else _unused(role, taken) for role in used}


def _settings(comparison: Ints | int, catalog: Mapping[str, Any]) -> dict[str, Any]:
    benchmark = np.array(catalog["comparisons"]["benchmark"])[comparison]
    return {
        "dataset": np.array(catalog["benchmarks"]["dataset"], dtype=object)[benchmark],
        "task": np.array(catalog["benchmarks"]["task"], dtype=object)[benchmark],
        "environment": np.array(catalog["comparisons"]["environment"], dtype=object)[comparison],
    }


def _attributes(stored: Mapping[str, Any], size: int) -> Iterator[tuple[str, Any]]:
    """Those that the author's settings use; a report holds no others."""
    if "attributes" not in stored:
        return
    message = Message(stored["attributes"])
    for column in message.header["columns"]:
        name = column["attribute"]["name"]["text"]
        if column["attribute"]["kind"] == "number":
            yield name, message.array(column["values"], "<f8", size)
        else:
            codes = message.array(column["values"], "<i4", size)
            yield name, np.array([*column["categories"], None], dtype=object)[codes]


def _rules(
    stored: Mapping[str, Any], names: Mapping[str, Hashable], method: Hashable
) -> dict[str, Any]:
    rules = {
        rule: {names.get(k, k): v for k, v in value.items()} if isinstance(value, dict) else value
        for rule in (*_RULES, *_VIEW, *_PLACE)
        if (value := stored["settings"].get(rule)) is not None
    }
    rules["filters"] = {
        method if key == stored["catalog"]["method"] else key: _filter(one)
        for key, one in rules.get("filters", {}).items()
    }
    return rules


def _filter(stored: Mapping[str, Any]) -> Any:
    return tuple(stored["range"]) if "range" in stored else stored.get("keep", stored)
