"""`strep-widgets check`: which changes between two tables fail, as Markdown."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analysis._changes import Matched, changes, matched
from ..core.arrays import Ints, narrow
from ..core.errors import counted, unknown
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.ranges import SLACK
from ..core.rule_words import exactly, range_text, scale_and_filters
from ..core.schema import QUALITY, ROLES, Property
from ..core.scores import Scores
from ..core.units import display_of, significant
from ..export._checking.figures import titled
from ..export._markdown_text import escaped, table

_COSTS = "costs"
_DEFAULTS = {QUALITY: 0.01, _COSTS: 0.1}
_MOST_ROWS = 100
"""Of each table, so that the text fits a comment on a pull request."""
_FINDINGS = ("Property", "Before", "After", "Change", "Finding")


@dataclass(frozen=True)
class Gate:
    roles: Sequence[str]
    failures: list[list[str]]
    others: list[list[str]]
    """Rows of text: the `roles`, then the columns of `_FINDINGS`."""
    note: str


def gate(before: Outcome, after: Outcome, given: Mapping[str, float]) -> Gate:
    schemas = [one.whole.table.schema for one in (before, after)]
    properties = {**schemas[0].properties, **schemas[1].properties}
    tolerances = _tolerances(properties, given)
    roles = ["method", *(r for r in SETTING if any(getattr(schema, r) for schema in schemas))]
    rows = matched(before, after)
    gone, come = _only(rows, rows.before, rows.after), _only(rows, rows.after, rows.before)
    whole_rows, infinite = {*gone, *come}, set(_infinite(after))

    def named(key: Sequence[str]) -> list[str]:
        return [name for role, name in zip(ROLES, key, strict=True) if role in roles]

    failures = [[*named(key), "", "", "", "", "vanished"] for key in gone]
    others = [[*named(key), "", "", "", "", "new"] for key in come]
    for change in changes(Scores(before), Scores(after)).to_dict("records"):
        if (key := tuple(change[role] for role in ROLES)) not in whole_rows:
            name = change["property"]
            finding, fails = _judged(change, tolerances[name])
            if change["change"] == "removed" and (key, name) in infinite:
                finding, fails = "became infinite", True
            cells = _cells(name, properties[name], change["before"], change["after"])
            (failures if fails else others).append([*named(key), *cells, finding])
    failures += [[*named(key), *cells] for key, cells in _newly_outside(before, after, rows)]
    return Gate(roles, failures, others, _note(after, given))


def _tolerances(
    properties: Mapping[Hashable, Property], given: Mapping[str, float]
) -> dict[Hashable, float]:
    groups = [str(p.group) for p in properties.values()]
    valid = dict.fromkeys([QUALITY, _COSTS, *groups, *map(str, properties)])
    for key in given:
        if key and key not in valid:
            raise unknown("name in --tolerance:", key, valid)
    found: dict[Hashable, float] = {}
    for name, group in zip(properties, groups, strict=True):
        kind = QUALITY if group == QUALITY else _COSTS
        stated = (given[key] for key in (str(name), group, kind, "") if key in given)
        found[name] = next(stated, _DEFAULTS[kind])
    return found


def _only(rows: Matched, own: Ints, other: Ints) -> list[tuple[str, ...]]:
    alone = np.setdiff1d(own[own >= 0], other)
    return list(rows.keys.loc[alone].itertuples(index=False, name=None))


def _infinite(outcome: Outcome) -> Iterator[tuple[tuple[str, ...], Hashable]]:
    """Scoring takes these measurements for missing."""
    whole = outcome.whole
    for name, cells in whole.table.cells.items():
        rows = whole.of_run[narrow(cells.rows, np.isinf(cells.values))]
        for row in rows[rows >= 0].tolist():
            yield tuple(whole.keys[role].name(row) for role in ROLES), name


def _judged(change: Mapping[Hashable, Any], tolerance: float) -> tuple[str, bool]:
    """The finding, and whether it fails."""
    kind, noise = change["change"], change["within_noise"]
    if kind in ("added", "removed"):
        return "newly reported" if kind == "added" else "no longer reported", False
    if not pd.isna(noise) and noise:
        return f"{kind}, within the noise", False
    if kind == "better":
        return kind, False
    if abs(change["relative"]) <= tolerance + SLACK:
        return f"worse, within {exactly(100 * tolerance)} %", False
    return f"worse by more than {exactly(100 * tolerance)} %", True


def _cells(name: Hashable, described: Property, before: float, after: float) -> list[str]:
    """With as many digits as tell the two values apart."""
    display = display_of(described.unit, np.array([before, after], dtype=float))
    pairs = ([significant(v * display.factor, n) for v in (before, after)] for n in range(3, 13))
    both = next((pair for pair in pairs if pair[0] != pair[1]), ["–", "–"])
    shown = [text if text == "–" else f"{text} {display.unit}".rstrip() for text in both]
    return [titled(described.label or str(name), str(name)), *shown, _share(before, after)]


def _share(before: float, after: float) -> str:
    if not before or np.isnan(before + after):
        return ""
    return (
        f"{'+' if after > before else ''}{significant(100 * (after - before) / abs(before), 2)} %"
    )


def _newly_outside(
    before: Outcome, after: Outcome, rows: Matched
) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """A method that is new and breaks a limit newly breaks it, too."""
    old, new = rows.before[before.kept], rows.after[after.kept]
    for name, met in after.meets.items():
        described = after.whole.table.schema.properties[name]
        finding = f"breaks the limit {range_text(after.rules.limits[name], described.unit)}"
        outside = new[~met & ~np.isin(new, old[~before.meets.get(name, np.ones(len(old), bool))])]
        was, now = _values(before, name, rows.before), _values(after, name, rows.after)
        for row in outside.tolist():
            values = was.get(row, np.nan), now.get(row, np.nan)
            yield tuple(rows.keys.loc[row]), [*_cells(name, described, *values), finding]


def _values(outcome: Outcome, name: Hashable, numbers: Ints) -> dict[int, float]:
    column = outcome.whole.by_name.get(name)
    return (
        dict(zip(numbers[column.rows].tolist(), column.cells.values, strict=True)) if column else {}
    )


def _note(after: Outcome, given: Mapping[str, float]) -> str:
    usual = {"": given[""]} if "" in given else _DEFAULTS
    tolerances = (f"{k or 'all'} {exactly(100 * v)} %" for k, v in {**usual, **given}.items())
    filters = [text for text in scale_and_filters(after) if text != "percentile scale"]
    return f"Tolerance: {', '.join(tolerances)}." + "".join(f" Filter: {f}." for f in filters)


def as_markdown(found: Gate) -> str:
    failures, others = found.failures, found.others
    if failures:
        parts = [
            f"## Check failed: {counted(len(failures), 'regression')}",
            _table(found, failures),
        ]
    else:
        parts = ["## Check passed", "" if others else "No measurement has changed."]
    if others:
        summary = counted(len(others), "other change" if failures else "change")
        parts += [f"<details><summary>{summary}</summary>", _table(found, others), "</details>"]
    return "\n\n".join(filter(None, [*parts, escaped(found.note)]))


def _table(found: Gate, rows: list[list[str]]) -> str:
    head, start = [*map(str.capitalize, found.roles), *_FINDINGS], len(found.roles)
    more = f"\n\nAnd {len(rows) - _MOST_ROWS:,} more." if len(rows) > _MOST_ROWS else ""
    return table(head, rows[:_MOST_ROWS], numeric=range(start + 1, start + 4)) + more
