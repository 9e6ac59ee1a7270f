"""The CSV that `export.to_csv` writes, whose names read back unchanged."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from ...core.schema import ROLES, Schema
from ..raw_table import RawTable

COMPUTED = ["score", "rank", "rating", "coverage"]
_GUARD = re.compile(r"^'(?='*(?:[\t\r\n]|\s*[=+\-@＝＋－＠]))")
"""The apostrophe that keeps a spreadsheet from running a name as a formula."""


def unprefixed(name: Hashable) -> str:
    """Our columns give way to the user's of the same name."""
    return re.sub("^(strep_)+", "", str(name))


def roles_of(columns: Iterable[Hashable]) -> dict[str, Hashable]:
    """Each role's column; empty for any other table."""
    first = list(islice(columns, len(ROLES) + len(COMPUTED)))
    names = [unprefixed(name) for name in first]
    count = next((at for at in range(len(names)) if names[at : at + 4] == COMPUTED), 0)
    is_ours = names[:1] == ["method"] and {*names[:count]} <= {*ROLES}
    return dict(zip(names[:count], first, strict=False)) if is_ours else {}


def with_names_restored(table: RawTable) -> RawTable:
    if not (roles := roles_of(table.frame.columns)):
        return table
    frame = table.frame.copy(deep=False)
    for name in frame.columns[frame.dtypes.map(lambda dtype: dtype.kind in "OU")]:
        frame[name] = frame[name].map(_unguarded)
    stated: dict[str, Any] = {role: (name,) for role, name in roles.items()}
    return replace(table, frame=frame.rename(columns=_unguarded), schema=Schema(**stated))


def _unguarded(cell: Hashable) -> Hashable:
    return _GUARD.sub("", cell) if isinstance(cell, str) and cell[:1] == "'" else cell
