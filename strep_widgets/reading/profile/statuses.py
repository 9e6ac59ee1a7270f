"""The rows that a column marks as failed, in the ways that scripts and schedulers write that."""

import re
from collections.abc import Callable

import numpy as np

from ...core.arrays import Bools
from ..cells.numbers import cell_of
from ..cells.text import MISSING
from ..data import key_of_name, keys_in
from .column import Column
from .names import is_unfinished

# Whole headers, less their `_SUBJECT`. In the vocabulary they would change how others are read.
_EXIT_CODES = keys_in("exit code, exit status, return code, retcode, status code, http status")
_FAILURE_FLAGS = keys_in("failure, error, exception, oom, timeout, timed out, killed, diverged")
_SOUND_FLAGS = keys_in("ok, finished, status")
_SUCCESS_FLAGS = keys_in("success, successful, succeeded, completed")
_ERROR_TEXTS = keys_in(
    "error, exception, traceback, error message, error msg, failure reason, fail reason"
)
_SUBJECT = re.compile("^(is|has|was|run|job|trial|process)")
_CODE = re.compile(r"-?\d+(:\d+)?")
"""Slurm adds the signal, as in "0:9"."""
_EXCEPTION = re.compile(r"[\w.]+(error|exception)|oom|timeout")
_NO_ERROR = ("no", "ok", "false", "success")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")


def _name_of(column: Column) -> str:
    return _SUBJECT.sub("", key_of_name(column.text))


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
    name = _name_of(column)
    if name in _EXIT_CODES and _where(column, _CODE.fullmatch).any():
        sound = r"2\d\d" if "200" in column.key.listed else "0(:0)?"  # HTTP's, or a process's
        return _where(column, lambda cell: _CODE.fullmatch(cell) and not re.fullmatch(sound, cell))
    if name == "status" and column.is_whole:  # 1 may mean "done", unlike 137 or 500
        codes = column.numbers()
        return np.asarray((codes < 0) | ((codes > 123) & (codes // 100 != 2)))
    if name == "errortype" and column.holds_objects:  # or a condition, such as "typo"
        failed = _where(column, _EXCEPTION.fullmatch)
        return failed if failed.any() else None
    if name in _FAILURE_FLAGS and column.form == "flag":
        return _where(column, lambda cell: cell in _YES)
    if name in _SOUND_FLAGS and column.form == "flag":
        return _where(column, lambda cell: cell in _NO)
    if name in _ERROR_TEXTS and column.form in ("text", "empty"):
        failed = _where(column, _is_message)
        return failed if failed.any() and not failed.all() else None
    return None


def _is_message(cell: str) -> bool:
    is_words = cell[0].isalpha() and cell_of(cell) != MISSING and cell not in _NO_ERROR
    return is_words or is_unfinished(cell)


def unsuccessful(column: Column) -> Bools | None:
    """Where "success" is false: the run has crashed, or the model has not solved its task."""
    if _name_of(column) in _SUCCESS_FLAGS and column.form == "flag":
        return _where(column, lambda cell: cell in _NO)
    return None
