"""Notices: what was decided on the user's behalf, or what they should know about the result."""

import inspect
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from .arrays import Ints
from .errors import StrepWarning

_PACKAGE = str(Path(__file__).parent.parent)


@dataclass(frozen=True)
class Notice:
    """One kind of finding, with the columns and the labels of the rows that it concerns."""

    kind: str
    finding: str
    """What was found or decided."""
    columns: tuple[Hashable, ...] = ()
    rows: tuple[Hashable, ...] = field(default=(), repr=False)
    warns: bool = field(default=False, repr=False)
    """Whether it may change a conclusion, and so is also raised as a `StrepWarning`."""
    fix: str = field(default="", kw_only=True)
    """What to write in Python to change it, as a sentence; empty if there is nothing to do."""

    @property
    def message(self) -> str:
        return f"{self.finding} {self.fix}".strip()

    def __str__(self) -> str:
        return self.message


def about_cells(
    kind: str, cells: Mapping[Hashable, Ints], labels: pd.Index, finding: str, fix: str = ""
) -> Iterator[Notice]:
    """A warning, if there are any `cells`: for some columns, the rows concerned."""
    if cells:
        rows = np.unique(np.concatenate([*cells.values()]))
        yield Notice(kind, finding, tuple(cells), tuple(labels[rows]), warns=True, fix=fix)


def gather(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """One notice per kind: a fault of the whole database first, then the other warnings."""
    kinds: dict[str, list[Notice]] = {}
    for notice in notices:
        kinds.setdefault(notice.kind, []).append(notice)
    merged = [alike[0] if len(alike) == 1 else _merge(alike) for alike in kinds.values()]
    return tuple(sorted(merged, key=lambda notice: (notice.kind != "caveat", not notice.warns)))


def _merge(alike: list[Notice]) -> Notice:
    said = list(dict.fromkeys((notice.finding, notice.fix) for notice in alike))
    more = [f"There are {len(said) - 4:,} more of this kind."] if len(said) > 4 else []
    findings, fixes = (list(dict.fromkeys(part)) for part in zip(*said[:4], strict=True))
    return Notice(
        alike[0].kind,
        " ".join(findings + more),
        tuple(dict.fromkeys(column for notice in alike for column in notice.columns)),
        tuple(dict.fromkeys(row for notice in alike for row in notice.rows)),
        any(notice.warns for notice in alike),
        fix=" ".join(filter(None, fixes)),
    )


def warn(notices: Iterable[Notice]) -> None:
    """Raise the notices that may change a conclusion, pointing at the user's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and (
        frame.f_code.co_filename.startswith(_PACKAGE)
        or frame.f_globals.get("__name__", "").startswith(("traitlets", "contextlib"))
    ):
        frame, level = frame.f_back, level + 1
    for notice in notices:
        if notice.warns:
            warnings.warn(notice.message, StrepWarning, stacklevel=level)
