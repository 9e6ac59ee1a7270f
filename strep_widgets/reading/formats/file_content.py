"""A file's bytes, unpacked, and its text."""

import bz2
import gzip
import io
import lzma
import os
import re
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ...core.errors import StrepError
from ...core.notices import Notice
from .. import limits

FORMATS = "CSV, TSV, Excel (.xlsx), Parquet, JSON, JSON Lines, Markdown, HTML or LaTeX"
_PACKINGS: tuple[Any, ...] = (gzip.open, bz2.open, partial(lzma.open, format=lzma.FORMAT_XZ))
_BROKEN = (OSError, EOFError, zlib.error, lzma.LZMAError)
_NARROW = ["utf_8", "utf_16", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_NOT_TEXT = f"It is not text, nor a whole file of another known format. Save it as {FORMATS}."
_WINDOWS = Notice(
    "encoding",
    "The file is not UTF-8, so it is read as Windows-1252. If names look wrong, "
    "use read_results(path, encoding=...).",
)


def load(path: Path) -> bytes:
    if re.match(r"\w{2,}:/", str(path)):
        raise StrepError(
            "Nothing is fetched from the network. Download the file and pass its path."
        )
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises in an unreadable folder)
        raise StrepError(f"There is no such file. Check the path, which starts from {Path.cwd()}.")
    try:
        limits.check_bytes(path.stat().st_size)
        return _unpacked(path.read_bytes())
    except _BROKEN as error:
        raise StrepError(f"{error}. Check that the file is whole and may be read.") from error


def _unpacked(data: bytes) -> bytes:
    """Each library knows its own files, whatever they are called."""
    for unpack in _PACKINGS:
        with unpack(io.BytesIO(data)) as file:
            parts, size = [], 0
            with suppress(*_BROKEN):
                parts.append(file.read(1))
            while parts and (part := file.read(1 << 24)):
                parts.append(part)
                limits.check_bytes(size := size + len(part))
            if parts:
                return b"".join(parts)
    return data


def decode(data: bytes, encoding: str | None) -> tuple[str, tuple[Notice, ...]]:
    if encoding is not None:
        return _checked(_as_stated(data, encoding)), ()
    # Tables are full of symbols, which the library would count against valid UTF-8. So nothing is
    # too messy, and only wide text is sampled, for its byte order.
    wide = data[:4000].rstrip(b"\0").count(0) * 8 > len(data[:4000])
    found = from_bytes(
        data,
        cp_isolation=_WIDE if wide else _NARROW,
        threshold=100,
        steps=1,
        chunk_size=256 if wide else 1,
        preemptive_behaviour=False,
    ).best()
    if found is None:
        raise StrepError(_NOT_TEXT)
    return _checked(str(found)), () if found.encoding.startswith("utf") else (_WINDOWS,)


def _as_stated(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, TypeError) as error:
        raise StrepError(f"{encoding!r} is no encoding. Pass one such as 'cp1252'.") from error
    except UnicodeError as error:
        raise StrepError(f"It is not {encoding} text. Save it as UTF-8.") from error


def _checked(text: str) -> str:
    """Text with plain line ends, and without a terminal's colours."""
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    if "\r" in text:
        text = re.sub(r"\r++\n?", "\n", text)
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:4000])) > (2 if "\n" in text else 0):
        raise StrepError(_NOT_TEXT)
    if (at := text.find("\x00")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise StrepError(f"Line {line:,} holds a NUL byte, which no text has. Remove it.")
    return text
