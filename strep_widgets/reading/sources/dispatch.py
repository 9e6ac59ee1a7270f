"""A file's format, from its first bytes and its name."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ...core.errors import StrepError, shorten
from ...core.notices import Notice
from .. import limits
from ..raw_table import RawTable
from .choices import Choices, with_notice
from .delimited import read_delimited
from .excel import read_workbook
from .frames import as_frame
from .json_data import read_json
from .markdown import has_table, read_markdown

_FORMATS = "CSV, TSV, Excel (.xlsx), Parquet, JSON, JSON Lines or Markdown"
_PACKED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_file(path: Path, choices: Choices) -> RawTable:
    try:
        table = _read(load(path), path, choices)
        limits.check_shape(*table.frame.shape)
    except StrepError as error:
        raise StrepError(f"Cannot read {shorten(str(path), 200)!r}. {error}") from error.__cause__
    return replace(table, decimal=choices.decimal or table.decimal)


def load(path: Path) -> bytes:
    """A file's bytes, unpacked."""
    if re.match(r"\w{2,}:/", str(path)):
        raise StrepError(
            "Nothing is fetched from the network. Download the file and pass its path."
        )
    try:
        if not path.is_file():
            raise StrepError(
                f"There is no such file. Check the path, which starts from {Path.cwd()}."
            )
        limits.check_bytes(path.stat().st_size)
        data = path.read_bytes()
        for start, unpack in _PACKED.items():
            if data.startswith(start):
                with unpack(io.BytesIO(data)) as file:
                    parts, size = [], 0
                    while part := file.read(1 << 24):
                        parts.append(part)
                        limits.check_bytes(size := size + len(part))
                return b"".join(parts)
    except StrepError:
        raise
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as error:
        raise StrepError(f"{error}. Check that the file is whole and may be read.") from error
    return data


def _read(data: bytes, path: Path, choices: Choices) -> RawTable:
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, choices)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise StrepError(
            "It is an old or encrypted Excel file. Save it as .xlsx, with no password."
        )
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or ".parquet" in suffixes):
        return _one_only(_parquet(data), choices)
    if suffixes & {".pkl", ".pickle"}:
        return _one_only(_pickle(data, choices), choices)
    text, notice = decode(data, choices.encoding)
    text = _without_fence(text)
    start = text[:2000].lstrip()
    if not start and not text.strip():
        raise StrepError("It is empty. Write a header row, then a row per method.")
    if start[:9].lower() in ("<!doctype", "<html>", "<?xml ver") or start.startswith("%PDF"):
        raise StrepError(
            f"It is a web page or a document, not a table. Save the table as {_FORMATS}."
        )
    if start.startswith("version https://git-lfs"):
        raise StrepError("It is only a Git LFS pointer. Fetch the file with `git lfs pull`.")
    if suffixes & {".json", ".jsonl", ".ndjson"} or re.match(r'\[?\s*\{\s*"', start):
        table = read_json(text, choices)
    elif suffixes & {".md", ".markdown"} or has_table(text[:20_000]):
        table = read_markdown(text, choices)
    else:
        table = _one_only(read_delimited(text, choices), choices)
    return with_notice(table, notice) if notice else table


def _without_fence(text: str) -> str:
    """The content of a file that is one code block, as copied from a chat or a README."""
    if not text[:100].lstrip().startswith("```") or text.count("```") != 2:
        return text
    block = re.fullmatch(r"```\w*[ \t\r]*\n(.*)```", text.strip(), re.S)
    return block[1] if block else text


def _one_only(table: RawTable, choices: Choices) -> RawTable:
    if choices.sheet not in (None, 0):
        raise StrepError("It holds only one table. Leave out sheet=.")
    return table


def decode(data: bytes, encoding: str | None) -> tuple[str, Notice | None]:
    head = data[:4000]
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if marked is None and head.count(0) * 4 > len(head):
        marked = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    notice = None
    try:
        text = data.decode(encoding or marked or "utf-8")
    except (LookupError, TypeError) as error:
        raise StrepError(f"{encoding!r} is no encoding. Pass one such as 'cp1252'.") from error
    except UnicodeError as error:
        if encoding or marked:
            raise StrepError(f"It is not {encoding or marked} text. Save it as UTF-8.") from error
        text = data.decode("cp1252", "replace")
        message = (
            "The file is not UTF-8, so it is read as Windows-1252. If names look wrong, "
            "use read_results(path, encoding=...)."
        )
        notice = Notice("encoding", message)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x1b" in text:  # a terminal's colours
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:4000])) > 2:
        raise StrepError(f"It is not text, nor another known format. Save it as {_FORMATS}.")
    if (at := text.find("\x00")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise StrepError(f"Line {line:,} holds a NUL byte, which no text has. Remove it.")
    return text, notice


def _parquet(data: bytes) -> RawTable:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise StrepError("Parquet needs pyarrow. Run: pip install pyarrow") from error
    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
        return RawTable(frame=file.read(use_pandas_metadata=True).to_pandas())
    except (pyarrow.ArrowException, OSError) as error:
        raise StrepError(f"The Parquet file is damaged ({error}). Write it again.") from error


def _pickle(data: bytes, choices: Choices) -> RawTable:
    if not choices.allow_pickle:
        raise StrepError(
            "It is a pickle, and opening a pickle can run any code. If you trust its source, "
            "use read_results(path, allow_pickle=True)."
        )
    try:
        content = pd.read_pickle(io.BytesIO(data))
    except Exception as error:  # unpickling runs other people's code, which may raise anything
        raise StrepError(f"The pickle does not load ({error!r}). Save the table as CSV.") from error
    return RawTable(frame=as_frame(content))
