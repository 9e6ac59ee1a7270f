"""A file as the formats get it: unpacked, as text on request, with what the caller has said."""

import io
import json
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...core.errors import NoResultsYet, StrepError
from ...core.notices import Notice
from .. import limits

FORMATS = "CSV, TSV, Excel (.xlsx), Parquet, JSON, JSON Lines, Markdown, HTML or LaTeX"
_NOT_TEXT = f"It is not text, nor a whole file of another known format. Save it as {FORMATS}."
_WINDOWS = Notice(
    "encoding",
    "The file is not UTF-8, so it is read as Windows-1252.",
    fix="If names look wrong, use read_results(path, encoding=...).",
)


@dataclass(frozen=True)
class Choices:
    """The keywords of `read_results`."""

    allow_pickle: bool = False
    sheet: str | int | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass
class File:
    path: Path
    choices: Choices = Choices()
    notices: list[Notice] = field(default_factory=list)

    def is_called(self, *suffixes: str) -> bool:
        return any(suffix.lower() in suffixes for suffix in self.path.suffixes[-2:])

    @cached_property
    def data(self) -> bytes:
        from xopen import xopen

        if re.match(r"\w{2,}:/", str(self.path)):
            raise StrepError(
                "Nothing is fetched from the network. Download the file and pass its path."
            )
        if not os.path.isfile(self.path):  # noqa: PTH113  (is_file raises in an unreadable folder)
            raise StrepError(
                f"There is no such file. Check the path, which starts from {Path.cwd()}."
            )
        limits.check_bytes(self.path.stat().st_size)
        try:
            # Without its name, the content alone tells whether it is compressed.
            with xopen(io.BytesIO(self.path.read_bytes()), "rb", threads=0) as file:
                data: bytes = file.read(limits.FILE_BYTES + 1)
        except Exception as error:  # each decompressor has errors of its own
            raise StrepError(f"{error}. Check that the file is whole and may be read.") from error
        limits.check_bytes(len(data))
        return data

    @cached_property
    def text(self) -> str:
        """With plain line ends, and without a terminal's colours or a code block's fence."""
        text = self._decoded().lstrip("\ufeff").rstrip("\x00\x1a")
        text = re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text
        text = re.sub(r"\r++\n?", "\n", text) if "\r" in text else text
        if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:4000])) > (2 if "\n" in text else 0):
            raise StrepError(_NOT_TEXT)
        if (at := text.find("\x00")) >= 0:
            line = text.count("\n", 0, at) + 1
            raise StrepError(f"Line {line:,} holds a NUL byte, which no text has. Remove it.")
        block = re.fullmatch(r"\s*```\w*[ \t]*\n(.*)```\s*", text, re.S)
        return block[1] if block and text.count("```") == 2 else text

    @cached_property
    def start(self) -> str:
        """The beginning of the text, by which most formats are known."""
        if not (start := self.text.lstrip()[:20_000]):
            raise NoResultsYet("It is empty. Write a header row, then a row per method.")
        return start

    def _decoded(self) -> str:
        from charset_normalizer import from_bytes

        if (encoding := self.choices.encoding) is not None:
            try:
                return self.data.decode(encoding)
            except (LookupError, TypeError) as error:
                raise StrepError(
                    f"{encoding!r} is no encoding. Pass one such as 'cp1252'."
                ) from error
            except UnicodeError as error:
                raise StrepError(f"It is not {encoding} text. Save it as UTF-8.") from error
        # The first that fits is taken. A table's symbols would count against valid Unicode.
        unicode = json.detect_encoding(self.data).removesuffix("-sig")
        fitting = from_bytes(
            self.data,
            cp_isolation=[unicode, "cp1252", "latin_1"],
            threshold=100,
            steps=1,
            chunk_size=1,
            preemptive_behaviour=False,
        )
        if (found := fitting.best()) is None:
            raise StrepError(_NOT_TEXT)
        self.notices += [] if found.encoding.startswith("utf") else [_WINDOWS]
        return str(found)
