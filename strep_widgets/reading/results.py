"""`Results`: a table of results with whatever its file says about it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from ..core.errors import StrepError, counted
from ..core.schema import Schema
from .formats.frames import snapshot
from .interpret import interpret
from .options import Options
from .raw_table import RawTable


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """A table of results, as `read_results` returns it. `score` and the explorer take one."""

    frame: pd.DataFrame
    defaults: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    """The file's own options for `score`, such as weights. Arguments override them."""
    methods: Mapping[str, Mapping[str, object]] = field(default_factory=dict, kw_only=True)
    """What is known of each method, such as its "name" and "url"."""
    datasets: Mapping[str, Mapping[str, object]] = field(default_factory=dict, kw_only=True)
    """What is known of each dataset, such as its "name" and "url"."""
    _schema: Schema | None = field(default=None, kw_only=True)
    """What the file states about its columns; it may be partial."""
    _caveat: str = field(default="", kw_only=True)
    """One sentence on a fault of the whole database: a warning, which every label repeats."""
    _measured: Mapping[Hashable, str] = field(default_factory=dict, kw_only=True)
    """How this library got each property that it measured itself."""
    _verbatim: bool = field(default=False, kw_only=True)
    """The values are taken at their word: none is a placeholder, and none is negated."""
    _raw: RawTable | None = field(default=None, kw_only=True)
    """The table as its source gave it, for all that the other fields do not hold."""
    _private: bool = field(default=False, kw_only=True)
    """No caller holds `frame`, so it needs no snapshot."""
    _unmatched: pd.DataFrame | None = field(default=None, kw_only=True)
    _again: "Callable[[], Results] | None" = field(default=None, kw_only=True)
    """Makes a join anew from its files."""

    def __post_init__(self) -> None:
        if not isinstance(self.frame, pd.DataFrame):
            raise StrepError("Results hold a pandas DataFrame. Use read_results(path) for a file.")

    @cached_property
    def schema(self) -> Schema:
        """How the columns are read: as the file states, and otherwise as inferred."""
        return interpret(raw_table_of(self), Options.of(self.defaults)).schema

    @property
    def unmatched(self) -> pd.DataFrame:
        """The rows that `join` left out, with `table` (its position, from 0) and `method`."""
        none = pd.DataFrame(columns=["table", "method"])
        return none if self._unmatched is None else self._unmatched.copy()

    def __repr__(self) -> str:
        rows, columns = self.frame.shape
        return f"Results of {counted(rows, 'row')} and {counted(columns, 'column')}"


def raw_table_of(results: Results) -> RawTable:
    raw = results._raw or RawTable(frame=results.frame)
    return replace(
        raw,
        frame=results.frame if results._private else snapshot(results.frame),
        source=raw.source if results.frame is raw.frame else None,
        schema=results._schema,
        defaults=results.defaults,
        about=replace(
            raw.about,
            methods=results.methods,
            datasets=results.datasets,
            caveat=results._caveat,
            measured=results._measured,
        ),
        verbatim=results._verbatim,
    )


def results_of(raw: RawTable, *, private: bool) -> Results:
    return Results(
        raw.frame,
        defaults=raw.defaults,
        methods=raw.about.methods,
        datasets=raw.about.datasets,
        _schema=raw.schema,
        _caveat=raw.about.caveat,
        _measured=raw.about.measured,
        _verbatim=raw.verbatim,
        _raw=raw,
        _private=private,
    )
