"""`strep-widgets check`: it passes only with evidence that nothing got worse. Prints Markdown."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from ..analysis._changes import Compared, Matched, compared
from ..core.arrays import Ints
from ..core.errors import counted, listing, titled, unknown
from ..core.filters import SLACK
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.rule_words import exactly, range_text, stated_filters
from ..core.schema import QUALITY, Property
from ..core.units import display_of, significant
from ..export._markdown import escaped, table

_COSTS = "costs"
_DEFAULTS = {QUALITY: 0.01, _COSTS: 0.1}
_BEYOND_NOISE = 5
"""No noise excuses a loss of more than so many tolerances."""
_MOST_ROWS = 100
"""Of each table, so that the text fits a comment on a pull request."""
_FINDINGS = ("Property", "Before", "After", "Change", "Finding")


@dataclass(frozen=True)
class Finding:
    row: int
    text: str
    fails: bool
    properties: tuple[Hashable, ...] = ()
    figures: Sequence[str] = ("", "", "")
    lost: bool = False
    """Whether it is about evidence that is gone, which `--allow-missing` accepts."""


def check(
    before: Outcome, after: Outcome, given: Mapping[str, float], allowed: Sequence[str]
) -> tuple[str, bool]:
    """The Markdown, and whether it passed. `given` has tolerances; `allowed` may be lost."""
    schemas = [one.whole.table.schema for one in (before, after)]
    properties = {**schemas[0].properties, **schemas[1].properties}
    tolerances, found = _tolerances(properties, given), compared(before, after)
    rows = found.rows
    for name in allowed:
        if name not in (known := [*map(str, properties), *rows.keys["method"].unique()]):
            raise unknown("name in --allow-missing:", name, known)
    gone, come = _only(rows.before, rows.after), _only(rows.after, rows.before)
    cells = found.cells[~found.cells.index.isin([*gone, *come])]
    changed = cells[cells["change"] != "same"].reset_index(names="row").to_dict("records")
    findings = [
        *_vanished(before, after, rows, gone),
        *_lost_repeats(found, cells),
        *(Finding(row, "new", False) for row in come),
        *(
            _judged(one, properties[one["property"]], tolerances[one["property"]])
            for one in changed
        ),
        *_newly_outside(before, after, rows),
    ]
    roles = ["method", *(r for r in SETTING if any(getattr(schema, r) for schema in schemas))]
    keys, failures, others = rows.keys[roles].to_numpy(), list[list[str]](), list[list[str]]()
    for one in findings:
        names = {str(name) for name in one.properties}
        accepted = one.lost and (keys[one.row, 0] in allowed or set() < names <= {*allowed})
        titles = ", ".join(titled(properties[name].label, name) for name in one.properties)
        line = [*keys[one.row], titles, *one.figures, one.text + ", as allowed" * accepted]
        (failures if one.fails and not accepted else others).append(line)
    notes = [*(notice.message for notice in found.notices), _note(after, given)]
    notes += _not_compared(before, after)
    if any(one.lost for one in findings) and failures:
        notes.append("If a column or a method is meant to go, name it with --allow-missing.")
    return _markdown(roles, failures, others, " ".join(notes)), not failures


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


def _only(own: Ints, other: Ints) -> list[int]:
    return [*np.setdiff1d(own[own >= 0], other).tolist()]


def _vanished(before: Outcome, after: Outcome, rows: Matched, gone: list[int]) -> Iterator[Finding]:
    """Where AFTER has runs of the method that were left out, it names what they lack."""
    old, new = before.whole, after.whole
    left_out: dict[tuple[str, ...], list[int]] = {}
    for run in np.flatnonzero(new.of_run < 0).tolist():
        left_out.setdefault(tuple(k.name(run) for k in new.table.keys.values()), []).append(run)
    first_run = dict(zip(rows.before.tolist(), old.first_run.tolist(), strict=True))
    every = np.arange(len(new.of_run))
    filled = {name: every[c.rows][np.isfinite(c.values)] for name, c in new.table.cells.items()}
    for row in gone:
        runs = left_out.get(tuple(key.name(first_run[row]) for key in old.table.keys.values()), [])
        lacking = (n for n in old.by_name if runs and not np.isin(runs, filled.get(n, [])).any())
        yield Finding(
            row, "all its runs failed" if runs else "vanished", True, (*lacking,), lost=True
        )


def _lost_repeats(found: Compared, cells: pd.DataFrame) -> Iterator[Finding]:
    """The survivors' mean is no evidence. A crash may also leave no row at all."""
    was, now = (own.attempts for own in found.tables)
    failed = cells[cells["failed"] > 0]
    for row in failed.index.unique().tolist():
        own = failed.loc[[row]]
        text = f"{own['failed'].max():,} of {now[row]:,} repeats failed"
        yield Finding(row, text, True, tuple(own["property"]), lost=True)
    was, now = was.align(now, join="inner")
    for row in was.index[now < was].tolist():
        # Where every method has fewer, the user has chosen to run fewer.
        alone = bool(was[row] <= was[now >= was].max())
        yield Finding(row, f"only {now[row]:,} of {was[row]:,} repeats are left", alone, lost=True)


def _judged(change: Mapping[Hashable, Any], described: Property, tolerance: float) -> Finding:
    kind, size = change["change"], abs(change["relative"]) - SLACK
    noise = not pd.isna(change["within_noise"]) and change["within_noise"]
    share = f"{exactly(100 * tolerance)} %"
    if kind in ("added", "removed"):
        text, fails = ("newly reported", False) if kind == "added" else ("is missing", True)
    elif described.icon == "time" and change["after"] == 0 and not noise:
        kind, text, fails = "removed", "took no time, like a crash", True
    elif noise and (kind == "better" or change["too_fine"] or size <= _BEYOND_NOISE * tolerance):
        text, fails = f"{kind}, within the noise", False
    elif kind == "better":
        text, fails = (
            f"better, if {described.better} is better" if described.guessed else kind,
            False,
        )
    elif size <= tolerance:
        text, fails = f"worse, within {share}", False
    else:
        text, fails = f"worse by more than {f'{_BEYOND_NOISE} times ' * noise}{share}", True
    figures = _figures(change["unit"], change["before"], change["after"])
    return Finding(change["row"], text, fails, (change["property"],), figures, kind == "removed")


def _figures(unit: str | None, before: float, after: float) -> list[str]:
    """With as many digits as tell the two values apart."""
    display = display_of(unit, np.array([before, after], dtype=float))
    pairs = [[significant(v * display.factor, n) for v in (before, after)] for n in range(3, 13)]
    both = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
    shown = [text if text == "–" else f"{text} {display.unit}".rstrip() for text in both]
    return [*shown, _share(before, after)]


def _share(before: float, after: float) -> str:
    if not before or np.isnan(before + after):
        return ""
    return (
        f"{'+' if after > before else ''}{significant(100 * (after - before) / abs(before), 2)} %"
    )


def _newly_outside(before: Outcome, after: Outcome, rows: Matched) -> Iterator[Finding]:
    """A method that is new and breaks a limit newly breaks it, too."""
    old, new = rows.before[before.kept], rows.after[after.kept]
    for name, met in after.meets.items():
        described = after.whole.table.schema.properties[name]
        finding = f"breaks the limit {range_text(after.rules.limits[name], described.unit)}"
        outside = new[~met & ~np.isin(new, old[~before.meets.get(name, np.ones(len(old), bool))])]
        was, now = _values(before, name, rows.before), _values(after, name, rows.after)
        for row in outside.tolist():
            values = was.get(row, np.nan), now.get(row, np.nan)
            yield Finding(row, finding, True, (name,), _figures(described.unit, *values))


def _values(outcome: Outcome, name: Hashable, numbers: Ints) -> dict[int, float]:
    column = outcome.whole.by_name.get(name)
    return (
        dict(zip(numbers[column.rows].tolist(), column.cells.values, strict=True)) if column else {}
    )


def _note(after: Outcome, given: Mapping[str, float]) -> str:
    usual = {"": given[""]} if "" in given else _DEFAULTS
    tolerances = (f"{k or 'all'} {exactly(100 * v)} %" for k, v in {**usual, **given}.items())
    filters = [one.text(after.whole.table.schema.properties) for one in stated_filters(after)]
    return f"Tolerance: {', '.join(tolerances)}." + "".join(f" Filter: {f}." for f in filters)


def _not_compared(before: Outcome, after: Outcome) -> list[str]:
    """A sentence on the unscored columns of numbers that have changed."""
    old, new = before.whole.table, after.whole.table
    if len(old.frame) != len(new.frame):
        return []
    known = {*new.schema.repeat, *new.left_out, *old.left_out, *new.about.run_counts}
    names = [n for n in new.schema.ignored if n in old.schema.ignored and n not in known]
    numbers = [n for n in names if all(own.frame[n].dtype.kind in "iufb" for own in (old, new))]
    was, now = ([own.frame[n].astype(float).mean() for n in numbers] for own in (old, new))
    changed = [*compress(numbers, ~np.isclose(was, now, atol=0, equal_nan=True))]
    return [f"Changed, but not scored and so not compared: {listing(changed)}."] if changed else []


def _markdown(
    roles: list[str], failures: list[list[str]], others: list[list[str]], note: str
) -> str:
    def listed(rows: list[list[str]]) -> str:
        head, start = [*map(str.capitalize, roles), *_FINDINGS], len(roles)
        more = f"\n\nAnd {len(rows) - _MOST_ROWS:,} more." if len(rows) > _MOST_ROWS else ""
        return table(head, rows[:_MOST_ROWS], numeric=range(start + 1, start + 4)) + more

    if failures:
        parts = [f"## Check failed: {counted(len(failures), 'regression')}", listed(failures)]
    else:
        parts = ["## Check passed", "" if others else "No measurement has changed."]
    if others:
        summary = counted(len(others), "other change" if failures else "change")
        parts += [f"<details><summary>{summary}</summary>", listed(others), "</details>"]
    return "\n\n".join(filter(None, [*parts, escaped(note)]))


def nothing_left(before: Outcome, reason: str) -> tuple[str, bool]:
    """For an AFTER that has rows, and no measurement to compare."""
    whole = before.whole
    titles = ", ".join(titled(column.label, column.name) for column in whole.columns)
    lines = [[name, titles, "", "", "", "is missing"] for name in whole.keys["method"].used()]
    return _markdown(["method"], lines, [], reason), False
