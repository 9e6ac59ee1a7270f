"""`Label`: one evaluation for readers who are no experts, with a record by which to check it.

`js/src/downloads/label.ts` is the record's twin. A stored label must verify in every later
release, and `verify` draws it again, so a change to its facts, digest or drawing is a new version.
"""

import datetime
import json
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core.arrays import Bools
from ..core.blocks import Where, block_of, matching, single
from ..core.errors import StrepError, listing, unknown
from ..core.findings import SETTING
from ..core.keys import text_of
from ..core.outcome import Outcome
from ..core.rule_words import stated_filters
from ..core.schema import ROLES
from ..core.scores import Scores, outcome_of
from ..files import PathLike, as_path, write_atomically
from ..pictures import FORMATS, converted
from ..stored import filter_to_json, hashed_name, stated
from .content import title_of
from .digest import hashed_names
from .facts import Common, LabelFacts, common_of, facts_of
from .render import label_svg

FORMAT, VERSION = "strep-widgets label", 2
RULES = ("weights", "aggregate", "boundaries", "missing", "limits", "scale")


class Label:
    """An energy-style label of one evaluation. It shows itself in a notebook.

    Args:
        scores: From `score(df)` or `explorer.model.scores`.
        name: The method, as `scores.table` names it.
        where: Its dataset, task and environment, if it has several: `{"dataset": "cifar10"}`.
        url: The http or https link in the QR code. The default is the table's own link for the
            method, if there is one; `""` leaves the code out.
        issuer: Who stands behind the measurements.
        date: The date of issue, as a date or as "2025-03-31". The default is today.
        badges: The properties to show, in order. The default is the weightiest of each group.

    Raises:
        StrepError: For bad input, with the cause and the mend.
    """

    def __init__(
        self,
        scores: Scores,
        name: Hashable,
        *,
        where: Where | None = None,
        url: str | None = None,
        issuer: str | None = None,
        date: datetime.date | str | None = None,
        badges: Sequence[Hashable] | None = None,
    ) -> None:
        outcome = outcome_of(scores)
        comparison = outcome.evaluations.comparison
        row = _row_of(outcome, text_of(name), where)
        block = block_of(outcome, comparison == comparison[row])
        position = int(np.searchsorted(block.rows, row))
        common = common_of(block)
        facts = facts_of(common, position, url=url, issuer=issuer, date=date, badges=badges)
        self._svg, self._title = carrying_svg(common, facts), title_of(facts)

    def to_svg(self) -> str:
        """The label as a standalone SVG document, which `verify` can check against the data."""
        return self._svg

    def save(self, path: PathLike) -> Path:
        """Write an .svg file or, with vl-convert-python, a .png or a vector .pdf."""
        target = as_path(path)
        suffix = target.suffix.lower().removeprefix(".")
        if suffix not in FORMATS:
            raise StrepError(
                f"Cannot tell which format {str(target)!r} should have. "
                "End the name in .svg, .png or .pdf."
            )
        return write_atomically(target, converted(self.to_svg(), suffix))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return self._title


def rows_named(outcome: Outcome, name: str, inside: Bools) -> Bools:
    """A method's evaluations; failing any `inside`, also those of its variants."""
    evaluations = outcome.evaluations
    methods = evaluations.keys["method"]
    named = np.asarray(methods.names == name)[methods.codes]
    if not (named & inside).any():
        # Repeats that were kept apart have more to their names than the user's table has.
        plain = evaluations.table.keys["method"].take(evaluations.first_run)
        named |= np.asarray(plain.names == name)[plain.codes]
    if not named.any() and name in outcome.whole.keys["method"].used():
        raise StrepError(f"The filters leave {name!r} out of the comparison. Widen them.")
    if not named.any():
        raise unknown("method", name, methods.take(np.flatnonzero(inside)).used())
    return named


def _row_of(outcome: Outcome, name: str, where: Where | None) -> int:
    evaluations = outcome.evaluations
    methods, inside = evaluations.keys["method"], matching(evaluations, where)
    named = rows_named(outcome, name, inside)
    if not (named & inside).any():
        row, schema = int(named.argmax()), evaluations.table.schema
        found = {r: evaluations.keys[r].name(row) for r in SETTING if getattr(schema, r)}
        raise StrepError(f"{name!r} has no evaluation in {where!r}. Try where={found!r}.")
    rows = np.flatnonzero(single(evaluations, named & inside, what=f"The label of {name!r}"))
    if len(rows) > 1:
        raise StrepError(f"{name!r} has several variants. Name one: {listing(methods.at(rows))}.")
    return int(rows[0])


def carrying_svg(common: Common, facts: LabelFacts) -> str:
    """The label with its record in the SVG's metadata."""
    return label_svg(facts, f"<metadata>{inert_json(_record(common, facts))}</metadata>")


def inert_json(value: object) -> str:
    """JSON with no sign that means something to XML or HTML."""
    text = json.dumps(value, separators=(",", ":"))
    return re.sub("[<>&]", lambda sign: f"\\u{ord(sign[0]):04x}", text)


def _record(common: Common, facts: LabelFacts) -> dict[str, Any]:
    outcome = common.block.outcome
    schema, rules = outcome.whole.table.schema, outcome.rules
    filters = [one for one in stated_filters(outcome) if not one.tells_who(schema)]
    by_name = len(filters) < len(rules.filters)
    unscored = dict.fromkeys(schema.repeat, "repeat")
    unscored |= dict.fromkeys(outcome.whole.table.left_out, "ignored")
    return {
        "format": FORMAT,
        "version": VERSION,
        "facts": facts,
        "hints": {part: common.digest[part] for part in ("methods", "properties", "odd")},
        "schema": {
            **{role: list(map(str, getattr(schema, role))) for role in ROLES},
            "unnamed": {hashed_name(c): role for c, role in unscored.items()},
            "properties": [
                {"column": str(column), **stated(replace(p, description=None, guessed=False))}
                for column, p in schema.properties.items()
            ],
        },
        "rules": {
            **{name: _by_text(getattr(rules, name)) for name in RULES},
            "filters": [{"column": str(one.column), **filter_to_json(one.rule)} for one in filters],
            # A report knows its author's filters only in words.
            "told": [],
            # Those who stay are listed, so that no guess can confirm who was left out.
            "compared": sorted(hashed_names(common.block.names())) if by_name else None,
            "removed": common.removed,
            "repeats": outcome.whole.repeat_mode,
            "keep_failed": outcome.whole.keep_failed,
        },
    }


def _by_text(value: Any) -> Any:
    return {str(key): item for key, item in value.items()} if isinstance(value, Mapping) else value
