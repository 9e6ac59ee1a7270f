"""`verify`: whether a label follows from a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.arrays import Bools
from ...core.blocks import block_of
from ...core.errors import StrepError, counted, listing
from ...core.evaluations import Evaluations
from ...core.findings import SETTING
from ...core.keys import UNKNOWN
from ...core.notices import Notice, warn
from ...core.schema import ROLES
from ...core.scores import Scores, outcome_of
from ...files import PathLike
from ...label import Label
from ...label.digest import unnumbered
from ...label.facts import REPORTED
from ...reading import Results, open_results
from ...reading.own_files import under_schema
from ...widgets.reading_options import column_names
from .drawing import retouches
from .figures import as_stated, differences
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
    try:
        found = _against(label, recipe, scored)
    except DAMAGE as error:
        raise damaged(label.name, error) from error
    if found and scored.unapplied:
        return [f"The label filters by {listing(scored.unapplied)}, which the data lack.", *found]
    return found


def _at_setting(evaluations: Evaluations, facts: Any) -> Bools:
    keys = ((evaluations.keys[role], facts[role] or UNKNOWN) for role in SETTING)
    return np.asarray(np.all([(key.names == name)[key.codes] for key, name in keys], axis=0))


def _against(label: LabelFile, recipe: Recipe, scored: Rescored) -> list[str]:
    facts: Any = label.facts
    inside, before = (_at_setting(own, facts) for own in (scored.outcome.evaluations, scored.whole))
    setting = ", ".join(f"{role} {facts[role]!r}" for role in SETTING if facts[role])
    if not inside.any():
        return [f"The data have no results for {setting}, or none that pass the label's filters."]
    unlisted = scored.whole.keys["method"].take(np.flatnonzero(scored.unlisted & before)).used()
    if unlisted and (recipe.filters or label.record["rules"]["told"]):
        finding = f"The label leaves out {listing(unlisted)} by name, beside its stated filters."
        warn([Notice("left_out_by_name", finding, warns=True)])
    block = block_of(scored.outcome, inside)
    common = as_stated(label, block, recipe.filters, int(before.sum() - inside.sum()))
    names, method = common.block.names(), facts["method"]
    alike = [i for i, name in enumerate(names) if unnumbered(name) == unnumbered(method)]
    alike.sort(key=lambda i: names[i] != method)
    if not alike:
        place = f" for {setting}" if setting else ""
        return [f"The data have no result of {method!r}{place} that the label's rules compare."]
    return min((differences(label, common, i, recipe) for i in alike[:_MOST_NAMESAKES]), key=len)


def _unconfirmed(label: LabelFile, scored: Rescored) -> list[Notice]:
    claimed = [p["label"] for p in label.facts["properties"] if p["origin"] != REPORTED]
    if not claimed or scored.outcome.whole.table.about.measured:
        return []
    finding = (
        f"The label says how strep-widgets got {listing(claimed)}, and these data do not, so that "
        "was not checked."
    )
    fix = "Verify it against the runs file or the report."
    return [Notice("origin_unchecked", finding, warns=True, fix=fix)]


def _read_otherwise(recipe: Recipe, results: Results) -> Iterator[Notice]:
    """The label's schema is its issuer's word, so the reader hears where the table's differs."""
    try:
        usual = results.schema.properties
    except StrepError:
        usual = {}
    departures = [
        f"{name!r} with {field}={own!r}, not {theirs!r}"
        for name in recipe.needed
        if name in usual and name in recipe.schema.properties
        for field in ("unit", "better", "label")
        if (own := getattr(recipe.schema.properties[name], field))
        != (theirs := getattr(usual[name], field))
    ]
    if departures:
        finding = f"The label reads the table in a way of its own: {'; '.join(departures)}."
        yield Notice("read_otherwise", finding, warns=True)
    roles = (name for role in ROLES for name in getattr(recipe.schema, role))
    used = {*recipe.schema.properties, *recipe.schema.repeat, *roles}
    # Our own CSV has columns that were worked out, which no label scores.
    there = column_names(under_schema(results, recipe.schema)[0]) - used
    if unused := [name for name in {**usual, **recipe.schema.ignored} if name in there]:
        finding = (
            f"The label ignores {listing(unused, len(unused))}, which the data have. "
            "Leaving a measurement out can make a winner."
        )
        yield Notice("columns_ignored", finding, tuple(unused), warns=True)
