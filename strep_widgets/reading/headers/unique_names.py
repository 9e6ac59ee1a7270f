"""A name of its own for every column."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from ...core.errors import StrepError, listing
from ...core.notices import Notice
from .header import text_of_name


def _is_blank(name: object) -> bool:
    return (
        name is None
        or name is pd.NA
        or name is pd.NaT
        or (isinstance(name, float) and name != name)
    )


def distinct_names(names: list[Hashable]) -> list[Hashable]:
    """The names, with blank ones named by position and repeated ones numbered."""
    distinct: dict[Hashable, None] = {}
    originals, copies = set(names), dict.fromkeys(names, 1)
    for at, name in enumerate(names):
        new = f"Unnamed: {at}" if _is_blank(name) else name
        while new in distinct or (new is not name and new in originals):
            copies[name] += 1
            new = f"{text_of_name(name)} ({copies[name]})"
        distinct[new] = None
    return list(distinct)


def with_distinct_names(frame: pd.DataFrame) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    old: list[Any] = frame.columns.tolist()
    if frame.columns.nlevels > 1:
        old = [tuple("" if _is_blank(part) else part for part in name) for name in old]
    try:
        new = distinct_names(old)
    except TypeError as error:
        raise StrepError("A column's name is a list or a mapping. Name it with text.") from error
    renamed = tuple(n for n, o in zip(new, old, strict=True) if n is not o and not _is_blank(o))
    if frame.columns.dtype.kind in "OU" and type(frame.columns) is pd.Index and new == [
        None if _is_blank(name) else name for name in old
    ]:  # fmt: skip
        return frame, ()
    frame = frame.copy(deep=False)
    frame.columns = pd.Index(new, dtype=object, name=frame.columns.name, tupleize_cols=False)
    message = f"Some columns share a name, so the later ones are called {listing(renamed)}."
    return frame, (Notice("duplicate_headers", message, renamed),) if renamed else ()
