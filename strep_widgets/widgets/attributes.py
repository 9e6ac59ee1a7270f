"""The columns that are not scored, packed for the page. `js/src/wire/unpack.ts` reads them.

Trackers' tables hold tokens and addresses. So only the attributes that a setting uses go into what
a notebook or a report stores; the rest goes by message, which nothing stores.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.attributes import of_evaluations
from ..core.errors import shorten
from ..core.evaluations import Evaluations
from ..core.filters import method_key
from ..core.keys import UNKNOWN, Key, column_key, named, rounded_text
from .checks import attribute_names
from .literals import literal
from .packing import Arrays, known_fact
from .settings import SETTINGS
from .state import State

_UNASKED_CELLS, _UNASKED_COLUMNS = 600_000, 40
"""As much goes to a page that has only said hello. It asks for more when it needs it."""
_DETAIL_LENGTH = 300


def in_use(state: State) -> list[Hashable]:
    """The attributes that are on an axis, a colour, a filter or the like."""
    values, whole = state.settings, state.whole
    used = {c for name, own in SETTINGS.items() if own.saved for c in own.columns(values[name])}
    # A filter may also name one of several columns that make the methods' names.
    parts = [name for name in whole.table.schema.method if name != method_key(whole)]
    return [name for name in (*attribute_names(whole), *parts) if name in used]


def _values(evaluations: Evaluations, name: Hashable, rows: Ints) -> pd.Series:
    table = evaluations.table
    column = (table.attributes if name in table.attributes.columns else table.frame)[name]
    return of_evaluations(column, evaluations.of_run, evaluations.first_run).iloc[rows]


def holds_numbers(evaluations: Evaluations, name: Hashable) -> bool:
    attributes = evaluations.table.attributes
    return name in attributes.columns and attributes[name].dtype.kind in "iuf"


def _categories(values: pd.Series) -> tuple[Ints, list[str]]:
    """Each row's place among the sorted texts, or -1."""
    filled = values.notna().to_numpy()
    key = column_key(values[filled])
    ordered = isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered
    if ordered:
        ranks = np.zeros(len(key.names), dtype=np.intp)
        ranks[key.codes] = values[filled].cat.codes
    order = np.argsort(ranks if ordered else key.names.to_numpy(dtype=object), kind="stable")
    codes = np.full(len(values), -1)
    codes[filled] = np.argsort(order)[key.codes]
    return codes, key.names.take(order).tolist()


def _attribute(
    evaluations: Evaluations, name: Hashable, rows: Ints, arrays: Arrays | None
) -> dict[str, Any]:
    """What it is and, given `arrays`, its values."""
    values = _values(evaluations, name, rows)
    said = {"id": f"a:{name}", "name": {"text": str(name), "literal": literal(name)}}
    if holds_numbers(evaluations, name):
        numbers = values.to_numpy(float, na_value=np.nan)
        distinct = pd.unique(numbers[np.isfinite(numbers)])
        kind = {
            "kind": "number",
            "distinct": len(distinct),
            "whole": bool((distinct % 1 == 0).all()),
        }
        packed = {"values": arrays.add(numbers, "<f8"), "categories": []} if arrays else {}
    else:
        codes, names = _categories(values)
        kind = {"kind": "category", "distinct": len(names), "whole": False}
        packed = {"values": arrays.add(codes, "<i4"), "categories": names} if arrays else {}
    return {"attribute": said | {"label": str(name)} | kind} | packed


def pack_attributes(evaluations: Evaluations, rows: Ints, names: Iterable[Hashable]) -> bytes:
    arrays = Arrays()
    columns = [_attribute(evaluations, name, rows, arrays) for name in names]
    return arrays.after({"columns": columns, "details": []})


def pack_unasked(evaluations: Evaluations, rows: Ints) -> bytes:
    """Every attribute, with as many values and further details as are cheap to send."""
    arrays, table, names = Arrays(), evaluations.table, attribute_names(evaluations)
    room = min(_UNASKED_COLUMNS, _UNASKED_CELLS // max(len(rows), 1))
    columns = [
        _attribute(evaluations, name, rows, arrays if place < room else None)
        for place, name in enumerate(names)
    ]
    shown = {*names, *table.left_out}
    others = [c for c in table.schema.ignored if c not in shown and c in table.frame.columns]
    room = max(room - len(names), 0)
    details = [(str(name), _texts(evaluations, name, rows)) for name in others[:room]]
    details += _facts(evaluations, rows)
    return arrays.after(
        {
            "columns": columns,
            "details": [{"label": label, **arrays.texts(key)} for label, key in details],
            "omitted": len(others[room:]),
        }
    )


def _texts(evaluations: Evaluations, name: Hashable, rows: Ints) -> Key:
    key = column_key(_values(evaluations, name, rows))
    texts = ("" if text == UNKNOWN else shorten(text, _DETAIL_LENGTH) for text in key.names)
    return named(key.codes, list(map(rounded_text, texts)))


def _facts(evaluations: Evaluations, rows: Ints) -> Iterator[tuple[str, Key]]:
    """What a database knows of its methods and datasets."""
    about = evaluations.table.about
    for role, known in (("method", about.methods), ("dataset", about.datasets)):
        for fact in dict.fromkeys(fact for facts in known.values() for fact in facts):
            if (role, fact) != ("method", "url"):
                label = fact if role == "method" else f"dataset {fact}"
                yield label, known_fact(evaluations, rows, role, fact)
