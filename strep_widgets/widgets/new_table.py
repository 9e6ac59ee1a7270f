"""Another table, or the same one read another way, under the settings that still apply."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.errors import NoResultsYet, StrepError
from ..core.schema import ROLES
from ..reading import Results, open_results
from . import kept_settings, reading_options
from .row_ids import renamed_methods, rows_named
from .state import State, changed, named_to_score, opened, with_settings
from .table_change import Layout, TableChange, layout_of


def with_data(state: State, data: Any) -> State:
    """Score another table, or the same source again, under the settings that still apply."""
    results, borrows = _described_as(open_results(data), state.results)
    before, reading = layout_of(state.whole), state.reading
    try:
        fresh = opened(data, results, reading, state.wanted)
    except NoResultsYet:
        raise
    except StrepError:
        # Without a list of properties, a column that has only been renamed is scored, and found.
        fitting = reading_options.fitting(reading, reading_options.column_names(results))
        fresh = opened(data, results, fitting | {"properties": None}, state.wanted)
    fresh = in_new_units(fresh, reading, before)
    return _taking_over(replace(fresh, borrows=borrows), state, before)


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
        _literal=earlier._literal,
    )
    return borrowed, True


def in_new_units(state: State, reading: Mapping[str, Any], before: Layout) -> State:
    """A newly opened state, read again if `reading` gives properties by other names or units."""
    followed = reading_options.followed(reading, TableChange(before, state.whole))
    if followed != state.reading:
        present = reading_options.column_names(state.results)
        fitting = reading_options.fitting(followed, present)
        if fitting != state.reading:
            state = opened(state.data, state.results, fitting, state.wanted)
    lost = [
        name
        for name, p in reading_options.described_in(followed).items()
        if (p.best, p.worst) != (None, None) and name not in state.whole.table.schema.properties
    ]
    return replace(state, losses=tuple(kept_settings.lost_ends(lost)))


def reread(state: State, reading: Mapping[str, Any]) -> State:
    """Read the table again under other options, keeping the settings that still apply."""
    fresh = replace(opened(state.data, state.results, reading, state.wanted), borrows=state.borrows)
    return _taking_over(fresh, state, layout_of(state.whole))


def scoring_too(state: State, changes: Mapping[str, Any]) -> State:
    """A state that scores the columns that `changes` name, as `score` would if it were told so."""
    table = state.whole.table
    unscored = set(table.schema.ignored) - {*table.left_out, *state.wanted}
    if not (new := [name for name in named_to_score(changes) if name in unscored]):
        return state
    return reread(replace(state, wanted=(*state.wanted, *new)), state.reading)


def _taking_over(fresh: State, old: State, before: Layout) -> State:
    values = {name: value for name, value in old.settings.items() if name != "selection"}
    renamed = renamed_methods(old.whole, fresh.whole, old.renamed)
    fresh = replace(fresh, losses=(*old.losses, *fresh.losses), renamed=renamed)
    after = with_settings(fresh, values, before)
    selected = {role: old.whole.keys[role].at(old.selected_rows) for role in ROLES}
    rows = rows_named(after.evaluations, selected, renamed)
    after = changed(after, {"selection": after.evaluations.labels[rows]})
    opening = kept_settings.weights(old.opening, TableChange(before, after.whole))
    return replace(after, opening=opening or fresh.opening)
