"""A file's format, from its content and its name. Each reader is imported when it is needed."""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from ...core.errors import NoResultsYet, StrepError, shorten
from .. import limits
from ..raw_table import RawTable
from .choices import Choices, one_table, only_table, with_notices
from .file_content import FORMATS, decode, load
from .runs_file import is_runs_file

_MARKDOWN_RULE = re.compile(
    r"^[ \t>]*+\|?[ \t]*+:?-++:?[ \t]*+(?:[|+][ \t]*+:?-++:?[ \t]*+)++\|?[ \t]*+$", re.M
)
_TABULAR = re.compile(r"\\begin\s*\{\w*(?:tab[ul]|tblr)", re.I)


def read_file(path: Path, choices: Choices) -> RawTable:
    try:
        table = _read(load(path), path, choices)
        limits.check_shape(*table.frame.shape)
    except StrepError as error:
        kind = NoResultsYet if isinstance(error, NoResultsYet) else StrepError
        raise kind(f"Cannot read {shorten(str(path), 200)!r}. {error}") from error.__cause__
    return replace(table, decimal=choices.decimal or table.decimal)


def _read(data: bytes, path: Path, choices: Choices) -> RawTable:
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    if suffixes & {".pkl", ".pickle"}:
        from .pickled import read_pickle

        return only_table(read_pickle(data, choices), choices)
    if data[:4] == b"PAR1" and (data[-4:] == b"PAR1" or ".parquet" in suffixes):
        from .parquet import read_parquet

        return only_table(read_parquet(data), choices)
    if is_runs_file(data):
        from .runs import read_runs

        return only_table(read_runs(data, path.name), choices)
    if zipfile.is_zipfile(io.BytesIO(data)):
        from .excel import read_workbook

        return read_workbook(data, choices)
    try:
        text, notices = decode(data, choices.encoding)
    except StrepError as error:
        if suffixes & {".xls", ".xlsx", ".xlsm"}:
            raise StrepError(
                "The workbook is old, encrypted or damaged. Save it as .xlsx, with no password."
            ) from error
        raise
    del data  # as large as the text
    return with_notices(_read_text(_without_fence(text), suffixes, path.stem, choices), notices)


def _read_text(text: str, suffixes: set[str], stem: str, choices: Choices) -> RawTable:
    match _format(text, suffixes):
        case "json":
            from .json_file import json_tables

            return one_table(json_tables(text, stem, choices), choices)
        case "markdown":
            from .markdown import markdown_tables

            return one_table(markdown_tables(text, stem, choices), choices)
        case "html":
            from .report import is_report, read_report

            if is_report(text):
                return only_table(read_report(text), choices)
            from .html_page import read_page

            return read_page(text, choices)
        case "latex":
            from .latex import latex_tables

            return one_table(latex_tables(text, choices), choices, by_quality=True)
    from .delimited import delimited_tables

    return one_table(delimited_tables(text, choices), choices)


def _format(text: str, suffixes: set[str]) -> str:
    start = text.lstrip()[:2000]
    _check_start(start)
    if suffixes & {".json", ".jsonl", ".ndjson"} or re.match(r'\[?\s*\{\s*"', start):
        return "json"
    if suffixes & {".md", ".markdown"}:
        return "markdown"
    is_tex = bool(suffixes & {".tex", ".latex"})
    if (is_tex and "\\" in text) or (start[0] in "\\%{" and _TABULAR.search(text)):
        return "latex"
    if re.match(r"<(!doctype|html|\?xml)", start, re.I):
        return "html"
    if _MARKDOWN_RULE.search(text[:20_000]):
        return "markdown"
    is_page = start[0] == "<" or suffixes & {".html", ".htm"}
    return "html" if is_page and re.search("<table", text, re.I) else "delimited"


def _check_start(start: str) -> None:
    if not start:
        raise NoResultsYet("It is empty. Write a header row, then a row per method.")
    if start.startswith("%PDF"):
        raise StrepError(f"It is a PDF document, not a table. Save the table as {FORMATS}.")
    if start.startswith("version https://git-lfs"):
        raise StrepError("It is only a Git LFS pointer. Fetch the file with `git lfs pull`.")


def _without_fence(text: str) -> str:
    """The content of a file that is one code block, as copied from a chat or a README."""
    if not text[:100].lstrip().startswith("```") or text.count("```") != 2:
        return text
    block = re.fullmatch(r"```\w*[ \t]*\n(.*)```", text.strip(), re.S)
    return block[1] if block else text
