"""Rows and cells that a tracker or a search leaves to be understood, by `data/tools.toml`."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Bools, Ints, any_in_group, combine, marked, varies_in_group
from ...core.errors import counted
from ...core.schema import ROLES
from ..data import worded
from ..profile import MEASURED, Column, Profile, split_by
from .draft import Draft

_NUMBERS = (*MEASURED, "whole")


def unnamed_runs(draft: Draft) -> Draft | None:
    """DVC names only its experiments, and leaves a branch to its revision."""
    written = draft.profile.written
    filled = {
        column.name: np.where(column.series.isna(), donor.series, column.series)
        for text, donor_text in draft.profile.tool.fills.items()
        if (column := written(text)) and (donor := written(donor_text))
    }
    return draft.with_cells(filled) if filled else None


def unnumbered_folds(draft: Draft) -> Draft | None:
    profile = draft.profile
    if not profile.tool.rows_are_folds:
        return None
    if any(column.header.kind in ("fold", "run") for column in profile.columns.values()):
        return None
    # Numbered through, since only differing matters.
    return draft.with_cells({"fold": np.arange(len(profile.frame))})


def rounds(draft: Draft) -> Draft | None:
    """A search by halving tries its candidates on little data first, where they are quick."""
    column = draft.profile.written(draft.profile.tool.rounds)
    if column is None or column.form != "number" or not column.varies:
        return None
    if draft.options.settles_repeats or column.name in draft.in_roles:
        return None
    kept = column.numbers() == column.parsed.high
    notice = worded("last_round", [column.name], count=counted(int((~kept).sum()), "row"))
    return draft.only(kept).saying(notice)


def nested_runs(draft: Draft) -> Draft | None:
    """The seeds, folds or trials of a parent take what only it has logged, and stand in for it."""
    profile, nests = draft.profile, draft.profile.tool.nests
    run = profile.columns.get(nests["run"]) if nests else None
    parent, name = (profile.written(nests.get(part, "")) for part in ("parent", "name"))
    if not (run and parent and run.series.is_unique) or draft.options.repeats == "keep":
        return None
    above = pd.Index(run.series).get_indexer(pd.Index(parent.series))
    rows = np.arange(len(above))
    has_measured = marked((c.cells.rows for c in profile.of_kind(*_NUMBERS)), len(rows))
    replaced = np.isin(rows, above[has_measured | np.isin(rows, above)])
    if replaced.all() or not replaced.any():
        return None
    draft = draft.with_cells(_inherited(profile, name, above))
    if name is not None:
        repeated = _are_repeats(draft.profile, name, above)
        names = name.array.take(np.where(repeated, above, rows))
        draft = draft.with_cells({name.name: names})
    notice = worded("nested", [parent.name], count=counted(int(replaced.sum()), "parent run"))
    return draft.only(~replaced).saying(notice)


def _inherited(profile: Profile, name: Column | None, above: Ints) -> dict[Hashable, Any]:
    filled, own = {}, np.arange(len(above))
    for column in profile.of_kind(*_NUMBERS, "setting", *ROLES):
        cells = column.array
        for _ in range(0 if column is name else 3):  # a sweep, its trials and their seeds
            empty = np.asarray(pd.isna(cells))
            if profile.kinds[column] in _NUMBERS:  # a child that alone lacks one has failed
                empty = ~any_in_group(~empty, above + 1)
            cells = cells.take(np.where(empty & (above >= 0), above, own))
        filled[column.name] = cells
    return filled


def _are_repeats(profile: Profile, name: Column, above: Ints) -> Bools:
    """The children of each parent under which some setting was run more than once."""
    family = combine(above + 1)
    settings = (c for c in profile.of_kind("setting", "method") if c.name != name.name)
    alike = split_by(family, settings)
    # With no seed logged, their names must show it: "fold-1" and "fold-2", or a tracker's own.
    stems = name.series.astype(str).str.replace(r"^[a-z]+-[a-z]+-\d+$|\d+$", "", regex=True)
    numbered = stems.str.contains(r"(?i)(?:^|seed|fold|split|run|rep(?:eat)?)[\W_]*$", na=False)
    same_stem = ~varies_in_group(pd.factorize(stems.fillna(""))[0], alike)
    differ = numbered.to_numpy(dtype=bool) & same_stem & (np.bincount(alike)[alike] > 1)
    for fold in profile.of_kind("fold"):
        differ |= varies_in_group(fold.codes, alike)
    return any_in_group(differ, family) & (above >= 0)
