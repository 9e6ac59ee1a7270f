"""The CSV that `export.to_csv` writes, whose names read back unchanged."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

import pandas as pd

from ...core.schema import ROLES, Schema
from ..raw_table import RawTable

_COMPUTED = ["score", "rank", "rating", "coverage"]
_GUARD = r"^'(?='*(?:[\t\r\n]|\s*[=+\-@＝＋－＠]))"
"""The apostrophe that keeps a spreadsheet from running a name as a formula."""


def _unprefixed(name: Hashable) -> str:
    """Our columns give way to the user's of the same name."""
    return re.sub("^(strep_)+", "", str(name))


def roles_of(columns: Iterable[Hashable]) -> dict[str, Hashable]:
    """Each role's column; empty for any other table."""
    first = list(islice(columns, len(ROLES) + len(_COMPUTED)))
    names = [_unprefixed(name) for name in first]
    count = next((at for at in range(len(names)) if names[at : at + 4] == _COMPUTED), 0)
    is_ours = names[:1] == ["method"] and {*names[:count]} <= {*ROLES}
    return dict(zip(names[:count], first, strict=False)) if is_ours else {}


def computed_columns(frame: pd.DataFrame) -> list[Hashable]:
    """Those between the roles and the measurements: scores, ranks, ratings and a note."""
    names, start = [*map(_unprefixed, frame.columns)], len(roles_of(frame.columns))
    end = start + len(_COMPUTED)
    while end < len(names) and names[end + 1 : end + 2] == [
        re.sub("_score$", "_rating", names[end])
    ]:
        end += 2
    has_note = names[end : end + 1] == ["note"] and frame.iloc[:, end].dtype.kind not in "iuf"
    return [*frame.columns[start : end + has_note]]


def with_names_restored(table: RawTable) -> RawTable:
    if not (roles := roles_of(table.frame.columns)):
        return table
    frame = table.frame.copy(deep=False)
    for name in frame.columns[frame.dtypes.map(lambda dtype: dtype.kind in "OU")]:
        frame[name] = frame[name].map(_unguarded)
    stated: dict[str, Any] = {role: (name,) for role, name in roles.items()}
    ignored = dict.fromkeys(computed_columns(frame), "worked out from the other columns")
    schema = Schema(**stated, ignored=ignored)
    return replace(table, frame=frame.rename(columns=_unguarded), schema=schema)


def _unguarded(cell: Hashable) -> Hashable:
    return re.sub(_GUARD, "", cell) if isinstance(cell, str) and cell[:1] == "'" else cell
