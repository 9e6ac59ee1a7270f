"""Records and mappings as a frame: of columns, or by method, by dataset and method, and so on."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import StrepError
from ...core.schema import QUALITY, is_number
from .. import limits
from ..headers import read_header, text_of_name
from .parameters import is_parameter

Nested = Mapping[Any, Any]
_PARTS = frozenset(("metrics", "params", "config", "train", "test", "val", "valid", "eval"))
"""Keys that hold the parts of one record, and so name no rows."""
_REPEAT = re.compile(r"(seed|fold|run|repeat)[ _=-]?\d+", re.I)
_LEVELS = 4
_DEEPEST = 8
_DENSE_CELLS = 1_000_000
"""A larger table of which under a twentieth is filled gets sparse columns."""


def of_mapping(data: Nested) -> pd.DataFrame:
    rows = rows_by_key(data)
    data = rows or data
    values = list(data.values())
    if rows and all(map(_is_runs, values)):
        return _stacked({(name,): of_records(runs) for name, runs in data.items()})
    if values and all(isinstance(value, Mapping) for value in values):
        return _of_nested(data)
    if any(map(_is_column, values)):
        return _of_columns(data)
    if len(data) > 1 and not _known(data) and not any(isinstance(v, str) for v in values):
        return _frame_of({"method": list(data), "value": values})
    return of_records([data] if data else [])


def rows_by_key(data: Nested) -> Nested:
    """The siblings that share their keys, whatever stands beside them; empty if they are no rows.

    A list of records counts where it does not name its method itself.
    """
    objects = {key: value for key, value in data.items() if isinstance(value, Mapping)}
    runs = {key: value[0] for key, value in data.items() if _is_runs(value)}
    if len(runs) > len(objects):
        keys = [] if any(map(names_rows, runs.values())) else _siblings(runs)
    else:
        is_table = sum(map(_is_column, data.values())) > 1 and names_measure(data)
        is_record = "macro avg" in objects or (names_rows(data) and _known(objects) > 0)
        keys = [] if is_table or is_record else _siblings(objects)
    return {key: data[key] for key in keys}


def _siblings(records: Nested) -> list[Any]:
    counts = Counter(name for record in records.values() for name in record)
    alike = {key for key, record in records.items() if any(counts[name] > 1 for name in record)}
    keys = [key for key in records if key in alike or not _is_aside(key, records[key])]
    are_fields = _PARTS & {*keys} or _known(keys, exact=False) > 0.5
    return [] if are_fields or len(alike) < max(2, len(keys) / 2) else keys


def _is_aside(key: object, record: Nested) -> bool:
    """Whether an object that is unlike the rows describes the whole, and is no row itself."""
    words = {*read_header(text_of_name(key)).keys}
    about = {"config", "configuration", "meta", "metadata", "info", "summary", "settings", "args"}
    return bool(words & about) or not names_measure(_flat(record))


def names_rows(record: Nested) -> bool:
    """Whether a record says itself which method it is about."""
    texts = [key for key, value in record.items() if isinstance(value, str)]
    headers = (read_header(text_of_name(key)) for key in texts[:50])
    return any(header.kind == "method" and "best" not in header.keys for header in headers)


def has_numbers(data: Any, depth: int = 0) -> bool:
    """Whether numbers stand in it, but for those in a list of records further down."""
    if isinstance(data, list):
        return any(map(is_number, data[:5])) or (not depth and any(map(has_numbers, data[:5])))
    if isinstance(data, Mapping) and depth < 2 * _LEVELS:
        return any(has_numbers(value, depth + 1) for value in data.values())
    return is_number(data)


def names_quality(record: Nested) -> bool:
    """Whether a measure of quality stands in it directly, so that it is a row itself."""
    numbers = [key for key, value in record.items() if is_number(value)]
    measures = (read_header(text_of_name(key)).meaning.measure for key in numbers[:50])
    return any(measure and measure.group == QUALITY for measure in measures)


def names_measure(names: Iterable[Any]) -> bool:
    return any(read_header(text_of_name(name)).kind == "measure" for name in islice(names, 50))


def _known(names: Iterable[Any], exact: bool = True) -> float:
    """The share of some keys that read as measurements, or with `exact` as any header."""
    headers = [read_header(text_of_name(name)) for name in islice(names, 50)]
    known = [h.kind == "measure" or (exact and h.exact and h.kind != "id") for h in headers]
    return sum(known) / max(len(known), 1)


def _is_column(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1


def _is_runs(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def _of_columns(data: Nested) -> pd.DataFrame:
    lengths = {name: len(value) for name, value in data.items() if _is_column(value)}
    if len(set(lengths.values())) > 1:
        shown = ", ".join(f"{name!r} has {length}" for name, length in list(lengths.items())[:8])
        raise StrepError(f"The columns differ in length: {shown}. Fill the gaps with None.")
    size = max(lengths.values())
    limits.check_shape(size, len(data))
    if all(isinstance(value, pd.Series) for value in data.values()):
        return _frame_of(dict(data))
    return _frame_of({n: _cells(v) if n in lengths else [v] * size for n, v in data.items()})


def _cells(column: Any) -> Any:
    if isinstance(column, np.ma.MaskedArray):
        return column.tolist()
    return column if isinstance(column, np.ndarray) else list(column)


def _of_nested(data: Nested) -> pd.DataFrame:
    inner = next(iter(data.values()))
    numbered = bool(inner) and all(str(key).isdecimal() for key in inner)
    if not _all_mappings([inner]) and (numbered or _known(data) > _known(inner)):
        frame = _frame_of({name: dict(column) for name, column in data.items()})
        return frame.reset_index(drop=True) if numbered else frame
    records = {(key,): record for key, record in data.items()}
    for _ in range(_LEVELS - 1):
        first = next(iter(records.values()))
        if not first or not _all_mappings(records.values()) or _are_fields(first):
            break
        records = {(*path, k): v for path, record in records.items() for k, v in record.items()}
    return _of_paths(records)


def _all_mappings(records: Iterable[Nested]) -> bool:
    return all(isinstance(value, Mapping) for record in records for value in record.values())


def _are_fields(record: Nested) -> bool:
    return bool(_known(record) or _PARTS & {*record})


def _of_paths(records: Mapping[tuple[Any, ...], Nested]) -> pd.DataFrame:
    """A row per record, labelled by the keys that lead to it."""
    values = [value for record in records.values() for value in record.values()]
    if values and all(map(_is_runs, values)):
        lists = {(*path, k): runs for path, record in records.items() for k, runs in record.items()}
        return _stacked({path: of_records(runs) for path, runs in lists.items()})
    if values and all(map(_is_column, values)) and len(next(iter(records))) == 1:
        return _of_folds({path[0]: of_mapping(record) for path, record in records.items()})
    frame = of_records(list(records.values()))
    if len(next(iter(records))) > 1:
        return frame.set_axis(_levels(list(records)))
    names = [path[0] for path in records]
    if all(str(name).isdecimal() for name in names):
        return frame
    return frame.set_axis(pd.Index(names, tupleize_cols=True))


def _of_folds(parts: Mapping[Any, pd.DataFrame]) -> pd.DataFrame:
    frame = pd.concat(parts.values(), ignore_index=True)
    added = {
        "method": [name for name, part in parts.items() for _ in range(len(part))],
        "fold": [number for part in parts.values() for number in range(len(part))],
    }
    return pd.concat([_frame_of({k: v for k, v in added.items() if k not in frame}), frame], axis=1)


def _stacked(parts: Mapping[tuple[Any, ...], pd.DataFrame]) -> pd.DataFrame:
    frame = pd.concat(parts.values(), ignore_index=True)
    paths = [path for path, part in parts.items() for _ in range(len(part))]
    if len(paths[0]) > 1:
        return frame.set_axis(_levels(paths))
    return frame.set_axis(pd.Index([path[0] for path in paths], name=_free_name(frame)))


def _levels(paths: list[tuple[Any, ...]]) -> pd.MultiIndex:
    """A level of keys such as "seed_0" is named for what it counts."""
    names: list[str | None] = []
    for keys in zip(*paths, strict=True):
        found = {
            counted[1].lower() if (counted := _REPEAT.fullmatch(str(k))) else None for k in keys
        }
        names.append(found.pop() if len(found) == 1 and not found & {*names} else None)
    return pd.MultiIndex.from_tuples(paths, names=names)


def _free_name(frame: pd.DataFrame) -> str:
    return "key" if "method" in frame else "method"


def _frame_of(data: Any) -> pd.DataFrame:
    try:
        frame = pd.DataFrame(data, copy=True)
    except OverflowError:  # an integer past the largest float
        return pd.DataFrame(data, dtype=object)
    except UnicodeEncodeError as error:
        raise StrepError(
            f"The text {error.object[:60]!a} holds half of a character. Remove that."
        ) from error
    # Or pandas would turn a parameter's None into a gap, and whole numbers beside it into floats.
    for name in filter(is_parameter, frame.columns if frame.index.is_unique else ()):
        if frame[name].dtype.kind == "f" or frame[name].hasnans:
            cells = pd.DataFrame(data, frame.index, [name], object)[name]
            frame[name] = cells if {*map(type, cells)} & {type(None), int} else frame[name]
    return frame


def of_records(records: Sequence[Mapping[Any, Any]]) -> pd.DataFrame:
    limits.check_shape(len(records), 0)
    rows = [_flat(record) for record in records]
    width = len({name for row in rows for name in row})
    limits.check_shape(len(rows), width)
    cells, filled = len(rows) * width, sum(map(len, rows))
    if cells <= max(_DENSE_CELLS, 20 * filled):
        return _frame_of(rows)
    columns = defaultdict[Hashable, dict[int, Any]](dict)
    for at, row in enumerate(rows):
        for name, value in row.items():
            columns[name][at] = value
    return pd.DataFrame({name: _column(cells, len(rows)) for name, cells in columns.items()})


def _column(cells: dict[int, Any], size: int) -> Any:
    numeric = all(isinstance(c, Real) and not isinstance(c, bool) for c in cells.values())
    values = np.full(size, np.nan, dtype=float if numeric else object)
    values[list(cells)] = pd.Series(list(cells.values()), dtype=object).to_numpy()
    return pd.arrays.SparseArray(values) if len(cells) * 20 < size else values


def _flat(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[Hashable, Any]:
    """Nested keys joined with dots."""
    found: dict[Hashable, Any] = {}
    for key, value in record.items():
        name = f"{prefix}{key}" if prefix else key
        if isinstance(value, Mapping) and depth < _DEEPEST:
            found |= _flat(value, f"{name}.", depth + 1)
        else:
            found[name] = value
    return found
