"""Cells such as "3.65 / 1.34" whose parts only the caption names, as "CD / P2M" does."""

import re
from collections.abc import Hashable, Set
from dataclasses import replace

import pandas as pd

from ...core.errors import listing
from ...core.notices import Notice
from ..headers.unique_names import distinct_names
from ..infer.columns import Column
from .shape import Shape

_NAMES = re.compile(r"(?<![\w/])([^\W\d][\w@-]*) ?/ ?([^\W\d][\w@-]*)(?![\w@-]| ?/)")
_NUMBER = r"\W{0,3}?(-?\d+(?:\.\d+)?%?)\W{0,3}?"
_PAIR = re.compile(rf"^{_NUMBER}\s*/\s*{_NUMBER}$")


def with_captioned_pairs(shape: Shape, caption: str, keep: Set[Hashable]) -> Shape:
    if len(found := _NAMES.findall(caption[:300])) != 1:
        return shape
    paired = [c for c in shape.columns.values() if c.name not in keep and _holds_pairs(c)]
    if not paired:
        return shape
    parts: list[tuple[Hashable, object]] = []
    for column in shape.columns.values():
        if column in paired:
            halves = column.series.astype("string").str.extract(_PAIR).astype(object)
            parts += [
                (f"{name} ({column.text})", halves[at].array) for at, name in enumerate(found[0])
            ]
        else:
            parts.append((column.name, column.series.array))
    frame = pd.DataFrame(dict(enumerate(c for _, c in parts)), index=shape.columns.frame.index)
    frame.columns = pd.Index(distinct_names([name for name, _ in parts]), dtype=object)
    message = (
        f"Each cell of {listing(column.name for column in paired)} holds two numbers, read as "
        f"{listing(found[0])} by the caption."
    )
    return replace(
        shape.with_cells(frame), notices=(*shape.notices, Notice("paired_cells", message))
    )


def _holds_pairs(column: Column) -> bool:
    if column.form != "text" or column.header.meaning.measure:
        return False
    cells = (str(cell) for cell in column.series.dropna().unique())
    return all(_PAIR.match(cell) or not any(map(str.isalnum, cell)) for cell in cells)
