"""JSON and JSON Lines, in the shapes that pandas and experiment scripts write."""

import io
import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .candidates import Candidate
from .frames import as_frame
from .nested import has_numbers, names_quality, names_rows, rows_by_key

_BETWEEN = re.compile(r"(?:[\s,\x1e]|//[^\n]*+|/\*.*?\*/)*+", re.S)
_LOOSE = re.compile(r",?\s*+(?:[\]}]|/[/*])")
"""Where strict JSON fails on a comment, or on a comma after the last item."""
_SURROGATE = re.compile(r"\\ud[89a-f]", re.I)
_DEEPEST = 4

Found = dict[str, Any]
"""The parts of a document that may be tables, by their dotted path."""


def content_of(text: str) -> Any:
    """The one value of JSON, or a list of those in JSON Lines."""
    try:
        values = _strict_or_loose(text)
        if _SURROGATE.search(text):  # half of one is no character, and cannot be shown or saved
            values = json.loads(json.dumps(values, ensure_ascii=False).encode("utf-8", "replace"))
    except StrepError:
        raise
    except (RecursionError, ValueError) as error:
        raise StrepError(
            "It is nested too deeply, or has an endless number. Flatten it."
        ) from error
    return values[0] if len(values) == 1 else values


def _strict_or_loose(text: str) -> list[Any]:
    try:
        return _values(text, partial(json.JSONDecoder(strict=False).raw_decode, text))
    except json.JSONDecodeError as error:
        if not _LOOSE.match(text, error.pos):
            raise _invalid(error) from error
    return _values(text, partial(_loose_value, io.StringIO(text, newline="")))


def _values(text: str, value_at: Callable[[int], tuple[Any, int]]) -> list[Any]:
    values, at = [], 0
    while (between := _BETWEEN.match(text, at)) and between.end() < len(text):
        value, at = value_at(between.end())
        values.append(value)
        limits.check_shape(len(values), 0)
    return values


def _loose_value(file: io.StringIO, start: int) -> tuple[Any, int]:
    import pyjson5

    file.seek(start)
    try:
        return pyjson5.decode_io(file, maxdepth=200, some=True), file.tell()
    except pyjson5.Json5DecoderException as error:
        fault = json.JSONDecodeError("Something unexpected", file.getvalue(), file.tell() - 1)
        raise _invalid(fault) from error


def _invalid(error: json.JSONDecodeError) -> StrepError:
    return StrepError(
        f"It is not valid JSON: {error.msg} in line {error.lineno}, column {error.colno}. "
        "Mend it there."
    )


def tables(content: Any, decimal: str | None) -> list[Candidate]:
    found = _tables(content) if isinstance(content, dict) else {"": content}
    return [
        Candidate(name, partial(_table, part, decimal), on_request=bool(name) and "" in found)
        for name, part in found.items()
    ]


def _is_records(content: object) -> bool:
    return isinstance(content, list) and any(isinstance(row, dict) for row in content)


def _tables(content: dict[str, Any]) -> Found:
    """Lists of records, and objects that hold a record per key; or else the content itself."""
    lists = _lists(content, "", 0)
    inner = [content[key] for key in ("results", "data") if isinstance(content.get(key), dict)]
    if not inner and _is_keyed(content):
        return lists | {"": content}
    keyed = {path: part for path, part in _keyed(content, "", 0).items() if path not in lists}
    if lists:
        return lists | keyed
    if inner and not _is_columns(content):
        return keyed if len(keyed) > 1 and "results" in [*keyed][:1] else {"": inner[0]}
    return keyed if _only_wraps(content, keyed) else {"": content}


def _only_wraps(content: dict[str, Any], keyed: Found) -> bool:
    """Whether what stands beside the tables only describes them."""
    beside = {key: part for key, part in content.items() if not _holds(key, keyed)}
    if not keyed or not beside:
        return False
    if all(isinstance(part, dict) for part in content.values()):
        return not any(map(names_quality, beside.values()))
    return not names_rows(beside) and not names_quality(beside)


def _holds(key: str, found: Found) -> bool:
    return any(path == key or path.startswith(f"{key}.") for path in found)


def _is_columns(content: dict[str, Any]) -> bool:
    """As pandas writes with orient="split", or columns of which one holds records."""
    lists = [value for value in content.values() if isinstance(value, list)]
    mixed = len(lists) > 1 and not all(map(_is_records, lists)) and len({*map(len, lists)}) == 1
    return mixed or {"columns", "data"} <= {*content}


def _is_keyed(content: dict[str, Any]) -> bool:
    """Whether it holds a row, or a list of runs, under each method's name."""
    rows = rows_by_key(content)
    return bool(rows) and all(map(has_numbers, rows.values()))


def _lists(content: dict[str, Any], path: str, depth: int) -> Found:
    if depth >= _DEEPEST or {"columns", "data"} <= {*content}:
        return {}
    if _is_columns(content):
        return {path: content}
    found: Found = {}
    for key, value in content.items():
        if _is_records(value):
            found[f"{path}{key}"] = value
        elif isinstance(value, dict):
            found |= _lists(value, f"{path}{key}.", depth + 1)
    if "data" in found:
        found.pop("schema.fields", None)
    return found


def _keyed(content: dict[str, Any], path: str, depth: int) -> Found:
    found: Found = {}
    for key, value in content.items() if depth < _DEEPEST else ():
        if isinstance(value, dict):
            name = f"{path}{key}"
            found |= {name: value} if _is_keyed(value) else _keyed(value, f"{name}.", depth + 1)
    return found


def _table(content: Any, decimal: str | None) -> RawTable:
    if _is_records(content):
        return RawTable(frame=as_frame([row for row in content if isinstance(row, dict)]))
    if isinstance(content, dict):
        is_split = {"columns", "data"} <= {*content}
        return RawTable(frame=_of_split(content) if is_split else as_frame(content))
    if isinstance(content, list) and all(isinstance(row, list) for row in content):
        rows = [[str(c) if isinstance(c, list | dict) else c for c in row] for row in content]
        return grid.of_rows(rows, decimal)
    raise StrepError(
        'It holds no table. Write a list of records, as in [{"model": "a", "f1": 0.9}].'
    )


def _of_split(content: dict[str, Any]) -> pd.DataFrame:
    try:
        names = [tuple(name) if isinstance(name, list) else name for name in content["columns"]]
        if any(len(row) != len(names) for row in content["data"]):
            raise ValueError(f"not every row has {len(names)} cells")
        return pd.DataFrame(content["data"], content.get("index"), names)
    except (TypeError, ValueError) as error:
        raise StrepError(f"Its columns and data do not fit ({error}). Write it again.") from error
