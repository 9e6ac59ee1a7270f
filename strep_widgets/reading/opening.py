"""Whatever the caller has, as `Results`."""

import os
from dataclasses import replace
from typing import Any, Literal

from ..core.errors import StrepError, choose
from ..files import PathLike, as_path
from .results import Results
from .sources.frames import as_frame


def open_results(data: Any) -> Results:
    """A frame, a path, a dict of columns or a list of records, safe from later edits to it."""
    if isinstance(data, Results):
        return data
    if isinstance(data, str | os.PathLike):
        return replace(read_results(data), _private=True)
    return Results(as_frame(data), _private=True)


def read_results(
    path: PathLike,
    *,
    allow_pickle: bool = False,
    sheet: str | int | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
) -> Results:
    """Read a table of results from a file, or from a database folder in the paper's format.

    CSV, TSV, Excel, Parquet, JSON, JSON Lines and Markdown are read as they are. The last three
    keywords are needed only where a notice or an error asks for them.

    Args:
        path: The file or folder.
        allow_pickle: Open a pickle. That can run code, so allow it only for files you trust.
        sheet: Which of several tables to read: the name of a sheet or a JSON key, or the
            position of a sheet or Markdown table, counted from 0.
        decimal: The decimal mark, where cells such as `1,234` leave it open.
        encoding: The encoding of a text file that is not Unicode, such as `"cp1251"`.

    Raises:
        StrepError: For a file that cannot be read, with the cause and the mend.
    """
    from .sources.choices import Choices
    from .sources.dispatch import read_file
    from .sources.paper import read_folder

    if not isinstance(allow_pickle, bool):
        raise StrepError(f"allow_pickle is True or False, not {allow_pickle!r}.")
    if decimal is not None:
        choose("decimal", decimal, (".", ","))
    target, choices = as_path(path), Choices(allow_pickle, sheet, decimal, encoding)
    return read_folder(target, choices) if os.path.isdir(target) else read_file(target, choices)  # noqa: PTH112
