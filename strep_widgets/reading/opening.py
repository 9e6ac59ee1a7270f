"""Whatever the caller has, as `Results`."""

import inspect
import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from ..core.errors import StrepError, choose, shorten
from ..files import PathLike, as_path
from .formats.file import Choices
from .formats.optuna_study import is_study
from .formats.registry import read_file, read_object
from .formats.sklearn_search import is_search
from .results import Results, results_of

_MOST_CALLS = 8
"""How often a function may return another function."""


def open_results(data: Any, again: bool = False) -> Results:
    """Any kind of `data` as it stands now, safe from later edits; `again`, a join too."""
    for _ in range(_MOST_CALLS):
        data = _call(data) if _is_function(data) else data
    if isinstance(data, Results):
        return data._again() if again and data._again else data
    if _gives_results(data):
        return open_results(data._strep_results_())
    if isinstance(data, str | os.PathLike):
        return replace(read_results(data), _private=True)
    return results_of(read_object(data), private=True)


def can_be_read_again(data: Any) -> bool:
    """Whether `data` leads to results that may grow: a path, runs, a study, search or function."""
    if isinstance(data, Results):
        return data._again is not None
    kinds = (_gives_results, is_study, is_search, _is_function)
    return isinstance(data, str | os.PathLike) or any(is_kind(data) for is_kind in kinds)


def _gives_results(data: Any) -> bool:
    return hasattr(type(data), "_strep_results_")


def _is_function(data: Any) -> bool:
    return callable(data) and not isinstance(data, type) and not _gives_results(data)


def _call(function: Callable[[], Any]) -> Any:
    name = shorten(getattr(function, "__name__", type(function).__name__))
    if inspect.iscoroutinefunction(function):
        raise StrepError(f"The function {name} is async. Pass a plain function, or its result.")
    try:
        data = function()
    except StrepError:
        raise
    except Exception as error:  # the caller's own code, which may raise anything
        raise StrepError(
            f"The function {name} failed with {type(error).__name__}: {shorten(str(error), 300)}. "
            "It must take no arguments and return a table of results."
        ) from error
    if data is None:
        raise StrepError(f"The function {name} returned None. Return the table of results.")
    return data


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
    from .formats.paper import read_folder

    if not isinstance(allow_pickle, bool):
        raise StrepError(f"allow_pickle is True or False, not {allow_pickle!r}.")
    if decimal is not None:
        choose("decimal", decimal, (".", ","))
    target, choices = as_path(path), Choices(allow_pickle, sheet, decimal, encoding)
    read = read_folder if os.path.isdir(target) else read_file  # noqa: PTH112
    return results_of(read(target, choices), private=False)
