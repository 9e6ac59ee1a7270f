"""What the page has of a model's state, so that only the parts that change are sent again."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from . import snapshot
from .attributes import in_use, pack_attributes
from .catalog import catalog
from .packing import pack
from .page_notices import for_page
from .state import State
from .table_change import Layout, layout_of
from .view import PLACE, rows_at, unfiltered


class PageCopy:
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
            if state.losses != before.losses:
                changes["catalog"] = self._catalog | {"notices": for_page(state, private=True)}
            moved = any(state.view[name] != before.view[name] for name in PLACE)
            if moved and not self._catalog["whole"]:
                changes |= self._new_blocks(state)
        if (used := in_use(state)) != self._used or "blocks" in changes:
            self._used, changes["attributes"] = used, pack_attributes(state.whole, self.rows, used)
        return changes | {
            "settings": snapshot.settings_of(state, state.settings),
            "selection": snapshot.selection_of(state),
            "cuts": snapshot.cuts_of(state),
        }

    def _new_catalog(self, state: State) -> dict[str, Any]:
        self.revision += 1
        if (layout := layout_of(state.whole)) != self.layout_at(self.revision):
            self._layouts[self.revision] = layout
        facts = {"revision": self.revision, "whole": snapshot.goes_whole(state.whole)}
        self._catalog = catalog(state) | facts | {"live": True}
        return self._catalog

    def layout_at(self, revision: int) -> Layout | None:
        return next((own for at, own in reversed(self._layouts.items()) if at <= revision), None)

    def _new_blocks(self, state: State) -> dict[str, Any]:
        rows = rows_at(state.whole, state.view) | self._catalog["whole"]
        fits = snapshot.fits(state.whole, rows)
        self.edition += 1
        self.rows = np.flatnonzero(rows & fits)
        return {
            "blocks": pack(unfiltered(state.outcome), rows & fits),
            "refusal": "" if fits else snapshot.too_large(rows),
            "edition": self.edition,
        }
