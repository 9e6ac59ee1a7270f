"""A model's state in the browser's terms, and the browser's changes in the model's."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..core.arrays import Bools, first_rows
from ..core.blocks import matching
from ..core.evaluations import Evaluations
from ..core.rules import score_key, score_keys
from . import kept_settings
from .catalog import every_column
from .ids import Ids, inverse
from .packing import cells_per_comparison
from .settings import by_text
from .state import State, changed, reread

WHOLE_CELLS, WHOLE_COMPARISONS = 1_500_000, 1_000
"""A table within both is sent whole. A larger one goes as its comparisons are shown."""
DRAWN_ROWS, DRAWN_CELLS = 300_000, 6_000_000
"""Past either, what is asked for is too large to draw."""


def shown_rows(state: State) -> Bools:
    view = state.view
    where = {"dataset": view.current_dataset, "task": view.current_task}
    return matching(state.evaluations, where | {"environment": view.current_environments})


def fits(evaluations: Evaluations, rows: Bools) -> bool:
    shown = np.bincount(evaluations.comparison[rows], minlength=len(evaluations.sizes)) > 0
    cells = cells_per_comparison(evaluations)[shown].sum()
    return bool(rows.sum() <= DRAWN_ROWS and cells <= DRAWN_CELLS)


def goes_whole(evaluations: Evaluations) -> bool:
    small = (
        cells_per_comparison(evaluations).sum() <= WHOLE_CELLS and len(evaluations) <= DRAWN_ROWS
    )
    return bool(small and len(evaluations.sizes) <= WHOLE_COMPARISONS)


def too_large(rows: Bools) -> str:
    return (
        f"These {rows.sum():,} evaluations are too many to draw: the explorer takes "
        f"{DRAWN_ROWS:,} rows and {DRAWN_CELLS:,} measurements at a time. Choose fewer "
        "environments or filter the table. score(df) and model.scores still cover all of it."
    )


def shown_comparisons(state: State) -> list[int]:
    """In the order of `current_environments`."""
    evaluations = state.evaluations
    first = first_rows(evaluations.comparison)
    shown = np.flatnonzero(shown_rows(state)[first])
    by_name = dict(
        zip(evaluations.keys["environment"].at(first[shown]), shown.tolist(), strict=True)
    )
    return [by_name[name] for name in state.view.current_environments]


def settings_of(state: State, comparisons: list[int]) -> dict[str, Any]:
    rules, view, ids = state.rules, state.view, Ids(state.evaluations)
    return {
        "weights": {ids.weights[name]: weight for name, weight in rules.weights.items()},
        "aggregate": rules.aggregate,
        "missing": rules.missing,
        "limits": {ids.properties[name]: ends for name, ends in rules.limits.items()},
        "baseline": rules.baseline,
        "shown": comparisons,
        "x": ids.axes[view.x],
        "y": ids.axes[view.y],
        "show": view.show,
        "issuer": view.issuer,
        "badges": view.badges and [ids.properties[name] for name in view.badges],
    }


def selection_of(state: State) -> bytes:
    return state.selected_rows.astype("<i4").tobytes()


def boundaries_of(state: State) -> dict[str, Any]:
    """The boundaries as given, and the cuts of whatever is not rated within its comparison."""
    outcome, evaluations = state.outcome, state.evaluations
    cuts = {column.name: outcome.index_cuts(column) for column in evaluations.columns}
    cuts |= {
        key: outcome.fixed_cuts(key, score_key(evaluations)) for key in score_keys(evaluations)
    }
    ids = Ids(evaluations).axes
    return {
        "given": by_text(state.rules.boundaries),
        "cuts": {ids[name]: four for name, four in cuts.items() if four},
    }


def applied(state: State, patch: Mapping[str, Any], selection: bytes | None) -> State:
    """The state after what the user did on the page."""
    evaluations, ids = state.evaluations, Ids(state.evaluations)
    changes = {
        key: patch[key] for key in ("aggregate", "missing", "baseline", "show") if key in patch
    }
    for key in ("weights", "limits"):
        if key in patch:
            names = inverse(ids.weights)
            changes[key] = {names[short]: value for short, value in patch[key].items()}
    changes |= {axis: inverse(ids.axes)[patch[axis]] for axis in "xy" if axis in patch}
    if "shown" in patch:
        rows = first_rows(evaluations.comparison)[patch["shown"]]
        changes["current_dataset"] = evaluations.keys["dataset"].name(rows[0])
        changes["current_task"] = evaluations.keys["task"].name(rows[0])
        changes["current_environments"] = list(evaluations.keys["environment"].at(rows))
    if selection is not None:
        changes["selection"] = evaluations.labels[np.frombuffer(selection, "<i4")]
    state = changed(state, changes, all_zero=True)
    return _with_column(state, patch["column"]) if "column" in patch else state


def _with_column(state: State, edit: Mapping[str, Any]) -> State:
    name, _ = every_column(state.evaluations.table.schema)[edit["place"]]
    corrections: dict[str, Any] = {k: {name: edit[k]} for k in ("better", "groups") if k in edit}
    return reread(state, kept_settings.corrected(state.reading, corrections or {"ignore": [name]}))
