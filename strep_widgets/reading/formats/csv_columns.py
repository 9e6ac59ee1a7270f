"""The columns of a long CSV text, which is parsed in parts, side by side."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...core.arrays import Ints
from .csv_cells import even_rows, strictly

_PART = 4_000_000
"""In characters."""
_THREADS = 4

Numbers = NDArray[np.int64 | np.float64]


class Texts(NamedTuple):
    """Row `i` holds `texts[codes[i]]`, or is empty where its code is -1."""

    codes: Ints
    texts: list[str]


@dataclass(frozen=True)
class Layout:
    """What the first rows promise."""

    separator: str
    decimal: str
    skipped: int
    width: int
    numeric: frozenset[int]
    worded: frozenset[int]
    """Columns that pandas will take for text by itself, which is faster than telling it to."""


def columns_of(text: str, layout: Layout) -> list[Numbers | Texts] | None:
    """None unless every row has the same width. A column that breaks its promise is `Texts`."""
    try:
        with strictly(), ThreadPoolExecutor(min(os.cpu_count() or 1, _THREADS)) as pool:
            parts = pool.map(partial(_read, text, layout), _parts(text, layout.width))
            columns = list(zip(*parts, strict=True))
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        return None
    if broken := {at for at, own in enumerate(columns) if any(part is None for part in own)}:
        numeric, worded = layout.numeric - broken, layout.worded - broken
        return columns_of(text, replace(layout, numeric=numeric, worded=worded))
    return [
        np.concatenate(own) if at in layout.numeric else _joined(own)
        for at, own in enumerate(columns)
    ]


def _parts(text: str, width: int) -> Iterator[slice]:
    """Runs of whole lines, without the blank ones at the end."""
    start, stop = 0, len(text.rstrip("\n")) if text.endswith("\n\n") else len(text)
    while start < stop:
        end = text.find("\n", start + _PART * max(1, width // 200), stop) + 1 or stop
        yield slice(start, end)
        start = end


def _read(text: str, layout: Layout, part: slice) -> list[Any]:
    places, numeric = range(layout.width), layout.numeric
    frame = even_rows(
        text[part],
        layout.separator,
        layout.width,
        skiprows=0 if part.start else layout.skipped,
        dtype=dict.fromkeys({*places} - numeric - layout.worded, object),
        na_values={at: ["", "nan", "NaN"] if at in numeric else [""] for at in places},
        decimal=layout.decimal,
    )
    return [(_numbers if at in numeric else _texts)(frame[at]) for at in places]


def _numbers(cells: "pd.Series[Any]") -> Numbers | None:
    return cells.to_numpy() if cells.dtype.kind in "if" else None


def _texts(cells: "pd.Series[Any]") -> Texts | None:
    codes, distinct = pd.factorize(cells)
    texts = distinct.tolist()
    return Texts(codes, texts) if {*map(type, texts)} <= {str} else None


def _joined(parts: Sequence[Texts]) -> Texts:
    texts: list[str] = []
    for codes, own in parts:
        np.add(codes, len(texts), out=codes, where=codes >= 0)
        texts += own
    return Texts(np.concatenate([codes for codes, _ in parts]), texts)
