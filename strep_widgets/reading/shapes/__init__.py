"""A raw table in; a row per run out. Each shape says how well it fits, and reshapes."""

from dataclasses import replace
from typing import Any

import pandas as pd

from ...core.errors import NoResultsYet, StrepError
from ...core.notices import Notice
from ...core.schema import ROLES
from .. import limits
from ..credentials import HIDDEN, holds_credentials, is_secret, without_credentials
from ..data import worded
from ..headers.column_names import distinct_names, is_nameless
from ..options import Options
from ..profile import Profile
from ..raw_table import RawTable
from . import blocks, crossed, history, long, paired, totals, trackers, turned
from .draft import Draft

__all__ = ["Draft", "reshape", "without_totals"]

_LAYOUTS = (crossed.crossed, turned.turned, long.long)


def _laid_out(draft: Draft) -> Draft | None:
    """Of the layouts that fit, the one with the best grounds is taken."""
    fits = [fit for layout in _LAYOUTS if (fit := layout(draft))]
    return max(fits, key=lambda fit: fit.tier).draft if fits else None


_STEPS = (
    totals.total_rows,
    blocks.names_above,
    _laid_out,
    paired.paired_cells,
    trackers.unnamed_runs,
    trackers.unnumbered_folds,
    trackers.rounds,
    trackers.nested_runs,
    history.history,
)
"""Each returns the reshaped draft, or None where it does not fit."""


def reshape(raw: RawTable, options: Options) -> Draft:
    """Columns that the caller or the source has given a role stay as they are."""
    draft = _first_draft(raw, options)
    for step in (_laid_out,) if raw.verbatim else _STEPS:
        draft = step(draft) or draft
    return _with_credentials_hidden(draft)


def without_totals(
    frame: pd.DataFrame, decimal: str | None = None
) -> tuple[pd.DataFrame, tuple[Notice, ...]]:
    """A frame whose columns have distinct names, less the rows that sum up the others."""
    cut = totals.total_rows(Draft(RawTable(frame=frame), Options(), frame, Profile(frame, decimal)))
    return (cut.profile.frame, cut.raw.notices) if cut else (frame, ())


def _first_draft(raw: RawTable, options: Options) -> Draft:
    limits.check_shape(*raw.frame.shape)
    if raw.frame.empty:
        raise NoResultsYet(
            f"The table is empty: it has no {'columns' if len(raw.frame) else 'rows'}. "
            "Pass one with a row per method and a column per measurement."
        )
    stacked = turned.stacked(raw.frame, options.mentioned(raw.schema))
    source = raw.frame if stacked is None else stacked
    frame, said = _with_distinct_names(source)
    naming = replace(options, schema=None).naming(*ROLES)
    profile = Profile(_with_index_columns(frame), raw.decimal, options.left_out, naming)
    titled = (column.name for column in profile.headed(*ROLES) if column.header.exact)
    profile.find_keys(naming or {*titled})
    draft = Draft(raw, options, source if raw.source is None else raw.source, profile)
    return draft.saying(*([] if stacked is None else [worded("turned")]), *said)


def _with_distinct_names(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[Notice]]:
    old: list[Any] = frame.columns.tolist()
    if frame.columns.nlevels > 1:
        old = [tuple("" if is_nameless(part) else part for part in name) for name in old]
    try:
        new = distinct_names(old)
    except TypeError as error:
        raise StrepError("A column's name is a list or a mapping. Name it with text.") from error
    changed = [(n, o) for n, o in zip(new, old, strict=True) if n is not o]
    if frame.columns.dtype.kind in "OU" and type(frame.columns) is pd.Index and not changed:
        return frame, []
    frame = frame.copy(deep=False)
    frame.columns = pd.Index(new, dtype=object, name=frame.columns.name, tupleize_cols=False)
    renamed = tuple(name for name, was in changed if not is_nameless(was))
    return frame, [worded("duplicate_headers", renamed)] if renamed else []


def _with_index_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Named row labels become columns too, so that they can have a role."""
    index = frame.index
    if index.nlevels == 1 and index.name is None:
        return frame
    frame = frame.copy(deep=False)
    for level, name in reversed(list(enumerate(index.names))):
        values = index.get_level_values(level)
        title = f"level_{level}" if name is None else name
        if (name is not None or values.dtype.kind not in "iu") and title not in [*frame.columns]:
            frame.insert(0, title, values.array)
    return frame


def _with_credentials_hidden(draft: Draft) -> Draft:
    """From here on no cell holds one, so no name, notice or attribute can."""
    naming, shown = draft.in_roles, draft.profile.shown
    secrets = {c.name: HIDDEN for c in shown if c.name not in naming and is_secret(c)}
    blanked = {
        column.name: column.key.names.map(without_credentials).take(column.key.codes).array
        for column in shown
        if column.name in naming or column.header.exact
        if column.name not in secrets and holds_credentials(column)
    }
    if not (names := (*secrets, *blanked)):
        return draft
    notice = worded("credentials", names)
    return replace(draft.with_cells(secrets | blanked), secrets=frozenset(secrets)).saying(notice)
