"""What sort of thing a column's cells hold."""

import datetime as dt
import re
from collections.abc import Sequence
from enum import StrEnum, auto

from ..cells.numbers import cell_of, unit_of
from ..cells.text import MISSING, OUT_OF, Cell
from ..headers.header import Header

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d{4}-\d\d-\d\dT|\d\d?[-/.]\d\d?[-/.]\d{4}\b")
_Read = Sequence[tuple[object, Cell | None]]


class Form(StrEnum):
    NUMBER = auto()
    TEXT = auto()
    DATE = auto()
    FLAG = auto()
    EMPTY = auto()


def form_of(sample: Sequence[object], header: Header) -> Form:
    """By some distinct cells of a column of text or objects."""
    cells = [(value, cell) for value in sample if (cell := cell_of(value)) != MISSING]
    if not cells:
        return Form.EMPTY
    if all(str(value).lower() in ("true", "false", "yes", "no") for value, _ in cells):
        return Form.FLAG
    dates = sum(isinstance(v, dt.date) or bool(_DATE.match(str(v)[:30])) for v, _ in cells)
    if dates * 2 > len(cells):
        return Form.DATE
    return Form.NUMBER if _are_numbers(cells, header) and not _are_pairs(cells) else Form.TEXT


def _are_numbers(cells: _Read, header: Header) -> bool:
    family = header.meaning.measure.family if header.meaning.measure else ""
    numbers = sum(c is not None and (not c.unit or bool(unit_of(c.unit, family))) for _, c in cells)
    return numbers >= (0.3 if header.kind == "measure" else 0.7) * len(cells)


def _are_pairs(cells: _Read) -> bool:
    """Cells such as "76/92" beside "70/90" are two numbers, unlike "5/11" beside "6/11"."""
    slashed = {c.unit if c else "" for v, c in cells if isinstance(v, str) and "/" in v}
    return len(slashed) > 1 and any(unit.startswith(OUT_OF) for unit in slashed)
