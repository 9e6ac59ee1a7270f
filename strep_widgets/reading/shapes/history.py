"""Tables with a row per step of each run, or per reading of its running totals.

A history of several runs becomes a row per run. One run's steps stay, to be compared.
"""

import math
from collections.abc import Hashable, Iterator, Sequence, Set
from dataclasses import replace

import numpy as np

from ...core.arrays import Bools, Floats, Ints, combine, first_rows, largest, marked, smallest
from ...core.errors import counted
from ...core.schema import QUALITY, ROLES
from ..data import listed, worded
from ..evidence import Alternative
from ..profile import MEASURED, Column, Profile, count, split_by
from ..profile.names import can_name
from .draft import Draft, frame_of

_DESCRIBING = (*ROLES, "setting", "text", "metric", "id", "incidental")
_NO_CHANCE = math.log(1000)


def history(draft: Draft) -> Draft | None:
    profile = draft.profile
    # A schema lists any date as a repeat, so only the option counts.
    stated = draft.in_roles | replace(draft.options, schema=None).naming("repeat")
    if not (clocks := _clocks(profile, stated)) or not profile.of_kind(*MEASURED):
        return None
    naming = _naming_runs(draft, stated)
    if any(column.is_unique for column in naming):
        return None
    has_id = any(profile.kinds[column] == "run" and column.form == "text" for column in naming)
    named = profile.grouped(naming)
    for clock in _finest(profile, clocks) if count(named) * 1.5 <= len(named) else ():
        counts = profile.kinds[clock] == "progress"
        if not counts:
            runs = _timed_runs(profile, named, has_id)
        elif (runs := _counted_runs(profile, clock, named)) is not None and count(runs) == 1:
            return _by_step(_without_closing_row(draft), clocks)
        if runs is not None and (merged := _along(draft, clock, runs, has_id)):
            return merged
    return None


def _clocks(profile: Profile, stated: Set[Hashable]) -> list[Column]:
    clocks = [c for c in profile.shown if c.name not in stated and _may_be_clock(c)]
    # Most tables have a duration, which is no clock where seeds or folds explain the rows.
    explained = profile.headed("fold") and not profile.headed("run")
    hopeless = explained and all(clock.header.kind == "measure" for clock in clocks)
    return [] if hopeless or len(profile.frame) <= 2 else clocks


def _may_be_clock(column: Column) -> bool:
    header = column.header
    if header.kind == "progress":
        # "Epochs" and "n_steps" are how long a run was set to last.
        planned = column.text.lower().endswith(("epochs", "steps", "iters", "ions", "rounds"))
        return header.keys[-1:] == ("timesteps",) or not (planned or header.setting)
    is_time = header.kind == "measure" and column.meaning.section == "time"
    is_elapsed = is_time and header.keys[0] in listed("cumulative") | {"time", "duration"}
    return header.kind == "date" or is_elapsed or column.array.dtype.kind == "M"


def _finest(profile: Profile, clocks: Sequence[Column]) -> list[Column]:
    """Steps before times, and the finest of each first."""
    found = []
    for kind in ("progress", "date", "measure"):
        alike = [c for c in clocks if profile.kinds[c] == kind and c.varies]
        usable = (clock for clock in alike if kind == "date" or clock.form == "number")
        found += sorted(usable, key=lambda clock: -clock.distinct)[:2]
    return found


def _naming_runs(draft: Draft, stated: Set[Hashable]) -> list[Column]:
    """The columns that surely say which run a row is, the quickest to rule a history out first."""
    profile = draft.profile
    found = profile.of_kind("run") + profile.of_kind("fold")
    found += [column for column in profile.shown if column.name in stated]
    for role in ROLES[:2]:
        if not draft.options.naming(role, own=draft.raw.schema):
            headed = [c for c in profile.headed(role) if c.header.exact and can_name(c)]
            found += sorted(headed, key=lambda c: (c.is_unique, c.header.preference))[:1]
    # A learning rate may follow a schedule; what a tracker files as a parameter does not.
    return found + [column for column in profile.of_kind("setting") if column.header.setting]


def _counted_runs(profile: Profile, clock: Column, runs: Ints) -> Ints | None:
    """Each row's run, such that no run has two values at one step; None if there is no such."""
    fullest = max(profile.of_kind(*MEASURED), key=lambda column: len(column.cells.values))
    rows = np.flatnonzero(_filled(profile, [fullest]))

    def clashes(groups: Ints) -> int:
        return len(rows) - count(combine(groups[rows], clock.codes[rows]))

    left = clashes(runs)
    others = [c for c in profile.of_kind(*_DESCRIBING, "whole", "note") if left and c.recurs]
    for column in sorted(others, key=lambda c: (c.distinct, c.text)):
        if left and column.count_within(runs) * 1.5 <= len(runs):
            finer = split_by(runs, [column])
            runs, left = min((runs, left), (finer, clashes(finer)), key=lambda pair: pair[1])
    return runs if left <= 0.1 * len(rows) else None


def _timed_runs(profile: Profile, runs: Ints, has_id: bool) -> Ints | None:
    """Any two rows differ in their time, so only those that differ in no setting are one run's."""
    sizes = [column for column in profile.of_kind("measure") if column.header.keys == ("size",)]
    for column in (*profile.of_kind(*_DESCRIBING, "whole", "undirected", "progress"), *sizes):
        if not has_id or (column.form != "number" and column.recurs):
            runs = split_by(runs, [column])
            if count(runs) * 1.5 > len(runs):
                return None
    return runs


def _along(draft: Draft, clock: Column, runs: Ints, has_id: bool) -> Draft | None:
    """Whether the rows of each run follow each other, repeat each other, or neither."""
    profile = draft.profile
    lengths = np.bincount(runs[first_rows(combine(runs, clock.codes))])
    too_short = lengths.max() < 2 or ((lengths > 1).mean() < 0.5 and not has_id)
    times = clock.numbers()
    if too_short or draft.options.settles_repeats or np.isnan(times).mean() > 0.5:
        return None
    has_totals = _has_running_totals(profile, clock, runs)
    if profile.kinds[clock] != "progress":
        follows = _times_follow(clock, runs, lengths, has_id, has_totals)
        return _last_values(draft, clock, runs) if follows else None
    if not (has_id or _start_together(times, runs, lengths)):
        return None
    qualities = [c for c in profile.of_kind(*MEASURED) if c.meaning.group == QUALITY]
    # The last of some outcomes of 0 or 1 says nothing of a run.
    qualities = [column for column in qualities if {*column.some_values.tolist()} != {0, 1}]
    if clock.says("repeating") and clock.parsed.high <= lengths.max():
        qualities = [column for column in qualities if _improves(column, times, runs)]
    if has_totals or qualities:
        return _last_values(draft, clock, runs)
    return draft.reread({clock.name: clock.header._replace(kind="fold")})


def _has_running_totals(profile: Profile, clock: Column, runs: Ints) -> bool:
    order = np.lexsort((clock.numbers(), runs))
    within = np.diff(runs[order]) == 0
    costs = [c for c in profile.of_kind("measure") if c.meaning.group != QUALITY and c is not clock]
    spent = (cost for cost in costs if cost.meaning.better == "lower")
    return any((np.diff(cost.numbers()[order])[within] > 0).all() for cost in spent)


def _start_together(times: Floats, runs: Ints, lengths: Ints) -> bool:
    """Logs begin at the same step, unlike the epochs at which the trials of a sweep stopped."""
    starts = smallest(np.nan_to_num(times, nan=np.inf), runs, len(lengths))[lengths > 1]
    together = np.unique(starts, return_counts=True)[1].max() >= 2 / 3 * len(starts)
    return bool(together and (lengths.max() > 2 or starts.max() <= 1))


def _times_follow(clock: Column, runs: Ints, lengths: Ints, has_id: bool, has_totals: bool) -> bool:
    if clock.header.kind != "measure":
        # A cost may also rise with the date by chance, unless the rows are known to be one run's.
        chance = sum(math.lgamma(length + 1) for length in lengths.tolist())
        return has_totals and (has_id or chance > _NO_CHANCE)
    # Repeats take about equally long, whereas a running time multiplies.
    times, says_so = np.nan_to_num(clock.numbers()), clock.says("cumulative")
    grows = largest(times, runs, len(lengths)) >= 1.9 * smallest(times, runs, len(lengths))
    signs = has_id + says_so + has_totals + (lengths.min() > 2)
    return bool(grows[lengths > 1].all() and signs >= 2) or (has_id and says_so)


@np.errstate(all="ignore")
def _improves(column: Column, times: Floats, runs: Ints) -> bool:
    """Whether it moves with the clock within the runs, by more than repeats would by chance."""
    values = column.numbers()
    known = np.isfinite(values + times)
    own = combine(runs[known])
    x, y = (
        v[known] - (np.bincount(own, v[known]) / np.bincount(own))[own] for v in (times, values)
    )
    trend = x @ y / np.sqrt((x @ x) * (y @ y))
    trend = {"higher": trend, "lower": -trend, None: abs(trend)}[column.meaning.better]
    return bool(trend * np.sqrt(len(own) - count(own)) > 1.7 and trend > 0.3)


def _last_values(draft: Draft, clock: Column, runs: Ints) -> Draft:
    # What changed along a run, such as its step or its learning rate, is no part of its name.
    passing = [c for c in draft.profile.of_kind(*_DESCRIBING, "progress") if c.splits(runs, 1.001)]
    headers = {c.name: c.header._replace(kind="passing", setting="") for c in passing}
    counts_steps = clock.header.kind == "progress"
    ended = dict(_ended_early(draft.profile, clock, runs)) if counts_steps else {}
    draft = _merged(draft, runs, clock)
    if ended:
        cells = {name: draft.profile.frame[name].mask(rows) for name, rows in ended.items()}
        count_of_runs = counted(int(np.any([*ended.values()], axis=0).sum()), "run")
        draft = draft.with_cells(cells).saying(worded("diverged", ended, count=count_of_runs))
    draft = draft.reread(headers)
    other = Alternative("history", (clock.name,), {"repeats": "keep"})
    return replace(draft, alternatives=(other,))


def _ended_early(profile: Profile, clock: Column, runs: Ints) -> Iterator[tuple[Hashable, Bools]]:
    """By measurement, the runs whose steps go on without a value, where other runs' never do."""
    steps, size = clock.numbers(), count(runs)
    order = np.lexsort((steps, runs))
    end = largest(np.nan_to_num(steps, nan=-np.inf), runs, size)
    for column in profile.of_kind(*MEASURED):
        rows = order[~np.isnan(column.numbers() + steps)[order]]
        within = np.diff(runs[rows]) == 0
        pause = largest(np.diff(steps[rows])[within], runs[rows][1:][within], size)
        logged = pause > 0
        ended = logged & (end - largest(steps[rows], runs[rows], size) > pause)
        if ended.any() and (logged & ~ended).any():
            yield column.name, ended


def _merged(draft: Draft, groups: Ints, clock: Column) -> Draft:
    """A row per group, with the latest value that each column has in it."""
    order = np.lexsort((np.nan_to_num(clock.numbers(), nan=-np.inf), groups))
    last, latest = order[np.cumsum(np.bincount(groups)) - 1], []
    for name, column in draft.profile.columns.items():
        filled, rows = order[column.series.notna().to_numpy()[order]], last.copy()
        rows[groups[filled]] = filled
        latest.append((name, column.array.take(rows)))
    frame = frame_of(latest, draft.profile.frame.index[last])
    return draft.with_frame(frame, groups)


def _without_closing_row(draft: Draft) -> Draft:
    """A trainer ends its log with a summary, or with the one test after the last validation."""
    profile = draft.profile
    summary = profile.written(profile.tool.closing)
    held_out = [column for column in profile.of_kind(*MEASURED) if column.says("held_out")]
    tests = [column for column in held_out if "test" in column.header.keys]
    validated = _filled(profile, [column for column in held_out if column not in tests])
    closing = _filled(profile, tests if validated.any() else []) & ~validated
    closing = closing if closing.sum() == 1 else np.zeros_like(closing)
    if summary is not None and len(summary.cells.values) == 1:
        closing |= _filled(profile, [summary])
    if not closing.any():
        return draft
    return draft.only(~closing).saying(worded("summary_row"))


def _by_step(draft: Draft, clocks: Sequence[Column]) -> Draft:
    """One run's log, whose lines each hold some of a step's values, with a row per evaluation."""
    profile, size = draft.profile, len(draft.profile.frame)
    measures = profile.of_kind(*MEASURED)
    if all(len(column.cells.values) == size for column in measures):
        return draft
    counters = [c.name for c in clocks if c.header.kind == "progress" and c.form == "number"]
    steps = sorted((profile.columns[name] for name in counters), key=lambda step: step.distinct)
    qualities = (column for column in measures if column.meaning.group == QUALITY)
    held_out = [column for column in qualities if column.says("held_out")] or measures
    step = next((step for step in steps if _is_fine_enough(step, held_out)), steps[-1])
    groups = combine(step.codes)
    evaluated = np.bincount(groups, _filled(profile, held_out)) > 0
    if count(groups) == size and evaluated.all():
        return draft
    lines, evaluations = counted(size, "line"), counted(int(evaluated.sum()), "evaluation")
    # The steps make the rows' names, and a scheduled setting does not.
    headers = {c.name: c.header._replace(kind="passing") for c in profile.headed("setting")}
    headers |= {c.name: c.header._replace(kind="setting", setting=c.text) for c in steps}
    draft = _merged(draft, groups, steps[-1]).only(evaluated).reread(headers)
    return draft.saying(worded("log", [step.name], lines=lines, evaluations=evaluations))


def _filled(profile: Profile, columns: Sequence[Column]) -> Bools:
    return marked((column.cells.rows for column in columns), len(profile.frame))


def _is_fine_enough(step: Column, measures: Sequence[Column]) -> bool:
    at = (step.codes[column.cells.rows] for column in measures)
    return not step.series.hasnans and all(len(np.unique(codes)) == len(codes) for codes in at)
