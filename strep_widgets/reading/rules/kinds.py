"""What the columns beside it show a column to be, where its own header and cells mislead."""

import re
from collections.abc import Iterator

import numpy as np

from ...core.schema import QUALITY
from ..evidence import Evidence, Tier
from ..headers.naming import is_stranger
from ..headers.words import words_of
from ..profile import MEASURED, Column, Profile, values
from ..profile.matching import FACTS
from ..profile.pairs import lies_among

_HOUR = re.compile(r"(?<![\d:])(?!00:00:00)\d\d?:\d\d")
_MOST_BY_CHANCE = 2
"""More columns of twentieths than this are shares of twenty trials, rather than settings."""
_MISLEADING = ("unknown", "whole", "rank", "undirected", "progress", "setting")
_MISTAKEN = ("setting", "incidental", "status", "note", "progress", "undirected", "whole")
_MANY = 5


def clocks_beside_dates(profile: Profile) -> Iterator[Evidence]:
    """A "time" of 14:05 beside a "date" that has no time of its own."""
    days = (column for column in profile.of_kind("date") if column.form == "date")
    for column in profile.of_kind("measure") if any(map(_lacks_hours, days)) else ():
        if column.header.keys == ("time",) and FACTS["clock"](column):
            yield Evidence(column, "kind", "date", Tier.SHAPE, "clock")


def _lacks_hours(dates: Column) -> bool:
    return not _HOUR.search(str(dates.sample[0]))


def siblings(profile: Profile) -> Iterator[Evidence]:
    """Among the scores on several tasks, one may be whole or round, or be called "Head"."""
    scores = profile.scores
    percentages = [column.parsed for column in scores if _is_percent(column)]
    # High round fractions are shares of a few trials where each row has a name.
    are_fractions = sum(map(_is_high_fraction, scores)) > 2 and profile.has_unique_names
    low = min((parsed.low for parsed in percentages), default=0)
    high = max((parsed.high for parsed in percentages), default=0)
    kinds = _MISLEADING if are_fractions else _MISLEADING[1:] if len(percentages) > 1 else ()
    for column in profile.of_kind(*kinds):
        if column.form != "number" or column.header.setting or column.says("drawn"):
            continue
        if len(percentages) > 1 and _is_percent(column):
            is_within = low <= float(np.median(column.some_values)) <= high
            is_score = _may_be_score(column, is_within, len(percentages) >= _MANY)
        else:
            is_score = are_fractions and _is_high_fraction(column)
        yield from [Evidence(column, "kind", "unknown", Tier.SHAPE, "sibling")] if is_score else []


def namesakes(profile: Profile) -> Iterator[Evidence]:
    """Among such scores, "Code_OS" and "Ctx. Ret." only hold a word for something else."""
    scores = profile.scores[:300]
    for column in profile.of_kind(*_MISTAKEN) if len(scores) > 1 else ():
        if column.form != "number" or column.header.setting or column.says("drawn"):
            continue
        if column.is_whole:  # then only their common first word shows it
            peers = [c for c in scores if c.header.keys[:1] == column.header.keys[:1]]
            is_free = not _are_chosen(column)
        else:
            is_small = profile.kinds[column] == "undirected" and not _is_percent(column)
            peers, is_free = scores, any(map(is_stranger, words_of(column.text))) and not is_small
        if is_free and column.varies and lies_among(column, peers):
            yield Evidence(column, "kind", "unknown", Tier.SHAPE, "sibling")


def _are_chosen(whole: Column) -> bool:
    return _recur(whole) or values.are_multiples(whole.some_values)


def _is_high_fraction(column: Column) -> bool:
    is_fraction = not column.is_whole and column.parsed.low >= 0 and column.parsed.high <= 1
    return is_fraction and float(np.median(column.some_values)) > 0.5


def _is_percent(column: Column) -> bool:
    return column.parsed.low >= 0 and 10 < column.parsed.high <= 100


def _may_be_score(column: Column, is_within: bool, among_many: bool) -> bool:
    kind, some = column.header.kind, column.some_values
    is_task = kind == "unknown" or (kind == "progress" and column.says("produced"))
    if among_many and is_task and is_within and len(np.unique(some)) > 5:
        return True
    if column.is_whole:
        return kind == "unknown" and is_within and not _are_chosen(column)
    is_alike = is_within and (len(column.header.keys) == 1 or kind == "setting")
    return (is_alike or (kind == "setting" and among_many)) and values.look_measured(some)


def false_spreads(profile: Profile) -> Iterator[Evidence]:
    """A "Text-SE" with no "Text" beside it, and as large as its sibling "Text-CLIP", is a score."""
    spreads = [c for c in profile.of_kind("spread") if c.header.keys[-1:] == ("se",)]
    scores = profile.of_kind(*MEASURED) if spreads else []
    stems = {column.header.stem for column in scores}
    least = {c.header.keys[0]: c.parsed.low for c in scores if len(c.header.keys) > 1}
    for column in (c for c in spreads if c.form == "number" and c.header.stem not in stems):
        if column.parsed.low > least.get(column.header.keys[0], np.inf) / 2 > 0:
            yield Evidence(column, "kind", "unknown", Tier.SHAPE, "false spread")


def whole_results(profile: Profile) -> Iterator[Evidence]:
    """Where most of a table is whole numbers that look measured, those are what it reports."""
    whole = [c for c in profile.of_kind("whole") if values.look_measured(c.some_values)]
    if len(whole) >= max(_MANY, 2 * len(profile.of_kind(*MEASURED))):
        yield from (Evidence(column, "kind", "unknown", Tier.SHAPE, "sibling") for column in whole)


def outcomes(profile: Profile) -> Iterator[Evidence]:
    """A "solved" that is not always true is the quality, where the table has no other."""
    flags = [c for c in profile.of_kind("note") if c.header.kind == "measure" and c.form == "flag"]
    if flags and all(column.meaning.group != QUALITY for column in profile.of_kind(*MEASURED)):
        for column in (c for c in flags if c.meaning.better == "higher" and c.parsed.low == 0):
            yield Evidence(column, "kind", "measure", Tier.SHAPE, "outcome")


def grids(profile: Profile) -> Iterator[Evidence]:
    """Round values on a logarithmic grid or, beside a known quality, on an even one."""
    measured = profile.of_kind(*MEASURED)
    unsure = [c for c in measured if _is_unsure(c) and not profile.tool.is_objective(c.text)]
    decimals = [column for column in unsure if not column.is_whole]
    found = [column for column in decimals if values.on_log_grid(column.some_values)]
    if any(c.meaning.group == QUALITY and not c.meaning.doubtful for c, _ in profile.known):
        even = [column for column in decimals if values.on_even_grid(column.some_values)]
        found += even if len(even) <= _MOST_BY_CHANCE else filter(_recur, even)
        found += filter(_is_doubling, unsure)
    for column in found if {*found} != {*measured} else ():
        yield Evidence(column, "kind", "grid", Tier.SHAPE, "grid")


def _is_unsure(column: Column) -> bool:
    """Bare numbers whose header does not prove them a measurement."""
    kind = column.header.kind
    return (column.meaning.doubtful if kind == "measure" else kind != "value") and column.is_bare


def _is_doubling(column: Column) -> bool:
    """A doubtful name such as "dp" over 1, 2, 4 and 8."""
    several = column.header.kind == "measure" and len(np.unique(column.some_values)) > 2
    return several and column.is_whole and values.are_powers_of_two(column.some_values)


def _recur(column: Column) -> bool:
    return 3 * len(np.unique(column.some_values)) <= len(column.some_values)


RULES = (clocks_beside_dates, siblings, namesakes, grids, false_spreads, whole_results, outcomes)
