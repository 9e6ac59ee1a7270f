"""The cells of CSV text. pandas' parser finds them all, so no two files are split by two rules.

That parser pads a short row without a word, so each line gets a last cell that marks its end.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .heading import Row

_END, _NO_SEPARATOR = "\x1f", "\x1e"


class Rows(NamedTuple):
    rows: list[Row]
    open_quote: bool
    """The last row has a quote that is never closed."""


def rows_of(text: str, separator: str) -> Rows:
    """Rows of any length, as text. All cells are read as one column, which needs no padding."""
    # The last quote is a cell of its own, unless it has one to close.
    marked = _marked(text, separator).replace("\n", separator) + f'{_END}"'
    options = {"sep": _NO_SEPARATOR, "lineterminator": separator, "usecols": [0], "names": [0]}
    with strictly():
        cells = _parsed(marked, separator, **options, dtype=object, na_filter=False)[0].to_numpy()
    open_quote = cells[-1] != f'{_END}"'
    ends = np.flatnonzero(cells == _END).tolist()
    found = cells.tolist()
    if len(ends) < marked.count(_END) - 1:
        found = [cell.replace(f"{separator}{_END}{separator}", "\n") for cell in found]
    found[-1] = found[-1].removesuffix(_END)
    edges = pairwise([-1, *ends, *([len(found)] if open_quote else [])])
    rows = (tuple(found[start + 1 : end]) for start, end in edges)  # tuples spare the collector
    return Rows([() if row == ("",) else row for row in rows], open_quote)


def even_rows(lines: str, separator: str, width: int, **options: Any) -> pd.DataFrame:
    """Call it within `strictly`. Raises ParserError unless each line is a row of `width` cells."""
    marked = _marked(lines, separator)
    frame = _parsed(marked, separator, sep=separator, names=range(width + 1), **options)
    # A mark adds two characters, and a cell of several lines would hold one, too.
    expected = (len(marked) - len(lines)) // 2 - options["skiprows"]
    if len(frame) != expected or not (frame[width] == _END).all():
        raise pd.errors.ParserError
    return frame


def _marked(text: str, separator: str) -> str:
    text = text.replace(_END, " ").replace(_NO_SEPARATOR, " ")
    ended = text if text.endswith("\n") else f"{text}\n"
    return ended.replace("\n", f"{separator}{_END}\n")


@contextmanager
def strictly() -> Iterator[None]:
    """The filters that parsing needs. They hold for all threads, so only one may set them."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)
        # Older versions of pandas need the option to read every digit.
        warnings.filterwarnings("ignore", "The 'float_precision' argument is deprecated")
        yield


def _parsed(text: str, separator: str, **options: Any) -> pd.DataFrame:
    frame: pd.DataFrame = pd.read_csv(
        io.BytesIO(text.encode("utf-8", "replace")),
        header=None,
        index_col=False,
        skip_blank_lines=False,
        keep_default_na=False,
        skipinitialspace=separator not in "\t " and " " in text,  # which slows the parser
        float_precision="round_trip",
        low_memory=False,
        **options,
    )
    return frame
