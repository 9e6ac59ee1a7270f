"""`Results`: a table of results with whatever its file says about it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from ..core.errors import StrepError, counted
from ..core.notices import Notice
from ..core.schema import Schema
from ..core.table import About
from .formats.frames import snapshot
from .infer.options import Options
from .interpret import interpret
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
    _notices: tuple[Notice, ...] = field(default=(), kw_only=True)
    """What was decided while the file was read."""
    _caption: str = field(default="", kw_only=True)
    """What is written above or below a printed table."""
    _decimal: str | None = field(default=None, kw_only=True)
    """The decimal mark of the text cells, where the caller has stated it."""
    _literal: bool = field(default=False, kw_only=True)
    """The values are taken at their word: none is a placeholder, and none is negated."""
    _private: bool = field(default=False, kw_only=True)
    """No caller holds `frame`, so it needs no snapshot."""

    def __post_init__(self) -> None:
        if not isinstance(self.frame, pd.DataFrame):
            raise StrepError("Results hold a pandas DataFrame. Use read_results(path) for a file.")

    @cached_property
    def schema(self) -> Schema:
        """How the columns are read: as the file states, and otherwise as inferred."""
        return interpret(raw_table_of(self), Options.of(self.defaults)).schema

    def __repr__(self) -> str:
        rows, columns = self.frame.shape
        return f"Results of {counted(rows, 'row')} and {counted(columns, 'column')}"


def raw_table_of(results: Results) -> RawTable:
    return RawTable(
        frame=results.frame if results._private else snapshot(results.frame),
        schema=results._schema,
        defaults=results.defaults,
        about=About(results.methods, results.datasets, results._caveat, results._measured),
        notices=results._notices,
        caption=results._caption,
        decimal=results._decimal,
        literal=results._literal,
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
        _notices=raw.notices,
        _caption=raw.caption,
        _decimal=raw.decimal,
        _literal=raw.literal,
        _private=private,
    )
