"""A model's state as one frozen value. A change makes a new one, or fails and loses nothing."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.evaluations import Evaluations
from ..core.notices import Notice
from ..core.outcome import Outcome
from ..core.rules import Rules, Weights, check_rules, check_weights
from ..reading import Results, open_results
from ..scoring import read_and_scale
from . import reading_options
from .settings import RULES, SETTINGS, VIEW
from .table_change import LOST, Carried, Fitted, Layout, layout_of
from .view import View, rows_in_ranges, rows_of, settle


@dataclass(frozen=True, kw_only=True)
class State:
    data: Any
    results: Results
    reading: Mapping[str, Any]
    """The options of `score` that decide how the table is read."""
    named_columns: tuple[Hashable, ...] = ()
    """The columns that the caller's settings have named, which are scored if they can be."""
    outcome: Outcome
    opening: Weights
    """The weights that Reset restores."""
    view: View
    waiting: tuple[Carried, ...] = ()
    """The settings that do not fit this table. Each applies again to the first that it fits."""
    waiting_reading: Carried | None = None
    """Likewise `reading` as it was, where this table lacks a column that it named."""
    losses: tuple[Notice, ...] = ()
    """Where earlier tables' settings may have lost their meaning, until each is set anew."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The names that methods had in earlier tables, to those that they have now."""
    borrows: bool = False
    """The data is a bare frame, and `results` adds what an earlier file said of its columns."""

    @property
    def whole(self) -> Evaluations:
        return self.outcome.whole

    @property
    def evaluations(self) -> Evaluations:
        return self.outcome.evaluations

    @property
    def rules(self) -> Rules:
        return self.outcome.rules

    @property
    def settings(self) -> dict[str, Any]:
        return vars(self.rules) | self.view

    @property
    def announced(self) -> list[Carried]:
        """What waits, and would be missed."""
        return [one for one in self.waiting if SETTINGS[one.name].missed]

    @property
    def about_settings(self) -> list[Notice]:
        return [*self.losses, *(one.notice() for one in self.announced)]

    @cached_property
    def selected_rows(self) -> Ints:
        """Positions in `whole`."""
        return rows_of(self.whole, self.view.selection)

    def selected(self) -> pd.DataFrame:
        """The user's own rows behind the selection, every repeat included."""
        table = self.whole.table
        runs = np.isin(self.whole.of_run, self.selected_rows)
        if table.source_rows is not None:
            runs = runs[table.source_rows] & (table.source_rows >= 0)
        return table.source[runs].copy()


@dataclass(frozen=True)
class Waiting:
    """In place of a state, until the source has its first result."""

    data: Any
    open: Callable[[Any, Results], State]
    settings: Mapping[str, Any]
    """As they were given, since there is no table to check them against."""
    reason: str
    results: None = None


AnyState: TypeAlias = State | Waiting


def named_to_score(options: Mapping[str, Any]) -> tuple[Hashable, ...]:
    """The columns that some settings name, and that only make sense there if they are scored."""
    names = ("weights", "limits", "boundaries", "tolerance", "badges")
    named = (column for name in names for column in SETTINGS[name].columns(options.get(name)))
    return tuple(column for column in named if isinstance(column, str | int))


def opened(
    data: Any, results: Results, options: Mapping[str, Any], named: tuple[Hashable, ...] = ()
) -> State:
    """The state for a table under the options of `score` and of the view."""
    given = {name: value for name, value in options.items() if value is not None}
    reading = reading_options.own_copy(given)
    named = tuple(dict.fromkeys((*named, *named_to_score(given))))
    evaluations, in_force = read_and_scale(
        results, reading | {name: given[name] for name in RULES if name in given}, named
    )
    outcome = Outcome(evaluations, check_rules(evaluations, in_force))
    asked = {name: given[name] for name in VIEW if name in given}
    return State(
        data=data,
        results=results,
        reading=reading,
        named_columns=named,
        outcome=outcome,
        opening=outcome.rules.weights,
        view=settle(outcome, asked, _preferred(results, evaluations)),
    )


def _preferred(results: Results, evaluations: Evaluations) -> dict[str, Any]:
    """As much as applies of the view that a file brings along, as a report does."""
    layout = layout_of(evaluations)
    stored = {name: value for name, value in results.defaults.items() if name in VIEW}
    own = (Carried(n, SETTINGS[n].from_json(value, {}), layout) for n, value in stored.items())
    kept = Fitted(own, evaluations, {}).values
    return {name: SETTINGS[name].checked(evaluations, value) for name, value in kept.items()}


def of_outcome(outcome: Outcome) -> State:
    """The opening view of what is already scored."""
    source = outcome.whole.table.source
    return State(
        data=source,
        results=open_results(source),
        reading={},
        outcome=outcome,
        opening=outcome.rules.weights,
        view=settle(outcome, {}, {}),
    )


def _ruled(state: State, given: Mapping[str, Any], all_zero: bool) -> Outcome:
    names = [name for name in RULES if name in given and name != "weights"]
    checked = {name: SETTINGS[name].checked(state.whole, given[name]) for name in names}
    if "weights" in given:
        checked["weights"] = check_weights(state.whole, given["weights"], all_zero)
    rules = replace(state.rules, **checked)
    return state.outcome if rules == state.rules else Outcome(state.whole, rules)


def changed(state: State, changes: Mapping[str, Any], all_zero: bool = False) -> State:
    """`all_zero` admits weights that are all 0, which the sliders can reach."""
    outcome = _ruled(state, changes, all_zero)
    asked = {name: changes[name] for name in VIEW if name in changes}
    view = settle(outcome, asked, state.view) if asked or "filters" in changes else state.view
    mended = {LOST + name for name in changes}
    losses = tuple(notice for notice in state.losses if notice.kind not in mended)
    return replace(state, outcome=outcome, view=view, losses=losses)


def set_anew(state: State, changes: Mapping[str, Any], by_entry: bool = False) -> State:
    """The state without what waited and `changes` replace. The page knows only the filters and
    limits that are in force, so its changes replace those `by_entry`."""
    names = {*changes, *(f"past_{name}" for name in changes)}
    names |= {"ranges"} if "selection" in changes else set()

    def stays(one: Carried) -> bool:
        if by_entry and one.name in ("filters", "limits"):
            return one.key not in changes.get(one.name, ())
        return one.name not in names

    return replace(state, waiting=tuple(filter(stays, state.waiting)))


def with_settings(
    state: State, values: Mapping[str, Any], meant_for: Layout, waited: Iterable[Carried] = ()
) -> State:
    """The state with as much as fits of settings that were made for other tables."""
    given = [*(Carried(name, value, meant_for) for name, value in values.items()), *waited]
    fitted = Fitted(given, state.whole, state.renamed)
    kept = fitted.values
    outcome = _ruled(state, kept, all_zero=True)
    earlier = state.view | {name: kept[name] for name in VIEW if name in kept}
    asked = {name: kept[name] for name in VIEW if name in kept and SETTINGS[name].check}
    for axis in {"x", "y"} & set(kept):
        past = earlier[f"past_{axis}"] or ()
        if kept[axis] not in past:
            earlier[f"past_{axis}"] = (kept[axis], *past)
            asked.pop(f"past_{axis}", None)
    view = settle(outcome, asked, earlier)
    losses = tuple(dict.fromkeys((*state.losses, *fitted.doubts)))
    waiting = (*state.waiting, *fitted.waiting)
    return replace(state, outcome=outcome, view=view, losses=losses, waiting=waiting)


def selecting_ranges(state: State) -> State:
    """The state whose selection is the rows within the Parallel tab's ranges, if it has any."""
    rows = rows_in_ranges(state.outcome, state.view)
    return state if rows is None else changed(state, {"selection": state.evaluations.labels[rows]})
