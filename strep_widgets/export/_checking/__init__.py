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
from .figures import Comparer
from .label_file import DAMAGE, LabelFile, damaged, read_label
from .rescoring import Rescored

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
    file, scores = read_label(label), getattr(getattr(data, "model", data), "scores", data)
    is_scored = isinstance(scores, Scores)
    results = open_results(outcome_of(scores).whole.table.source if is_scored else data)
    try:
        found = (*_against_data(file, results), *retouches(file))
    except DAMAGE as error:
        raise damaged(file.name, error) from error
    return Verification(not found, found)


def _against_data(label: LabelFile, results: Results) -> list[str]:
    try:
        scored = Rescored(label, results)
    except StrepError as error:
        return [f"The data cannot be scored by the label's rules. {error}"]
    warn([*_unconfirmed(label, scored), *_read_otherwise(scored, results)])
    found = _against(label, scored)
    if found and scored.unapplied:
        return [f"The label filters by {listing(scored.unapplied)}, which the data lack.", *found]
    return found


def _at_setting(evaluations: Evaluations, facts: Any) -> Bools:
    keys = ((evaluations.keys[role], facts[role] or UNKNOWN) for role in SETTING)
    return np.asarray(np.all([(key.names == name)[key.codes] for key, name in keys], axis=0))


def _against(label: LabelFile, scored: Rescored) -> list[str]:
    facts = label.facts
    inside, before = (_at_setting(own, facts) for own in (scored.outcome.evaluations, scored.whole))
    setting = ", ".join(f"{role} {facts[role]!r}" for role in SETTING if facts[role])
    if not inside.any():
        return [f"The data have no results for {setting}, or none that pass the label's filters."]
    unlisted = scored.whole.keys["method"].take(np.flatnonzero(scored.unlisted & before)).used()
    if unlisted and (scored.filters or label.record["rules"]["told"]):
        finding = f"The label leaves out {listing(unlisted)} by name, beside its stated filters."
        warn([Notice("left_out_by_name", finding, warns=True)])
    block = block_of(scored.outcome, inside)
    names, method = block.names(), facts["method"]
    alike = [i for i, name in enumerate(names) if unnumbered(name) == unnumbered(method)]
    alike.sort(key=lambda i: names[i] != method)
    if not alike:
        place = f" for {setting}" if setting else ""
        return [f"The data have no result of {method!r}{place} that the label's rules compare."]
    comparer = Comparer(label, block, scored.filters, int(before.sum() - inside.sum()))
    return min(map(comparer.differences, alike[:_MOST_NAMESAKES]), key=len)


def _unconfirmed(label: LabelFile, scored: Rescored) -> Iterator[Notice]:
    claimed = [p["label"] for p in label.facts["properties"] if p["origin"] != REPORTED]
    if claimed and not scored.whole.table.about.measured:
        says = f"The label says how strep-widgets got {listing(claimed)}"
        finding = f"{says}, and these data do not, so that was not checked."
        fix = "Verify it against the runs file or the report."
        yield Notice("origin_unchecked", finding, warns=True, fix=fix)


def _read_otherwise(scored: Rescored, results: Results) -> Iterator[Notice]:
    """The label's schema is its issuer's word, so the reader hears where the table's differs."""
    try:
        usual = results.schema.properties
    except StrepError:
        usual = {}
    departures = [
        f"{name!r} with {field}={own!r}, not {theirs!r}"
        for name in scored.needed
        if name in usual and name in scored.schema.properties
        for field in ("unit", "better", "label")
        if (own := getattr(scored.schema.properties[name], field))
        != (theirs := getattr(usual[name], field))
    ]
    if departures:
        finding = f"The label reads the table in a way of its own: {'; '.join(departures)}."
        yield Notice("read_otherwise", finding, warns=True)
    roles = (name for role in ROLES for name in getattr(scored.schema, role))
    used = {*scored.schema.properties, *scored.schema.repeat, *roles}
    # Our own CSV has columns that were worked out, which no label scores.
    there = column_names(under_schema(results, scored.schema)[0]) - used
    if unused := [name for name in {**usual, **scored.schema.ignored} if name in there]:
        finding = (
            f"The label ignores {listing(unused, len(unused))}, which the data have. "
            "Leaving a measurement out can make a winner."
        )
        yield Notice("columns_ignored", finding, tuple(unused), warns=True)
