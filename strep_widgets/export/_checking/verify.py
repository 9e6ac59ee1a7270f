"""`verify`: whether a label follows from a table."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.blocks import block_of
from ...core.errors import StrepError, counted, listing
from ...core.findings import SETTING
from ...core.keys import UNKNOWN
from ...core.notices import Notice, warn
from ...core.outcome import Outcome
from ...core.scores import Scores, outcome_of
from ...files import PathLike
from ...label import Label
from ...label.digest import unnumbered
from ...label.facts import REPORTED, common_of
from ...reading import Results, open_results
from .drawing import retouches
from .figures import differences
from .label_file import DAMAGE, LabelFile, damaged, read_label
from .rescoring import Recipe, Rescored, recipe_of, rescored

_MOST_NAMESAKES = 200


@dataclass(frozen=True)
class Verification:
    """Whether a label follows from the data. It is false in an `if` unless `ok`."""

    ok: bool
    differences: tuple[str, ...]
    """A sentence for each thing that differs."""

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if self.ok:
            return "The label follows from the data. That does not show that the data are true."
        count = counted(len(self.differences), "difference")
        return "\n- ".join(
            [f"The label does not follow from the data: {count}.", *self.differences]
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def verify(label: PathLike | Label, data: Any) -> Verification:
    """Score `data` by a label's own rules, and compare the result with all that the label shows.

    This shows that a label follows from a table, not that the table is true.

    Args:
        label: The path of a label's SVG.
        data: Whatever `score` takes, such as the path of a table or of an HTML report.

    Raises:
        StrepError: If either cannot be read, or the label carries no facts.
    """
    file, results = read_label(label), _results_of(data)
    recipe = recipe_of(file, results)
    found = (*_against_data(file, recipe, results), *retouches(file))
    return Verification(not found, found)


def _results_of(data: Any) -> Results:
    scores = getattr(getattr(data, "model", None), "scores", getattr(data, "scores", data))
    if isinstance(scores, Scores):
        data = outcome_of(scores).whole.table.source
    return open_results(data)


def _against_data(label: LabelFile, recipe: Recipe, results: Results) -> list[str]:
    try:
        scored = rescored(recipe, results, str(label.facts["method"]))
    except StrepError as error:
        return [f"The data cannot be scored by the label's rules. {error}"]
    warn([*_unconfirmed(label, scored), *_read_otherwise(recipe, results)])
    found = _against(label, recipe, scored.outcome)
    if found and scored.unapplied:
        return [f"The label filters by {listing(scored.unapplied)}, which the data lack.", *found]
    return found


def _against(label: LabelFile, recipe: Recipe, outcome: Outcome) -> list[str]:
    facts: Any = label.facts
    keys = outcome.evaluations.keys
    inside = np.ones(len(outcome.evaluations), dtype=bool)
    for role in SETTING:
        inside &= np.asarray(keys[role].names == (facts[role] or UNKNOWN))[keys[role].codes]
    setting = ", ".join(f"{role} {facts[role]!r}" for role in SETTING if facts[role])
    if not inside.any():
        return [f"The data have no results for {setting}, or none that pass the label's filters."]
    common = replace(common_of(block_of(outcome, inside)), filters=recipe.filters)
    names, method = common.block.names(), facts["method"]
    alike = [i for i, name in enumerate(names) if unnumbered(name) == unnumbered(method)]
    alike.sort(key=lambda i: names[i] != method)
    if not alike:
        place = f" for {setting}" if setting else ""
        return [f"The data have no result of {method!r}{place} that the label's rules compare."]
    try:
        return min((differences(label, common, i) for i in alike[:_MOST_NAMESAKES]), key=len)
    except DAMAGE as error:
        raise damaged(label.name, error) from error


def _unconfirmed(label: LabelFile, scored: Rescored) -> list[Notice]:
    claimed = [p["label"] for p in label.facts["properties"] if p["origin"] != REPORTED]
    if not claimed or scored.outcome.whole.table.about.measured:
        return []
    message = (
        f"The label says how strep-widgets got {listing(claimed)}, and these data do not, so that "
        "was not checked. The runs file or the report does say."
    )
    return [Notice("origin_unchecked", message, warns=True)]


def _read_otherwise(recipe: Recipe, results: Results) -> list[Notice]:
    """The label's schema is its issuer's word, so the reader hears where the table's differs."""
    try:
        usual = results.schema.properties
    except StrepError:
        return []
    departures = [
        f"{name!r} with {field}={own!r}, not {theirs!r}"
        for name in recipe.needed
        if name in usual and name in recipe.schema.properties
        for field in ("unit", "better", "label")
        if (own := getattr(recipe.schema.properties[name], field))
        != (theirs := getattr(usual[name], field))
    ]
    message = (
        f"The label reads the table otherwise than it reads by itself: {'; '.join(departures)}."
    )
    return [Notice("read_otherwise", message, warns=True)] if departures else []
