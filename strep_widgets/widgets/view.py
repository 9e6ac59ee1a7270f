"""The settings that change no score, and among them those that depend on each other: the
benchmark on screen, its environments, the axes and the selection."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Ints, marked
from ..core.axes import available, default_axes
from ..core.blocks import block_of, matching
from ..core.errors import StrepError, listing, unknown
from ..core.evaluations import Evaluations
from ..core.filters import passing, within
from ..core.findings import FEW
from ..core.frozen import FrozenDict
from ..core.keys import text_of
from ..core.outcome import Outcome
from ..core.rules import score_keys
from .settings import SETTINGS, VIEW, attribute_names, check_axis, several

PLACE = ("current_dataset", "current_task", "current_environments")
_SIDE_BY_SIDE = 3
"""More environments than this crowd the scatter, so only the first is shown at the start."""
_PAST_AXES = 12
_ANY = (-np.inf, np.inf)


class View(FrozenDict[str, Any]):
    """A value for each name in `VIEW`, which can be read as an attribute."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def unfiltered(outcome: Outcome) -> Outcome:
    """Every row on its own scale, as the page gets them."""
    if outcome.evaluations is outcome.whole:
        return outcome
    return Outcome(outcome.whole, replace(outcome.rules, scale="ratio", filters=FrozenDict()))


def rows_at(evaluations: Evaluations, place: Mapping[str, Any]) -> Bools:
    dataset, task, environments = (place[name] for name in PLACE)
    return matching(evaluations, {"dataset": dataset, "task": task, "environment": environments})


def settle(outcome: Outcome, asked: Mapping[str, Any], earlier: Mapping[str, Any]) -> View:
    """The view that has what is `asked`, or an error. Of `earlier`, what still applies is kept."""
    whole, view = outcome.whole, dict(earlier)
    for name in VIEW:
        if SETTINGS[name].check and (name in asked or name not in earlier):
            view[name] = SETTINGS[name].checked(whole, asked.get(name))
    if not isinstance(earlier, View) or any(name in asked for name in (*PLACE, "x", "y")):
        view |= _place(outcome, asked, earlier)
        view |= _axes(outcome, view, asked)
    if "selection" in asked:
        view["selection"] = _selection(outcome.evaluations, asked["selection"])
    else:
        moved = any(view[name] != earlier.get(name) for name in PLACE)
        view["selection"] = _staying(outcome, view, moved)
    return View(view)


def _names(evaluations: Evaluations, role: str, rows: Bools) -> list[str]:
    return evaluations.keys[role].take(np.flatnonzero(rows)).used()


def _place(
    outcome: Outcome, asked: Mapping[str, Any], earlier: Mapping[str, Any]
) -> dict[str, Any]:
    whole = outcome.whole
    rows, kept = np.ones(len(whole), dtype=bool), marked([outcome.kept], len(whole))
    place: dict[str, Any] = {}
    # What is asked for comes first, so that a new task may bring its dataset along.
    for role in sorted(("dataset", "task"), key=lambda role: not asked.get(f"current_{role}")):
        name, present = f"current_{role}", _names(whole, role, rows)
        if asked.get(name) is not None:
            place[name] = text_of(asked[name])
        elif earlier.get(name) in present:
            place[name] = earlier[name]
        else:
            place[name] = (_names(whole, role, rows & kept) or present)[0]
        if place[name] not in present:
            raise unknown(role, place[name], present)
        rows &= matching(whole, {role: place[name]})
    return place | {"current_environments": _environments(whole, rows, asked, earlier)}


def _environments(
    evaluations: Evaluations, rows: Bools, asked: Mapping[str, Any], earlier: Mapping[str, Any]
) -> tuple[str, ...]:
    present = _names(evaluations, "environment", rows)
    chosen = [text_of(name) for name in several(asked.get("current_environments"))]
    for name in chosen:
        if name not in present:
            raise unknown("environment", name, present)
    if "current_environments" not in asked:
        chosen = [name for name in earlier.get("current_environments", ()) if name in present]
    if not chosen:
        first = evaluations.sizes[evaluations.comparison[rows.argmax()]]
        chosen = present[:1] if len(present) > _SIDE_BY_SIDE and first >= FEW else present
    return tuple(dict.fromkeys(chosen))


def _axes(outcome: Outcome, view: Mapping[str, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Each axis is the one asked for, or the latest of its past ones that has values here."""
    evaluations, whole = outcome.whole, unfiltered(outcome)
    first = {**view, "current_environments": view["current_environments"][:1]}
    rows = rows_at(evaluations, first)[outcome.kept]
    lead = block_of(outcome, rows) if rows.any() else block_of(whole, rows_at(evaluations, first))
    shown = block_of(whole, rows_at(evaluations, view))
    present = [*available(shown), *attribute_names(evaluations)]
    chosen: dict[str, Any] = {}
    for axis, default in zip("xy", default_axes(lead), strict=True):
        past = view[f"past_{axis}"]
        if axis not in asked:
            name = next((name for name in past if name in present), default)
        else:
            name = default if asked[axis] is None else check_axis(evaluations, asked[axis])
        if name not in present:
            raise unknown("axis for the current dataset, task and environments:", name, present)
        latest = axis in asked and f"past_{axis}" not in asked
        order = (name, *past) if latest else (*past[: _PAST_AXES - 1], name)
        chosen |= {axis: name, f"past_{axis}": tuple(dict.fromkeys(order))[:_PAST_AXES]}
    return chosen


def rows_of(evaluations: Evaluations, labels: Iterable[Hashable]) -> Ints:
    """The position of each label among the evaluations, or -1."""
    sought = pd.Index(list(labels), tupleize_cols=False)
    if sought.empty:
        return np.empty(0, dtype=np.intp)
    return np.asarray(evaluations.labels.to_flat_index().get_indexer(sought))


def _selection(evaluations: Evaluations, given: Any) -> tuple[Hashable, ...]:
    labels = several(given)
    rows = rows_of(evaluations, labels) if all(map(pd.api.types.is_hashable, labels)) else None
    if rows is None or (rows < 0).any():
        absent = labels if rows is None else [labels[i] for i in np.flatnonzero(rows < 0)]
        raise StrepError(
            f"The selection names {listing(absent)}, which scores.table has no row for. Give its "
            f"row labels, such as {listing(evaluations.labels[:3].tolist())}, in a tuple."
        )
    return tuple(evaluations.labels[pd.unique(rows)].tolist())


def _staying(outcome: Outcome, view: Mapping[str, Any], moved: bool) -> tuple[Hashable, ...]:
    """The selected rows that pass the filters and, if the view has `moved`, are still on screen."""
    rows = rows_of(outcome.evaluations, view.get("selection", ()))
    rows = rows[rows >= 0]
    if moved and len(rows):
        rows = rows[rows_at(outcome.whole, view)[outcome.kept[rows]]]
    return tuple(outcome.evaluations.labels[rows].tolist())


def rows_in_ranges(outcome: Outcome, view: Mapping[str, Any]) -> Bools | None:
    """The rows on screen within all of the Parallel tab's ranges. None if there is no range, or
    one in multiples of the baseline, which the page then applies."""
    evaluations, brushes = outcome.evaluations, view["ranges"]
    if not brushes or any("multiples" in brush for brush in brushes.values()):
        return None
    rows, scores = rows_at(outcome.whole, view)[outcome.kept], score_keys(evaluations)
    for name, brush in brushes.items():
        rule = tuple(brush["range"]) if "range" in brush else brush["keep"]
        if name in scores:
            values = outcome.score(scores[name]).values
            inside, empty = within(values, rule) if rule else False, np.isnan(values)
        elif name in evaluations.table.schema.properties:
            inside, empty = passing(evaluations, name, rule), ~passing(evaluations, name, _ANY)
        else:
            inside = passing(evaluations, name, rule)
            empty = evaluations.attribute(name).isna().to_numpy()
        rows = rows & (inside | (empty & brush["missing"]))
    return rows
