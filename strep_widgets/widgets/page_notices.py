"""Notices as the page shows them, and which comparisons and methods each concerns."""

from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..core import findings
from ..core.arrays import Bools, Ints, combine
from ..core.evaluations import Evaluations
from ..core.notices import Notice, gather
from .state import State

_NAMED = 5
_found: WeakKeyDictionary[Evaluations, list[Notice]] = WeakKeyDictionary()


def _about(evaluations: Evaluations) -> list[Notice]:
    if evaluations not in _found:
        _found[evaluations] = list(findings.about_table(evaluations))
    return _found[evaluations]


def notices_of(state: State, private: bool) -> tuple[Notice, ...]:
    """If `private`, only those that say nothing of a column that is not scored."""
    table = state.whole.table
    unseen = set(table.schema.ignored if private else ())
    quoted = [repr(name) for name in table.left_out if private]
    return gather(
        notice
        for notice in (*state.losses, *_about(state.whole))
        if unseen.isdisjoint(notice.columns) and not any(q in notice.message for q in quoted)
    )


def for_page(state: State, private: bool) -> list[dict[str, Any]]:
    ids = {name: f"p{i}" for i, name in enumerate(state.whole.table.schema.properties)}
    return [
        {
            "kind": notice.kind,
            "message": notice.message,
            "finding": notice.finding,
            "fix": notice.fix,
            "warns": notice.warns,
            "columns": [ids.get(name, f"a:{name}") for name in notice.columns],
            "local": bool(notice.rows),
        }
        for notice in notices_of(state, private)
    ]


def concerns(evaluations: Evaluations, wanted: Bools) -> dict[int, dict[str, Any]]:
    """By comparison and kind of notice: the first few methods that it concerns, and how many."""
    found: dict[int, dict[str, Any]] = {}
    sent = np.unique(evaluations.comparison[wanted])
    for notice in (notice for notice in gather(_about(evaluations)) if notice.rows):
        rows = _rows(evaluations, notice.rows)
        rows = rows[rows["comparison"].isin(sent)].drop_duplicates()
        counts = rows["comparison"].value_counts().to_dict()
        first = rows.groupby("comparison", sort=False).head(_NAMED)
        for comparison, method in zip(*(first[c].tolist() for c in first), strict=True):
            entry = {"methods": [], "count": int(counts[comparison])}
            found.setdefault(comparison, {}).setdefault(notice.kind, entry)["methods"] += [method]
    return found


def _rows(evaluations: Evaluations, labels: tuple[Hashable, ...]) -> pd.DataFrame:
    """The comparison and the method of some runs, whether those are scored or left out."""
    table = evaluations.table
    index = table.frame.index if table.frame.index.is_unique else pd.RangeIndex(len(table.frame))
    runs: Ints = index.to_flat_index().get_indexer(pd.Index(list(labels), tupleize_cols=False))
    runs = runs[runs >= 0]
    own = evaluations.of_run[runs]
    comparison, names = evaluations.comparison[own], evaluations.keys["method"].at(own)
    if (own < 0).any():
        setting = combine(*(table.keys[role].codes for role in findings.SETTING))
        of_setting = np.full(setting.max() + 1, -1)
        of_setting[setting[evaluations.first_run]] = evaluations.comparison
        comparison = of_setting[setting[runs]]
        names = names.where(own >= 0, table.keys["method"].at(runs))
    return pd.DataFrame({"comparison": comparison, "method": names})
