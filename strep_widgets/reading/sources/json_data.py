"""JSON and JSON Lines, in the shapes that pandas and experiment scripts write."""

import json
import re
from functools import partial
from typing import Any

import pandas as pd

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .choices import Choices, one_table
from .frames import as_frame

_BETWEEN = re.compile(r"[\s,\x1e]*")
_STRING = r'("(?:[^"\\]|\\.)*")'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.S)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])")


def parse(text: str) -> list[Any]:
    """Every value in the text: one for JSON, and one per line for JSON Lines."""
    try:
        return _values(text)
    except json.JSONDecodeError as error:
        try:  # as people write it: with comments, and a comma after the last item
            return _values(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)))
        except json.JSONDecodeError:
            raise StrepError(
                f"It is not valid JSON: {error.msg} in line {error.lineno}, column {error.colno}. "
                "Mend it there."
            ) from error


def _values(text: str) -> list[Any]:
    decoder, values, at = json.JSONDecoder(strict=False), [], 0
    while (between := _BETWEEN.match(text, at)) and between.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, between.end())
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError) as error:
            raise StrepError(
                "It is nested too deeply, or has an endless number. Flatten it."
            ) from error
        values.append(value)
        limits.check_shape(len(values), 0)
    return values


def read_json(text: str, choices: Choices) -> RawTable:
    values = parse(text)
    content = values[0] if len(values) == 1 else values
    tables = _tables(content, "", 0)
    return one_table(
        {name: partial(_table, table, choices) for name, table in tables.items()}, choices
    )


def _is_records(content: object) -> bool:
    return isinstance(content, list) and any(isinstance(row, dict) for row in content)


def _tables(content: Any, path: str, depth: int) -> dict[str | int, Any]:
    """The lists of records within a wrapper, by key; or else the content itself."""
    found: dict[str | int, Any] = {}
    if isinstance(content, dict) and depth < 4 and not {"columns", "data"} <= {*content}:
        lists = [value for value in content.values() if isinstance(value, list)]
        if len(lists) > 1 and not all(map(_is_records, lists)) and len({*map(len, lists)}) == 1:
            return {path: content}  # columns, of which one holds records, as in cv_results_
        for key, value in content.items():
            if _is_records(value):
                found[f"{path}{key}"] = value
            elif isinstance(value, dict):
                found |= _tables(value, f"{path}{key}.", depth + 1)
        if "schema.fields" in found and "data" in found:
            del found["schema.fields"]
        inner = [content[key] for key in ("results", "data") if isinstance(content.get(key), dict)]
        if not found and inner:
            return {path: inner[0]}
    return found or ({} if depth else {path: content})


def _table(content: Any, choices: Choices) -> RawTable:
    if _is_records(content):
        return RawTable(frame=as_frame([row for row in content if isinstance(row, dict)]))
    if isinstance(content, dict) and {"columns", "data"} <= {*content}:
        try:
            names = [tuple(name) if isinstance(name, list) else name for name in content["columns"]]
            if any(len(row) != len(names) for row in content["data"]):
                raise ValueError(f"not every row has {len(names)} cells")
            return RawTable(frame=pd.DataFrame(content["data"], content.get("index"), names))
        except (TypeError, ValueError) as error:
            raise StrepError(
                f"Its columns and data do not fit ({error}). Write it again."
            ) from error
    if isinstance(content, dict):
        return RawTable(frame=as_frame(content))
    if isinstance(content, list) and all(isinstance(row, list) for row in content):
        rows = [[str(c) if isinstance(c, list | dict) else c for c in row] for row in content]
        return grid.of_rows(rows, choices.decimal)
    raise StrepError(
        'It holds no table. Write a list of records, as in [{"model": "a", "f1": 0.9}].'
    )
