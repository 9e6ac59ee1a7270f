"""What is on screen: the benchmark, its environments, the axes and the selection."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Ints
from ..core.axes import SHOW, available, check_axis, default_axes
from ..core.blocks import block_of, matching
from ..core.errors import StrepError, choose, listing, unknown
from ..core.evaluations import Evaluations
from ..core.findings import FEW
from ..core.keys import text_of
from ..core.outcome import Outcome

_SIDE_BY_SIDE = 3
"""More environments than this crowd the scatter, so only the first is shown at the start."""


@dataclass(frozen=True, kw_only=True)
class View:
    current_dataset: str
    current_task: str
    current_environments: tuple[str, ...]
    x: Hashable
    y: Hashable
    show: str
    selection: tuple[Hashable, ...]
    issuer: str | None
    badges: tuple[Hashable, ...] | None


VIEW = tuple(field.name for field in fields(View))


def settle(outcome: Outcome, asked: Mapping[str, Any], earlier: Mapping[str, Any]) -> View:
    """The view that has what is `asked`, or an error; of `earlier`, what still applies is kept."""
    evaluations = outcome.evaluations
    rows, place = np.ones(len(evaluations), dtype=bool), {}
    # What is asked for comes first, so that a new task may bring its dataset along.
    for role in sorted(("dataset", "task"), key=lambda role: not asked.get(f"current_{role}")):
        name, present = f"current_{role}", _names(evaluations, role, rows)
        if asked.get(name) is not None:
            place[name] = text_of(asked[name])
        else:
            place[name] = earlier[name] if earlier.get(name) in present else present[0]
        if place[name] not in present:
            raise unknown(role, place[name], present)
        rows &= matching(evaluations, {role: place[name]})
    environments = _environments(evaluations, rows, asked, earlier)
    x, y = _axes(outcome, rows, environments, asked, earlier)
    wanted = {**earlier, **asked}
    issuer = wanted.get("issuer")
    if issuer is not None and not isinstance(issuer, str):
        raise StrepError(f"issuer is text, not {issuer!r}. Write issuer='Our lab', say.")
    return View(
        current_dataset=place["current_dataset"],
        current_task=place["current_task"],
        current_environments=environments,
        x=x,
        y=y,
        show=choose("show", wanted.get("show") or SHOW[0], SHOW),
        selection=_selection(evaluations, asked["selection"])
        if "selection" in asked
        else earlier.get("selection", ()),
        issuer=issuer,
        badges=_badges(evaluations, wanted.get("badges"), "badges" in asked),
    )


def _names(evaluations: Evaluations, role: str, rows: Bools) -> list[str]:
    return evaluations.keys[role].take(np.flatnonzero(rows)).used()


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _environments(
    evaluations: Evaluations, rows: Bools, asked: Mapping[str, Any], earlier: Mapping[str, Any]
) -> tuple[str, ...]:
    present = _names(evaluations, "environment", rows)
    chosen = [text_of(name) for name in _several(asked.get("current_environments"))]
    for name in chosen:
        if name not in present:
            raise unknown("environment", name, present)
    if "current_environments" not in asked:
        chosen = [name for name in earlier.get("current_environments", ()) if name in present]
    if not chosen:
        first = evaluations.sizes[evaluations.comparison[rows.argmax()]]
        chosen = present[:1] if len(present) > _SIDE_BY_SIDE and first >= FEW else present
    return tuple(dict.fromkeys(chosen))


def _axes(
    outcome: Outcome,
    rows: Bools,
    environments: tuple[str, ...],
    asked: Mapping[str, Any],
    earlier: Mapping[str, Any],
) -> tuple[Hashable, Hashable]:
    evaluations = outcome.evaluations

    def within(names: tuple[str, ...]) -> Bools:
        return rows & matching(evaluations, {"environment": names})

    shown = block_of(outcome, within(environments))
    lead = shown if len(environments) == 1 else block_of(outcome, within(environments[:1]))
    present, chosen = available(shown), []
    for axis, default in zip("xy", default_axes(lead), strict=True):
        name = asked.get(axis, earlier.get(axis))
        if asked.get(axis) is not None and check_axis(evaluations, name) not in present:
            raise unknown("axis for the current dataset, task and environments:", name, present)
        chosen.append(name if name in present else default)
    return chosen[0], chosen[1]


def rows_of(evaluations: Evaluations, labels: Iterable[Hashable]) -> Ints:
    """The position of each label in `scores.table`, or -1."""
    own = evaluations.labels.to_flat_index()
    return np.asarray(own.get_indexer(pd.Index(list(labels), tupleize_cols=False)))


def _selection(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    labels = _several(given)
    rows = rows_of(evaluations, labels) if all(map(pd.api.types.is_hashable, labels)) else None
    if rows is None or (rows < 0).any():
        absent = labels if rows is None else [labels[i] for i in np.flatnonzero(rows < 0)]
        raise StrepError(
            f"The selection names {listing(absent)}, which scores.table has no row for. Give its "
            f"row labels, such as {listing(evaluations.labels[:3].tolist())}, in a tuple."
        )
    return tuple(evaluations.labels[pd.unique(rows)].tolist())


def _badges(evaluations: Evaluations, given: Any, strict: bool) -> tuple[Hashable, ...] | None:
    names = _several(given)
    kept = [evaluations.column(n).name for n in names if strict or n in evaluations.by_name]
    return tuple(kept) or None
