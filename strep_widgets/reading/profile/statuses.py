"""The rows that a column marks as failed, in the ways that scripts and schedulers write that."""

import re
from collections.abc import Callable

import numpy as np

from ...core.arrays import Bools
from ..cells.numbers import cell_of
from ..cells.text import MISSING
from ..data import key_of_name, listed
from .column import Column
from .names import is_unfinished

_SUBJECT = re.compile("^(is|has|was|run|job|trial|process)")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")


def _is_called(column: Column, names: str) -> bool:
    return _SUBJECT.sub("", key_of_name(column.text)) in listed(names)


def _where(column: Column, holds: Callable[[str], object]) -> Bools:
    flags = np.array([bool(holds(cell.lower())) for cell in column.key.listed])
    return np.asarray(flags[column.key.codes])


def by_status(column: Column) -> Bools:
    """Of a column that is headed "status", "state" or "failed"."""
    if column.header.keys[-1] in ("failed", "crashed"):
        return _where(column, lambda cell: cell in _YES)
    return _where(column, is_unfinished)


def by_other_marks(column: Column) -> Bools | None:
    """By an exit code, a flag or an error message. None if the column is none of these."""
    if _is_called(column, "exit_codes") and column.is_whole:
        codes = np.nan_to_num(column.numbers())
        return np.asarray((codes != 0) & (codes // 100 != 2))  # HTTP's 200 is no failure
    if _is_called(column, "failure_flags") and column.form == "flag":
        return _where(column, lambda cell: cell in _YES)
    if _is_called(column, "sound_flags") and column.form == "flag":
        return _where(column, lambda cell: cell in _NO)
    if _is_called(column, "error_texts") and column.form in ("text", "empty"):
        failed = _where(column, _is_message)
        return failed if failed.any() and not failed.all() else None
    return None


def _is_message(cell: str) -> bool:
    is_words = cell[0].isalpha() and cell_of(cell) != MISSING and cell not in listed("no_error")
    return is_words or is_unfinished(cell)


def unsuccessful(column: Column) -> Bools | None:
    """Where "success" is false: the run has crashed, or the model has not solved its task."""
    if _is_called(column, "success_flags") and column.form == "flag":
        return _where(column, lambda cell: cell in _NO)
    return None
