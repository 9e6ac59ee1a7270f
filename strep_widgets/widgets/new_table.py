"""A model's first table, another one, or the same read another way, under what still applies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Ints, combine
from ..core.errors import NoResultsYet, StrepError, listing
from ..core.evaluations import Evaluations
from ..core.notices import Notice
from ..core.schema import ROLES
from ..reading import Results, open_results
from . import reading_options
from .settings import SETTINGS
from .state import (
    AnyState,
    State,
    Waiting,
    changed,
    named_to_score,
    opened,
    selecting_ranges,
    set_anew,
    with_settings,
)
from .table_change import LOST, Carried, Layout, TableChange, carried_weights, layout_of
from .view import PLACE, rows_of

_FREE_OF_THE_TABLE = ("aggregate", "missing", "scale", "show", "issuer")


def begin(data: Any, opener: Callable[..., State], options: Mapping[str, Any]) -> AnyState:
    """`opener` is `opened`, or the like for a settings file."""
    try:
        return opener(data, open_results(data), options)
    except NoResultsYet as reason:
        later = partial(opener, options=reading_options.own_copy(options))
        settings = {name: value for name, value in options.items() if name in SETTINGS}
        return _holding(Waiting(data, later, {}, str(reason)), settings)


def assigned(state: AnyState, changes: Mapping[str, Any]) -> AnyState:
    """The state after an assignment to `data` or to settings."""
    if "data" in changes:
        state = with_source(state, changes["data"])
    settings = {name: value for name, value in changes.items() if name != "data"}
    if isinstance(state, Waiting):
        return _holding(state, settings)
    if "ranges" not in settings and settings.keys() & {"selection", *PLACE}:
        settings["ranges"] = None
    return changed(set_anew(scoring_too(state, settings), settings), settings)


def _holding(waiting: Waiting, changes: Mapping[str, Any]) -> Waiting:
    no_table: Any = None
    held = {**waiting.settings}
    for name, value in changes.items():
        if name in _FREE_OF_THE_TABLE:
            SETTINGS[name].checked(no_table, value)
        held[name] = dict(value) if isinstance(value, Mapping) else value
    return replace(waiting, settings={n: v for n, v in held.items() if v is not None})


def with_source(state: AnyState, data: Any, only_if_new: bool = False) -> AnyState:
    """The state for what `data` holds now; `only_if_new`, the same one if no cell differs."""
    if isinstance(state, Waiting):
        return _arrived(state, data)
    results = open_results(data, again=data is state.data)
    if only_if_new and results.frame.equals(state.results.frame):
        return state
    results, borrows = _described_as(results, state.results)
    asked = state.waiting_reading or Carried("reading", state.reading, layout_of(state.whole))
    try:
        fresh, waiting = opened(data, results, asked.value, state.named_columns), None
    except NoResultsYet:
        raise
    except StrepError:
        # Without a list of properties, a column that has only been renamed is scored, and found.
        fitting = reading_options.fitting(asked.value, reading_options.column_names(results))
        fresh = opened(data, results, fitting | {"properties": None}, state.named_columns)
        waiting = asked
    fresh = in_new_units(fresh, asked.value, asked.layout)
    return _taking_over(replace(fresh, borrows=borrows, waiting_reading=waiting), state)


def _arrived(waiting: Waiting, data: Any) -> AnyState:
    """The first rows may lack what a setting names, which must not keep them from the screen."""
    try:
        state = waiting.open(data, open_results(data))
    except NoResultsYet as reason:
        return replace(waiting, data=data, reason=str(reason))
    values = {name: value for name, value in waiting.settings.items() if name != "selection"}
    state = with_settings(scoring_too(state, values), values, Layout({}))
    return replace(state, opening=state.rules.weights)


def _described_as(results: Results, earlier: Results) -> tuple[Results, bool]:
    """A bare frame with all the columns that an earlier file described keeps that description."""
    schema = earlier._schema
    if schema is None or results._schema is not None or results.defaults:
        return results, False
    if not {*schema.properties, *schema.method} <= set(results.frame.columns):
        return results, False
    borrowed = replace(
        results,
        defaults=reading_options.own_copy(earlier.defaults),
        methods=earlier.methods,
        datasets=earlier.datasets,
        _schema=schema,
        _caveat=earlier._caveat,
        _verbatim=earlier._verbatim,
    )
    return borrowed, True


def in_new_units(state: State, reading: Mapping[str, Any], before: Layout) -> State:
    """A newly opened state, read again if `reading` gives properties by other names or units."""
    followed = reading_options.followed(reading, TableChange(before, state.whole))
    if followed != state.reading:
        present = reading_options.column_names(state.results)
        fitting = reading_options.fitting(followed, present)
        if fitting != state.reading:
            state = opened(state.data, state.results, fitting, state.named_columns)
    lost = [
        name
        for name, p in reading_options.described_in(followed).items()
        if (p.best, p.worst) != (None, None) and name not in state.whole.table.schema.properties
    ]
    finding = (
        f"The table as it is now lacks {listing(lost)}, so the fixed best or worst value of that "
        "does not apply."
    )
    notice = Notice(LOST + "ends", finding, tuple(lost), warns=True)
    return replace(state, losses=(notice,) if lost else ())


def reread(state: State, reading: Mapping[str, Any]) -> State:
    """Read the table again under other options, keeping the settings that still apply."""
    fresh = opened(state.data, state.results, reading, state.named_columns)
    return _taking_over(replace(fresh, borrows=state.borrows), state)


def scoring_too(state: State, changes: Mapping[str, Any]) -> State:
    """A state that scores the columns that `changes` name, as `score` would if it were told so."""
    table = state.whole.table
    unscored = set(table.schema.ignored) - {*table.left_out, *state.named_columns}
    if not (new := [name for name in named_to_score(changes) if name in unscored]):
        return state
    return reread(replace(state, named_columns=(*state.named_columns, *new)), state.reading)


def _taking_over(fresh: State, old: State) -> State:
    before = layout_of(old.whole)
    # Each axis follows from its past ones.
    values = {
        name: own for name, own in old.settings.items() if name not in ("selection", "x", "y")
    }
    renamed = renamed_methods(old.whole, fresh.whole, old.renamed)
    losses = (*(notice for notice in old.losses if notice.kind != LOST + "ends"), *fresh.losses)
    fresh = replace(fresh, losses=losses, renamed=renamed)
    after = with_settings(fresh, values, before, old.waiting)
    selected = {role: old.whole.keys[role].at(old.selected_rows) for role in ROLES}
    rows = rows_named(after.evaluations, selected, renamed)
    after = selecting_ranges(changed(after, {"selection": after.evaluations.labels[rows]}))
    opening = carried_weights(old.opening, TableChange(before, after.whole))
    return replace(after, opening=opening or fresh.opening)


def _rows_named(evaluations: Evaluations, names: Mapping[str, pd.Index | Sequence[str]]) -> Ints:
    """For each entry of the four roles' names, its position among the evaluations, or -1."""
    if not len(names["method"]):
        return np.empty(0, dtype=np.intp)
    size, columns = len(evaluations), []
    for role in ROLES:
        key = evaluations.keys[role]
        columns.append(np.concatenate([key.codes, key.names.get_indexer(pd.Index(names[role]))]))
    codes = combine(*(column + 1 for column in columns))
    rows = np.full(codes.max() + 1, -1)
    rows[codes[:size]] = np.arange(size)
    return rows[codes[size:]]


def rows_named(evaluations: Evaluations, names: Any, renamed: Mapping[str, str]) -> Ints:
    """The rows that have or had these `names`, a column for each role, less those that are gone."""
    found = _rows_named(evaluations, names)
    if renamed:
        methods = [renamed.get(name, name) for name in list(names["method"])]
        now = _rows_named(evaluations, {**names, "method": methods})
        found = np.where(now >= 0, now, found)
    return found[found >= 0]


def renamed_methods(
    before: Evaluations, after: Evaluations, earlier: Mapping[str, str]
) -> dict[str, str]:
    """Methods' former names, `earlier` ones included, to those that they have now.

    A name made of settings changes as runs arrive, from "forest" to "forest (depth=3)". The row
    keeps its label and its measurements.
    """
    old, new = before.keys["method"], after.keys["method"]
    rows = np.flatnonzero(~new.names.isin(old.names)[new.codes])
    were = rows_of(before, after.labels[rows])
    rows, were = rows[were >= 0], were[were >= 0]
    alike = _measured_alike(before, were, after, rows)
    found = dict(zip(old.at(were[alike]).tolist(), new.at(rows[alike]).tolist(), strict=True))
    older = {former: name for former, name in earlier.items() if former not in old.names}
    return {former: found.get(name, name) for former, name in older.items()} | found


def _measured_alike(before: Evaluations, rows: Ints, after: Evaluations, others: Ints) -> Bools:
    """Whether the first run of each row and of its counterpart agree in every shared property."""
    shared = [name for name in before.by_name if name in after.by_name] if len(rows) else []
    alike = np.full(len(rows), bool(shared))
    for name in shared:
        first, second = (
            own.table.cells[name].by_row(len(own.of_run))[own.first_run[at]]
            for own, at in ((before, rows), (after, others))
        )
        alike &= (first == second) | (np.isnan(first) & np.isnan(second))
    return alike
