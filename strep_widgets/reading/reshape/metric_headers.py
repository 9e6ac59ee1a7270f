"""What the other columns of a long table say about each metric: its unit and its direction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Ints, first_rows, varies_in_group
from ...core.keys import UNKNOWN
from ...core.schema import ROLES
from ..headers.header import Header, read_header, text_of_name
from ..headers.vocabulary import key_of_name
from ..infer.columns import Column

_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_UP = ("higher", "high", "max", "maximize", "maximise", "up", "↑", "higherisbetter")
_DOWN = ("lower", "low", "min", "minimize", "minimise", "down", "↓", "lowerisbetter")
_DIRECTIONS = {
    **dict.fromkeys(("direction", "better", "goal"), (_UP, _DOWN)),
    **dict.fromkeys(("higherisbetter", "greaterisbetter", "higherbetter"), (_YES, _NO)),
    **dict.fromkeys(("maximize", "maximise"), (_YES, _NO)),
    **dict.fromkeys(("lowerisbetter", "lowerbetter", "minimize", "minimise"), (_NO, _YES)),
}
"""By a column's name, the cells that mean up and those that mean down."""


def of_metric(text: str) -> Header:
    """The header of a column that is known to hold measurements."""
    header = read_header(text)
    return replace(header, kind="value") if header.kind in ("unknown", *ROLES) else header


def unit_column(columns: Sequence[Column]) -> Column | None:
    return next((c for c in columns if c.header.keys == ("unit",) and c.form == "text"), None)


def says_direction(column: Column) -> bool:
    return key_of_name(text_of_name(column.name)) in _DIRECTIONS


def additions(columns: Sequence[Column], metrics: Ints) -> list[str]:
    """For each metric, the end of a header, such as "(ms) ↓"."""
    first, unit = first_rows(metrics), unit_column(columns)
    units = [""] * len(first)
    if unit is not None:
        mixed = varies_in_group(unit.key.codes, metrics)[first]
        names = zip(unit.key.at(first), mixed, strict=True)
        units = ["" if differs or name == UNKNOWN else f"({name})" for name, differs in names]
    return [
        f"{u} {arrow}".strip() for u, arrow in zip(units, _arrows(columns, metrics), strict=True)
    ]


def _arrows(columns: Sequence[Column], metrics: Ints) -> list[str]:
    first = first_rows(metrics)
    for column in filter(says_direction, columns):
        up, down = _DIRECTIONS[key_of_name(text_of_name(column.name))]
        if not varies_in_group(column.key.codes, metrics).any():
            cells = map(key_of_name, column.key.at(first))
            return ["↑" if cell in up else "↓" if cell in down else "" for cell in cells]
    return [""] * len(first)


def plain_cells(column: Column) -> "np.ndarray[Any, Any]":
    kind: Any = float if column.series.dtype.kind in "iuf" else object
    return column.series.to_numpy(dtype=kind, na_value=np.nan)


def with_mixed_units(value: Column, unit: Column | None, metrics: Ints) -> "np.ndarray[Any, Any]":
    """The values; as text with their unit where that differs within a metric."""
    cells = plain_cells(value)
    if unit is None or not (mixed := varies_in_group(unit.key.codes, metrics)).any():
        return cells
    cells = cells.astype(object)
    for row in np.flatnonzero(mixed & ~pd.isna(cells)).tolist():
        cells[row] = f"{cells[row]} {unit.key.name(row)}".removesuffix(UNKNOWN)
    return cells
