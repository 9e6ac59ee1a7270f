"""JSON and JSON Lines, in the shapes that pandas and experiment scripts write."""

import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

import pandas as pd

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable
from . import grid
from .candidates import Candidate
from .levels import SAMPLE, is_aside, names_quality
from .nested import is_table, of_nested

_BETWEEN = re.compile(r"(?:[\s,\x1e]|//[^\n]*+|/\*.*?\*/)*+", re.S)
_LOOSE = re.compile(r",?\s*+(?:[\]}]|/[/*])")
"""Where strict JSON fails on a comment, or on a comma after the last item."""
_SURROGATE = re.compile(r"\\ud[89a-f]", re.I)
_DEEPEST = 4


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


def tables(content: Any, decimal: str | None = None) -> list[Candidate]:
    """By their dotted keys. A part of a table, or a detail of one run, is read only on request."""
    found = dict(_parts(content, ()))
    is_run = isinstance(content, Mapping) and names_quality(content)
    main = [path for path in found if not any(path[:at] in found for at in range(len(path)))]
    results = [path for path in main if not any(map(is_aside, path))]
    # Without results, a history is still a table. A run's scores by class are none.
    main = results or [path for path in main if not is_run and isinstance(found[path], list)]
    if not main:
        wrapped = map(content.get, ("results", "data")) if isinstance(content, Mapping) else ()
        found[()] = next((part for part in wrapped if isinstance(part, Mapping)), content)
        main = [()]
    return [
        Candidate(partial(_table, part, at, decimal), name=".".join(at), on_request=at not in main)
        for at, part in found.items()
    ]


def _is_split(content: Any) -> bool:
    """As pandas writes with orient="split"."""
    return isinstance(content, Mapping) and {"columns", "data"} <= {*content}


def _parts(content: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if is_whole := _is_split(content) or is_table(content):
        yield path, content
    if isinstance(content, Mapping) and len(path) < _DEEPEST and not (is_whole and path):
        for key, value in islice(content.items(), SAMPLE if is_whole else None):
            if key != "schema" or "data" not in content:  # which pandas writes for orient="table"
                yield from _parts(value, (*path, str(key)))


def _table(content: Any, path: tuple[str, ...], decimal: str | None) -> RawTable:
    if _is_split(content):
        return RawTable(frame=_of_split(content))
    if isinstance(content, Mapping) or is_table(content):
        return RawTable(frame=of_nested(content, "".join(path[-1:])))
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
