"""A model's state in the browser's terms: the parts of the wire, and all of them for a report."""

import base64
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.arrays import Bools
from ..core.errors import StrepError
from ..core.evaluations import Evaluations
from ..core.filters import WITHOUT, Filter, method_key, passing
from ..core.keys import text_of
from ..core.rules import score_key, score_keys
from .catalog import catalog, for_page, property_ids
from .packing import cells_per_comparison, holds_numbers, in_use, pack, pack_attributes
from .settings import SETTINGS
from .state import State
from .table_change import Layout, layout_of
from .view import PLACE, rows_at, unfiltered

FORMAT, VERSION = "strep-widgets report", 3
"""The data in a report. Version 1 did not state its version, and 3 holds no filtered row."""
WHOLE_CELLS, WHOLE_COMPARISONS = 1_500_000, 1_000
"""A table within both is sent whole. A larger one goes as its comparisons are shown."""
DRAWN_ROWS, DRAWN_CELLS = 300_000, 6_000_000
"""Past either, what is asked for is too large to draw."""


def fits(evaluations: Evaluations, rows: Bools) -> bool:
    shown = np.bincount(evaluations.comparison[rows], minlength=len(evaluations.sizes)) > 0
    cells = cells_per_comparison(evaluations)[shown].sum()
    return bool(rows.sum() <= DRAWN_ROWS and cells <= DRAWN_CELLS)


def goes_whole(evaluations: Evaluations) -> bool:
    small = (
        cells_per_comparison(evaluations).sum() <= WHOLE_CELLS and len(evaluations) <= DRAWN_ROWS
    )
    return bool(small and len(evaluations.sizes) <= WHOLE_COMPARISONS)


def _too_large(rows: Bools, purpose: str, mend: str) -> str:
    return (
        f"These {rows.sum():,} evaluations are too many {purpose}: the most is {DRAWN_ROWS:,} "
        f"rows and {DRAWN_CELLS:,} measurements. {mend}"
    )


def settings_of(state: State, values: Mapping[str, Any]) -> dict[str, Any]:
    """By name, as in a settings file."""
    return {
        name: setting.to_json(_spelt_out(state) if name == "filters" else values[name])
        for name, setting in SETTINGS.items()
        if setting.typescript
    }


def _spelt_out(state: State) -> dict[Hashable, Filter]:
    return {key: _as_listed(state.whole, key, own) for key, own in state.rules.filters.items()}


def _as_listed(evaluations: Evaluations, key: Hashable, rule: Filter) -> Filter:
    """A filter whose values are exactly the page's: numbers, texts and methods' whole names."""
    if isinstance(rule, tuple):
        return rule
    given = rule[WITHOUT] if isinstance(rule, Mapping) else rule
    values: list[Any] = [text_of(value) for value in given]
    if key in evaluations.table.schema.properties or holds_numbers(evaluations, key):
        values = [_number(text) for text in values]
    elif key == method_key(evaluations):
        answering = evaluations.keys["method"].take(
            np.flatnonzero(passing(evaluations, key, given))
        )
        values = list(dict.fromkeys([*values, *answering.used()]))
    return {WITHOUT: values} if isinstance(rule, Mapping) else values


def _number(text: str) -> float | str:
    try:
        return float(text) if np.isfinite(float(text)) else text
    except ValueError:
        return text


def selection_of(state: State) -> bytes:
    return state.selected_rows.astype("<i4").tobytes()


def cuts_of(state: State) -> dict[str, Any]:
    """By id, the cuts of whatever is not rated within its comparison."""
    outcome, evaluations = state.outcome, state.evaluations
    if state.rules.boundaries == "comparison":
        return {}
    ids = property_ids(evaluations)
    cuts = {ids[column.name]: outcome.index_cuts(column) for column in evaluations.columns}
    for key, group in score_keys(evaluations).items():
        own = "score" if group is None else f"g{evaluations.groups.index(group)}"
        cuts[own] = outcome.fixed_cuts(key, score_key(evaluations))
    return {own: four for own, four in cuts.items() if four}


def report_snapshot(state: State) -> dict[str, Any]:
    """All that a report's page needs, as JSON. Reset there restores these settings."""
    whole, rows = state.whole, np.ones(len(state.whole), dtype=bool)
    if not fits(whole, rows):
        raise StrepError(
            _too_large(rows, "for one file", "Filter it, or write a file per dataset.")
        )
    unsaved = {n: own.checked(whole, None) for n, own in SETTINGS.items() if not own.saved}
    values = state.settings | unsaved | {f"past_{axis}": [state.view[axis]] for axis in "xy"}
    binary = {
        "blocks": pack(unfiltered(state.outcome), rows),
        "attributes": pack_attributes(whole, np.flatnonzero(rows), in_use(state)),
        "selection": selection_of(state),
    }
    published = catalog(replace(state, opening=state.rules.weights))
    return {
        "format": FORMAT,
        "version": VERSION,
        **{name: base64.b64encode(data).decode() for name, data in binary.items()},
        "catalog": published | {"revision": 0, "whole": True, "live": False},
        "settings": settings_of(state, values),
        "cuts": cuts_of(state),
    }


class PageCopy:
    """What the page has of a state, so that only the parts that change are sent again."""

    def __init__(self) -> None:
        self.state: State | None = None
        self.revision = self.edition = 0
        """These count the tables, and the sets of rows that were sent of them."""
        self.rows = np.empty(0, dtype=np.intp)
        self._layouts: dict[int, Layout] = {}
        """The tables that pages may have made changes for, by their first revision."""
        self._used: list[Hashable] = []
        self._catalog: dict[str, Any] = {}

    def changes(self, state: State) -> dict[str, Any]:
        """The wire's traits that bring the page to `state`."""
        before, self.state = self.state, state
        changes: dict[str, Any] = {}
        if before is None or state.whole is not before.whole:
            changes = {"catalog": self._new_catalog(state)} | self._new_blocks(state)
        else:
            if state.about_settings != before.about_settings:
                changes["catalog"] = self._catalog | {"notices": for_page(state, private=True)}
            moved = any(state.view[name] != before.view[name] for name in PLACE)
            if moved and not self._catalog["whole"]:
                changes |= self._new_blocks(state)
        if (used := in_use(state)) != self._used or "blocks" in changes:
            self._used, changes["attributes"] = used, pack_attributes(state.whole, self.rows, used)
        return changes | {
            "settings": settings_of(state, state.settings),
            "selection": selection_of(state),
            "cuts": cuts_of(state),
        }

    def _new_catalog(self, state: State) -> dict[str, Any]:
        self.revision += 1
        if (layout := layout_of(state.whole)) != self.layout_at(self.revision):
            self._layouts[self.revision] = layout
        facts = {"revision": self.revision, "whole": goes_whole(state.whole)}
        self._catalog = catalog(state) | facts | {"live": True}
        return self._catalog

    def layout_at(self, revision: int) -> Layout | None:
        return next((own for at, own in reversed(self._layouts.items()) if at <= revision), None)

    def _new_blocks(self, state: State) -> dict[str, Any]:
        rows = rows_at(state.whole, state.view) | self._catalog["whole"]
        drawable = fits(state.whole, rows)
        mend = "Choose fewer environments or pass a smaller table. model.scores covers all of it."
        self.edition += 1
        self.rows = np.flatnonzero(rows & drawable)
        return {
            "blocks": pack(unfiltered(state.outcome), rows & drawable),
            "refusal": "" if drawable else _too_large(rows, "to draw", mend),
            "edition": self.edition,
        }
