"""Records, however they are nested, as a frame.

The levels of keys are taken from the outside in. One that names rows, such as methods, datasets or
seeds, becomes a level of the index. One that names columns, such as metrics, changes places with
the rows below it. What is left is a record, whose keys are joined with dots.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import pandas as pd

from ...core.schema import ROLES, is_number
from ..profile.names import share_of_datasets, share_of_methods
from . import levels
from .levels import SAMPLE, Nested, names_measure, names_quality, records_in
from .records import flat, frame_of, is_column, of_columns, of_records


class _Branch(NamedTuple):
    node: Nested
    labels: tuple[Any, ...]
    shared: Nested
    """What stood beside the rows on the way here, and holds for each of them."""

    def beside(self, keys: Collection[Any]) -> Nested:
        return {**self.shared, **{k: value for k, value in self.node.items() if k not in keys}}


def is_table(node: Any) -> bool:
    """Whether it is one table as it stands, and does not only hold some."""
    return levels.is_runs(node) or (isinstance(node, Mapping) and bool(_own_keys(node)))


def of_nested(data: Any, title: str = "") -> pd.DataFrame:
    """`title` is the key under which the data stand."""
    if isinstance(data, Mapping):
        if _is_columns(data) or not (own := _own_keys(data)):
            return _of_one_level(data)
        data = {key: data[key] for key in own}  # the rest describes the whole
    if not levels.below((records := records_in(data))[:SAMPLE]):
        return of_records(records)
    branches, names = _descended([_Branch(record, (), {}) for record in records], title)
    return _labelled([row for branch in branches for row in _with_folds(branch)], names)


def _descended(branches: list[_Branch], title: str) -> tuple[list[_Branch], list[str | None]]:
    """A branch for each row, and the names of the levels that label them."""
    names = list[str | None]()
    for depth in range(levels.DEEPEST):
        nodes = [branch.node for branch in branches]
        keys = levels.row_keys(nodes) or (() if depth or nodes[1:] else _only_keys(nodes[0]))
        if keys and _divides(branches, keys, names, are_rows=True):
            names.append(levels.level_name(title, keys))
            branches, title = [row for branch in branches for row in _rows(branch, keys)], ""
        elif (keys := levels.holding_keys(nodes)) and _divides(branches, keys, names):
            branches = [row for branch in branches for row in _turned(branch, keys)]
            title = str(next(iter(keys)))
        else:
            break
    return branches, names


def _is_numbers(value: Any) -> bool:
    return is_column(value) and any(map(is_number, islice(value, SAMPLE)))


def _is_columns(data: Nested) -> bool:
    """Unlike a list of results that happens to be as long as the list of seeds beside it."""
    columns = {key: value for key, value in data.items() if is_column(value)}
    numbers = [key for key, value in columns.items() if _is_numbers(value)]
    if not numbers or len(columns) < 2 or len({*map(len, columns.values())}) > 1:
        return False
    return names_measure(numbers) or not (levels.holding_keys([data]) or levels.row_keys([data]))


def _own_keys(data: Nested) -> Collection[Any]:
    """Those that make up its table; none if it is one record, or only wraps a table."""
    if keys := data if _is_columns(data) else levels.row_keys([data]) or _only_keys(data):
        return keys
    keys = [key for key in levels.holding_keys([data]) if isinstance(data[key], Mapping)]
    is_metric = names_measure(keys) and not any(names_measure(flat(data[key])) for key in keys)
    return keys if (len(keys) > 1 or is_metric) and not names_quality(data) else ()


def _only_keys(data: Nested) -> Collection[Any]:
    """Where nothing but records stands in a table, they are its rows, though few or unlike."""
    if not all(isinstance(node, Mapping) for node in data.values()):
        return ()
    wraps = (re.search("(?i)result|report|data|summary|models", str(key)) for key in data)
    if any(wraps) or any(levels.is_aside(key) or levels.is_part(key) for key in data):
        return ()
    if len({frozenset(node) for node in data.values()}) > 1 and levels.are_fields(data):
        return ()
    is_lone = len(data) == 1 and not levels.are_fields(data) and levels.row_keys([*data.values()])
    return data if is_lone or any(map(names_quality, data.values())) else ()


def _of_one_level(data: Nested) -> pd.DataFrame:
    if _is_columns(data) or (any(map(is_column, data.values())) and not names_quality(data)):
        return of_columns(data)
    has_names = any(levels.header(key).exact or levels.is_field(key) for key in data)
    if len(data) < 2 or has_names or any(isinstance(v, str | Mapping) for v in data.values()):
        return of_records([data] if data else [])
    return frame_of({"method": [*data], "value": [*data.values()]})


def _divides(
    branches: list[_Branch], keys: Collection[Any], names: list[str | None], are_rows: bool = False
) -> bool:
    """Whether a record is divided into the rows that its `keys` name or hold, or stays one row."""
    if len(branches) == 1 and len(keys) == len(branches[0].node):
        return True
    first = next(iter(keys))
    node = next(own.node for own in branches if first in levels.below([own.node]))
    rows = keys if are_rows else node[first]
    beside = {k: value for k, value in node.items() if k not in keys and not levels.is_aside(k)}
    if (has_quality := names_quality(flat(beside))) or levels.is_runs(rows):
        return not has_quality
    if any(map(levels.is_statistic, rows)):
        return False
    if (named := levels.level_name("" if are_rows else str(first), rows)) not in (None, *ROLES):
        return True  # repeats
    if not beside and (are_rows or not names_measure(keys)):
        return True
    own = {kind for kind, key in levels.roles_in(beside).items() if levels.header(key).exact}
    return _are_methods([*rows], branches, named, {*names} | (own & {"method"} if names else own))


def _are_methods(rows: list[Any], above: list[_Branch], named: str | None, roles: set[Any]) -> bool:
    """Whether they are likelier to be the methods than the keys above them, in these `roles`."""
    labels = [branch.labels[-1] for branch in above[:SAMPLE] if branch.labels] or [""]
    inner, outer = (
        share_of_methods(own) - share_of_datasets(own) for own in (rows[:SAMPLE], labels)
    )
    is_likely = named == "method" or bool(roles & {"dataset", "task"}) or inner - outer > 0.5
    return is_likely and "method" not in roles


def _rows(branch: _Branch, keys: Collection[Any]) -> list[_Branch]:
    shared = branch.beside(keys)
    return [
        _Branch(row, (*branch.labels, key), shared)
        for key, value in branch.node.items()
        for row in (records_in(value) if key in keys else ())
    ] or [_Branch({}, (*branch.labels, None), shared)]


def _turned(branch: _Branch, keys: Collection[Any]) -> list[_Branch]:
    """With the level below the keys in their place."""
    first = next(iter(keys))
    node = branch.node.get(first)
    if len(keys) > 1 or (levels.is_field(first) and not levels.is_runs(node)):
        node = defaultdict[Any, dict[Any, Any]](dict)
        for key in (key for key in keys if isinstance(branch.node.get(key), Mapping)):
            for inner, value in branch.node[key].items():
                node[inner][key] = value
    return [_Branch(row, branch.labels, branch.beside(keys)) for row in records_in(node) or [{}]]


def _with_folds(branch: _Branch) -> list[_Branch]:
    """A record whose measurements are all lists has a row for each place in them."""
    cells = flat(branch.beside(()))
    lists = {key: value for key, value in cells.items() if _is_numbers(value)}
    if len(lists) < len(cells):
        lists = {
            k: own for k, own in lists.items() if names_measure([k]) and not levels.is_aside(k)
        }
    if not lists or names_measure(key for key, value in cells.items() if is_number(value)):
        return [branch._replace(node=cells)]
    counter = "epoch" if any(re.search("(?<!log_)loss$", str(key)) for key in lists) else "fold"
    return [
        branch._replace(node={counter: at, **cells, **dict(zip(lists, values, strict=True))})
        for at, values in enumerate(zip_longest(*lists.values()))
    ]


def _labelled(rows: list[_Branch], names: list[str | None]) -> pd.DataFrame:
    frame, labels = of_records([row.node for row in rows]), [row.labels for row in rows]
    names = [None if name in frame or names.count(name) > 1 else name for name in names]
    if len(names) != 1:
        return frame.set_axis(pd.MultiIndex.from_tuples(labels, names=names)) if names else frame
    keys, own = pd.Index([key for (key,) in labels]), levels.roles_in(rows[0].node).get("method")
    if levels.are_numbered(keys) and (own or str(keys[0]) == "0"):
        return frame
    name = names[0]
    if not keys.is_unique:  # of several runs each
        name = name or ("group" if own else "method")
    elif own and frame[own].astype(str).duplicated().any():
        name = name or "run name"
    return frame.set_axis(keys if keys.nlevels > 1 or name in frame else keys.rename(name))
