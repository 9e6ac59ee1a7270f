"""Every format and tool: how it is known, and what reads it. The first that finds a table wins."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import NoResultsYet, StrepError, shorten
from .. import limits
from ..raw_table import RawTable
from . import frames, optuna_study, own_csv, parameters, sklearn_search
from .candidates import Merit, Tables, by_measurements, by_quality, by_trade_off, one_table
from .file import FORMATS, Choices, File

_MARKDOWN_RULE = r"(?m)^[ \t>]*+\|?[ \t]*+:?-++:?[ \t]*+(?:[|+][ \t]*+:?-++:?[ \t]*+)++\|?[ \t]*+$"
_TABULAR = r"(?is)\A[\\%{].*\\begin\s*\{\w*(?:tab[ul]|tblr)"


class Format(NamedTuple):
    fits: Callable[[File], object]
    read: Callable[[File], Tables]
    merit: Merit = by_measurements
    """Which of several tables is read."""


def _module(name: str, function: str = "tables") -> Callable[..., Any]:
    """A function that is imported, with its parser, once something needs it."""
    return lambda *given: getattr(import_module(f".{name}", __package__), function)(*given)


def _shows(pattern: str) -> Callable[[File], object]:
    return lambda file: re.search(pattern, file.start)


def _refused(reason: str) -> Callable[[File], Tables]:
    def refuse(_: File) -> Tables:
        raise StrepError(reason)

    return refuse


def _json(file: File) -> Tables:
    content = _module("json_file", "content_of")(file.text)
    return _of_document(content, file.path.stem, file.choices.decimal)


def _is_parquet(file: File) -> bool:
    return file.data[:4] == b"PAR1" and (file.data[-4:] == b"PAR1" or file.is_called(".parquet"))


def _is_other_workbook(file: File) -> bool:
    starts = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
    return file.is_called(".xls", ".xlsx", ".xlsm") and file.data.startswith(starts)


def _is_latex(file: File) -> object:
    if file.is_called(".tex", ".latex"):
        return "\\" in file.text
    return re.match(_TABULAR, file.text.lstrip())


def _holds_html_table(file: File) -> object:
    is_page = file.start[0] == "<" or file.is_called(".html", ".htm")
    return is_page and re.search("(?i)<table", file.text)


_OLD_WORKBOOK = "The workbook is old, encrypted or damaged. Save it as .xlsx, with no password."
_PDF = f"It is a PDF document, not a table. Save the table as {FORMATS}."
_LIST_TABLE = f"A list-table of reStructuredText is not read. Save the table as {FORMATS}."
_POINTER = "It is only a Git LFS pointer. Fetch the file with `git lfs pull`."
FILES = (
    Format(lambda file: file.is_called(".pkl", ".pickle"), frames.read_pickle),
    Format(_is_parquet, frames.read_parquet),
    Format(lambda file: _module("runs_file", "is_runs_file")(file.data), _module("runs")),
    Format(lambda file: zipfile.is_zipfile(io.BytesIO(file.data)), _module("excel")),
    Format(_is_other_workbook, _refused(_OLD_WORKBOOK)),
    Format(lambda file: file.data.startswith(b"%PDF"), _refused(_PDF)),
    Format(_shows(r"\Aversion https://git-lfs"), _refused(_POINTER)),
    Format(_shows(r"(?m)^\.\. list-table::"), _refused(_LIST_TABLE)),
    Format(lambda file: file.is_called(".json", ".jsonl", ".ndjson"), _json, by_trade_off),
    Format(_shows(r'\A\[?\s*\{\s*"'), _json, by_trade_off),
    Format(lambda file: file.is_called(".md", ".markdown"), _module("markdown")),
    Format(_is_latex, _module("latex"), by_quality),
    Format(_shows(r"(?s)\A<.{0,2000}?html[^>]* data-strep-report"), _module("report")),
    Format(_shows(r"(?i)\A<(!doctype|html|\?xml)"), _module("html_page"), by_quality),
    Format(lambda _: True, _module("terminal")),
    Format(_shows(_MARKDOWN_RULE), _module("markdown")),
    Format(_holds_html_table, _module("html_page"), by_quality),
    Format(lambda _: True, _module("delimited")),
)
OBJECTS = (
    (optuna_study.is_study, optuna_study.read_study),
    (sklearn_search.is_search, sklearn_search.read_search),
)
DOCUMENTS = (_module("lm_eval"), _module("benchmarks"))
"""Of JSON and the same in Python. Each also gets a name for a model that has none."""
FRAMES: tuple[Callable[[RawTable], RawTable], ...] = (
    frames.with_logged_models,
    frames.with_records_spread,
    sklearn_search.with_candidates,
    optuna_study.with_constraints,
    own_csv.with_names_restored,
)
"""What a tool's table needs however it arrives. Each step leaves any other table as it is."""


def read_file(path: Path, choices: Choices) -> RawTable:
    file = File(path, choices)
    try:
        tried = ((row, row.read(file)) for row in FILES if row.fits(file))
        found, tables = next(pair for pair in tried if pair[1])
        table = one_table(tables, choices.sheet, found.merit)
        limits.check_shape(*table.frame.shape)
    except StrepError as error:
        kind = NoResultsYet if isinstance(error, NoResultsYet) else StrepError
        raise kind(f"Cannot read {shorten(str(path), 200)!r}. {error}") from error.__cause__
    table = replace(table, decimal=choices.decimal or table.decimal)
    return _completed(table.with_notices(*file.notices), has_none=found.read is _json)


def read_object(data: Any) -> RawTable:
    if isinstance(data, Mapping) or (frames.are_records(data) and data):
        table = one_table(_of_document(data, "model", None), None, by_trade_off)
    else:
        read = next((read for fits, read in OBJECTS if fits(data)), None)
        table = read(data) if read else RawTable(frame=frames.as_frame(data))
    return _completed(table, has_none=True)


def _of_document(content: Any, name: str, decimal: str | None) -> Tables:
    of_tools = filter(None, (read(content, name) for read in DOCUMENTS))
    tables: Tables = next(of_tools, None) or _module("json_file")(content, decimal)
    return tables


def _completed(table: RawTable, has_none: bool) -> RawTable:
    """A source that states its schema has said all there is."""
    if table.schema is None and table.frame.columns.is_unique:
        for step in FRAMES:
            table = step(table)
        table = parameters.with_types(table, has_none)
    return table
