"""A long CSV file that is one even table, read by column. Row by row takes ten times as long."""

from typing import Any

import numpy as np
import pandas as pd

from ..headers.header import read_header
from ..raw_table import RawTable
from . import grid
from .csv_columns import Layout, Numbers, Texts, columns_of
from .heading import HEAD_ROWS, Heading, Row, is_unnamed, is_word


def by_column(
    text: str, separator: str, head: list[Row], heading: Heading, decimal: str | None
) -> RawTable | None:
    """What `grid.below` would give, or None where some row needs a closer look."""
    decimal = decimal or grid.decimal_of(head[:HEAD_ROWS])
    names, sample = heading.names, grid.below(heading, head, decimal).frame
    numeric = {at for at, name in enumerate(names) if name in sample and _measures(sample[name])}
    worded = {at for at, cell in enumerate(head[-1]) if is_word(cell)} - numeric
    places = frozenset(numeric), frozenset(worded)
    found = columns_of(text, Layout(separator, decimal or ".", heading.end, len(names), *places))
    if found is None or (isinstance(found[0], Texts) and names[0] in found[0].texts):
        return None  # the header may stand again below
    frame = pd.DataFrame(
        {name: _typed(name, cells, decimal) for name, cells in zip(names, found, strict=True)},
        copy=False,
    )
    filled = frame.notna()
    if not filled.iloc[:, 1:].any(axis=1).all():
        return None  # a blank line, a remark or a section's heading
    used = [name for name in names if not is_unnamed(name) or filled[name].any()]
    return grid.finished(frame[used], decimal)


def _measures(column: "pd.Series[Any]") -> bool:
    """Whether its digits are surely amounts. Among other whole numbers, "007" may yet come."""
    if column.dtype.kind not in "if" or grid.is_name(column.name):
        return False
    return read_header(str(column.name)).kind == "measure" or bool((column % 1 > 0).any())


def _typed(name: Any, column: Numbers | Texts, decimal: str | None) -> Any:
    if not isinstance(column, Texts):
        return column
    codes, texts = column.codes, [text.strip() or None for text in column.texts]
    cells = np.array([*texts, None] if codes.min() < 0 else texts, dtype=object)
    return pd.Series(grid.typed(name, cells, pd.notna(cells), decimal)).array.take(codes)
