"""A model's state as one frozen value. A change makes a new one, or fails and loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Ints
from ..core.errors import StrepError
from ..core.evaluations import Evaluations
from ..core.outcome import Outcome
from ..core.rules import CHECKS, Rules, Weights, check_rules, check_weights
from ..core.schema import Schema
from ..core.scores import Scores
from ..reading import Results, open_results
from ..scoring import read_and_scale
from . import converting, kept_settings
from .view import VIEW, View, rows_of, settle


@dataclass(frozen=True, kw_only=True)
class State:
    data: Any
    results: Results
    reading: Mapping[str, Any]
    """The options of `score` that decide how the table is read."""
    outcome: Outcome
    opening: Weights
    """The weights that Reset restores."""
    view: View

    @property
    def evaluations(self) -> Evaluations:
        return self.outcome.evaluations

    @property
    def rules(self) -> Rules:
        return self.outcome.rules

    @cached_property
    def selected_rows(self) -> Ints:
        return rows_of(self.evaluations, self.view.selection)

    def selected(self) -> pd.DataFrame:
        """The user's own rows behind the selection, every repeat included."""
        table = self.evaluations.table
        runs = np.isin(self.evaluations.of_run, self.selected_rows)
        if table.source_rows is not None:
            runs = runs[table.source_rows] & (table.source_rows >= 0)
        return table.source[runs].copy()

    @property
    def scores(self) -> Scores:
        return Scores(self.outcome)


def opened(data: Any, options: Mapping[str, Any], all_zero: bool = False) -> State:
    """The state for `data` under the options of `score` and of the view."""
    given = {name: value for name, value in options.items() if value is not None}
    reading = {name: given[name] for name in given if name not in CHECKS and name not in VIEW}
    results = open_results(data)
    evaluations, in_force = read_and_scale(results, {n: given[n] for n in given if n not in VIEW})
    weights = check_weights(evaluations, in_force.pop("weights", None), all_zero)
    outcome = Outcome(evaluations, replace(check_rules(evaluations, in_force), weights=weights))
    view = settle(outcome, {name: given[name] for name in VIEW if name in given}, {})
    return State(
        data=data, results=results, reading=reading, outcome=outcome, opening=weights, view=view
    )


def of_outcome(outcome: Outcome) -> State:
    """The opening view of what is already scored."""
    source = outcome.evaluations.table.source
    return State(
        data=source,
        results=open_results(source),
        reading={},
        outcome=outcome,
        opening=outcome.rules.weights,
        view=settle(outcome, {}, {}),
    )


def changed(state: State, changes: Mapping[str, Any], all_zero: bool = False) -> State:
    """`all_zero` admits weights that are all 0, which the sliders can reach."""
    if "data" in changes:
        state = _with_data(state, changes["data"])
    evaluations = state.evaluations
    checks = CHECKS | {"weights": lambda e, given: check_weights(e, given, all_zero)}
    ruled: dict[str, Any] = {
        name: checks[name](evaluations, changes[name]) for name in checks if name in changes
    }
    rules = replace(state.rules, **ruled)
    outcome = state.outcome if rules == state.rules else Outcome(evaluations, rules)
    asked = {name: changes[name] for name in VIEW if name in changes}
    view = settle(outcome, asked, vars(state.view)) if asked else state.view
    return replace(state, outcome=outcome, view=view)


def _with_data(state: State, data: Any) -> State:
    results = open_results(data)
    try:
        after = reread(replace(state, results=results), state.reading)
    except StrepError:
        fitting = kept_settings.reading_options(state.reading, results)
        after = reread(replace(state, results=results), fitting)
    return replace(in_new_units(after, state.evaluations.table.schema), data=data)


def in_new_units(state: State, before: Schema) -> State:
    """Convert the limits and the fixed ends that were given in the units of `before`."""
    schema = state.evaluations.table.schema
    if not (factors := converting.factors(before, schema)):
        return state
    outcome = Outcome(state.evaluations, converting.rules(state.rules, factors))
    reading = converting.reading_options(state.reading, factors, schema)
    return reread(replace(state, outcome=outcome), reading)


def reread(state: State, reading: Mapping[str, Any]) -> State:
    """Read the table again under other options, keeping the settings that still apply."""
    evaluations, in_force = read_and_scale(state.results, reading)
    default = check_weights(evaluations, in_force.get("weights"))
    rules = kept_settings.rules(state.outcome, evaluations, default)
    outcome = Outcome(evaluations, rules)
    selection = kept_settings.selection(state.evaluations, state.selected_rows, evaluations)
    return replace(
        state,
        reading=reading,
        outcome=outcome,
        opening=kept_settings.weights(state.opening, state.evaluations, evaluations) or default,
        view=settle(outcome, {"selection": selection}, vars(state.view)),
    )
