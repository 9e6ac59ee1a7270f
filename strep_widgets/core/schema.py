"""What the columns of a results table mean."""

import math
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Literal

import pandas as pd

from .errors import StrepError, choose
from .frozen import FrozenDict

QUALITY = "quality"
RESOURCES = "resources"
WHOLES = {"fraction": 1.0, "%": 100.0}
"""By unit, the most that a proportion can be."""
ROLES = ("method", "dataset", "task", "environment")
NO_MATHJAX = "tex2jax_ignore mathjax_ignore"


def is_number(value: object) -> bool:
    """Whether `value` is a finite real number, and not a truth value."""
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def is_whole(value: object, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


@dataclass(frozen=True, kw_only=True)
class Property:
    """A measured number. Whatever is left at `None` is inferred from the column."""

    group: str | None = None
    better: Literal["higher", "lower"] | None = None
    unit: str | None = None
    """The unit of the numbers as they stand. `"fraction"` is shown as a percentage."""
    label: str | None = None
    description: str | None = None
    icon: str | None = None
    independent_of_task: bool = False
    zero_is_missing: bool | None = None
    scale: Literal["ratio", "log", "range", "percentile"] = "ratio"
    best: float | None = None
    worst: float | None = None
    guessed: bool = False
    """True where the direction rests on no known name."""
    samples: int | None = None
    """For a proportion, such as an accuracy: the number of test cases that it was measured on."""

    def __post_init__(self) -> None:
        for name in ("group", "unit", "label", "description", "icon"):
            value = getattr(self, name)
            if value is not None and not isinstance(value, str):
                raise StrepError(f"A property's {name} is text, not {value!r}. Put it in quotes.")
        if self.group is not None:
            if not self.group.strip():
                raise StrepError("A property's group is empty. Write group='resources', say.")
            object.__setattr__(self, "group", self.group.strip().lower())
        if self.better is not None:
            choose("better", self.better, ("higher", "lower"))
        choose("scale", self.scale, ("ratio", "log", "range", "percentile"))
        if self.samples is not None:
            if not is_whole(self.samples, 1):
                raise StrepError(
                    f"samples is {self.samples!r}. Give the number of test cases as a whole "
                    "number, such as samples=10_000."
                )
            object.__setattr__(self, "samples", int(self.samples))
        self._check_bounds()

    def _check_bounds(self) -> None:
        for name in ("best", "worst"):
            bound = getattr(self, name)
            if bound is None:
                continue
            if not is_number(bound):
                raise StrepError(f"{name}={bound!r} is not a finite number. Give one, or None.")
            if self.scale == "percentile":
                raise StrepError(f"The percentile scale has no fixed end. Leave out {name}=.")
            if self.scale == "log" and bound <= 0:
                raise StrepError(f"{name}={bound!r} has no logarithm. Use scale='range'.")
            object.__setattr__(self, name, float(bound))
        if self.scale == "ratio" and self.best == 0:
            raise StrepError("Nothing has a ratio to best=0. Use scale='range'.")
        if self.best is None or self.worst is None:
            return
        if self.best == self.worst:
            raise StrepError(f"best and worst are both {self.best:g}. Set them apart.")
        implied = "higher" if self.best > self.worst else "lower"
        if self.better not in (None, implied):
            raise StrepError(
                f"best={self.best:g} and worst={self.worst:g} contradict better={self.better!r}. "
                "Swap them, or change the direction."
            )
        object.__setattr__(self, "better", implied)


def follows_table(described: Property) -> bool:
    """Whether it takes the table's scale: it has neither a scale nor a fixed end of its own."""
    return (described.scale, described.best, described.worst) == ("ratio", None, None)


@dataclass(frozen=True, kw_only=True, repr=False)
class Schema:
    """The role of each column, under the user's own names. It prints as a table."""

    method: tuple[Hashable, ...] = ()
    dataset: tuple[Hashable, ...] = ()
    task: tuple[Hashable, ...] = ()
    environment: tuple[Hashable, ...] = ()
    properties: Mapping[Hashable, Property] = field(default_factory=dict)
    ignored: Mapping[Hashable, str] = field(default_factory=dict)
    """Each unused column, and why."""
    reasons: Mapping[Hashable, str] = field(default_factory=dict, compare=False)
    """Why each of the other columns has its role."""
    repeat: tuple[Hashable, ...] = ()
    """The columns among `ignored` that tell repeats apart, such as a seed or a fold."""
    attributes: tuple[Hashable, ...] = ()
    """The columns among `ignored` that describe a row, such as a hyperparameter or a licence."""

    def __post_init__(self) -> None:
        for role in (*ROLES, "repeat", "attributes"):
            named = getattr(self, role)
            columns = named if isinstance(named, list | tuple) else [] if named is None else [named]
            object.__setattr__(self, role, tuple(columns))
        for name in ("properties", "ignored", "reasons"):
            given = getattr(self, name)
            if not isinstance(given, Mapping):
                raise StrepError(f"A schema's {name} is a mapping by column, not {given!r}.")
            object.__setattr__(self, name, FrozenDict(given))
        for column, described in self.properties.items():
            if not isinstance(described, Property):
                raise StrepError(
                    f"{column!r} is described by {described!r}. "
                    "Write Property(group='resources', better='lower'), say."
                )

    def to_frame(self) -> pd.DataFrame:
        """One row per column: its role, its group, direction and unit, and the reason."""
        rows = [
            (column, role, "", "", "", self.reasons.get(column, "given"))
            for role in ROLES
            for column in getattr(self, role)
        ]
        for column, p in self.properties.items():
            better = f"{p.better or ''}{' (guessed)' if p.guessed else ''}"
            reason = self.reasons.get(column, "given")
            rows.append((column, "property", p.group or "", better, p.unit or "", reason))
        rows += [(column, "ignored", "", "", "", why) for column, why in self.ignored.items()]
        return pd.DataFrame(rows, columns=["column", "role", "group", "better", "unit", "reason"])

    def __repr__(self) -> str:
        frame = self.to_frame()
        cells = [list(frame.columns), *([str(cell) for cell in row] for row in frame.to_numpy())]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    def _repr_html_(self) -> str:
        table = self.to_frame().map(str).to_html(index=False, border=0, classes=NO_MATHJAX)
        return re.sub("<(t[dh])>", r'<\1 style="text-align:left">', table)
