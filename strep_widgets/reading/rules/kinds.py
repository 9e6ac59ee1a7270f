"""What the columns beside it show a column to be, where its own header and cells mislead."""

import re
from collections.abc import Iterator

import numpy as np

from ...core.schema import QUALITY
from ..evidence import Evidence, Tier
from ..profile import MEASURED, Column, Profile, values
from ..profile.matching import FACTS

_HOUR = re.compile(r"(?<![\d:])(?!00:00:00)\d\d?:\d\d")
_MOST_BY_CHANCE = 2
"""More columns of twentieths than this are shares of twenty trials, rather than settings."""


def clocks_beside_dates(profile: Profile) -> Iterator[Evidence]:
    """A "time" of 14:05 beside a "date" that has no time of its own."""
    if any(
        c.form == "date" and not _HOUR.search(str(c.sample[0])) for c in profile.of_kind("date")
    ):
        for column in profile.of_kind("measure"):
            if column.header.keys == ("time",) and FACTS["clock"](column):
                yield Evidence(column, "kind", "date", Tier.SHAPE, "clock")


def grids(profile: Profile) -> Iterator[Evidence]:
    """Round values on a logarithmic grid or, beside a known quality, on an even one."""
    measured = profile.of_kind(*MEASURED)
    unsure = [c for c in measured if _is_unsure(c) and not profile.tool.is_objective(c.text)]
    decimals = [column for column in unsure if not column.is_whole]
    found = [column for column in decimals if values.on_log_grid(column.some_values)]
    if any(
        c.meaning.measure and c.meaning.group == QUALITY and not c.meaning.doubtful
        for c in profile.of_kind("measure")
    ):
        even = [column for column in decimals if values.on_even_grid(column.some_values)]
        found += even if len(even) <= _MOST_BY_CHANCE else filter(_values_recur, even)
        found += filter(_is_doubling, unsure)
    for column in found if {*found} != {*measured} else ():
        yield Evidence(column, "kind", "grid", Tier.SHAPE, "grid")


def _is_unsure(column: Column) -> bool:
    """Bare numbers whose header does not prove them a measurement."""
    kind = column.header.kind
    return column.is_bare and (column.meaning.doubtful if kind == "measure" else kind != "value")


def _is_doubling(column: Column) -> bool:
    """A doubtful name such as "dp" over 1, 2, 4 and 8."""
    several = column.header.kind == "measure" and len(np.unique(column.some_values)) > 2
    return several and column.is_whole and values.are_powers_of_two(column.some_values)


def _values_recur(column: Column) -> bool:
    return 3 * len(np.unique(column.some_values)) <= len(column.some_values)


def sibling_scores(profile: Profile) -> Iterator[Evidence]:
    """Among several percentages with no known name, one may be whole, or be called "Context"."""
    scores = [column.parsed for column in profile.of_kind("unknown") if _is_percent(column)]
    if len(scores) < 2:
        return
    low, high = min(one.low for one in scores), max(one.high for one in scores)
    for column in profile.of_kind("whole", "rank", "undirected", "progress", "setting"):
        if (
            _may_be_score(column, among_many=len(scores) >= 5)
            and _is_percent(column)
            and low <= np.median(column.some_values) <= high
        ):
            yield Evidence(column, "kind", "unknown", Tier.SHAPE, "sibling")


def sibling_fractions(profile: Profile) -> Iterator[Evidence]:
    """Where each row has a name, high round fractions among others are shares of a few trials."""
    fractions = [column for column in profile.of_kind("unknown") if _is_high_fraction(column)]
    names = (column for column in profile.headed("method") if column.form == "text")
    if len(fractions) > 2 and (profile.is_named_by_index or any(c.is_unique for c in names)):
        for column in profile.of_kind("unknown", "setting"):
            if not (column.header.setting or column.says("drawn")) and _is_high_fraction(column):
                yield Evidence(column, "kind", "unknown", Tier.SHAPE, "sibling")


def _is_high_fraction(column: Column) -> bool:
    if column.form != "number" or column.is_whole:
        return False
    return (
        column.parsed.low >= 0
        and column.parsed.high <= 1
        and float(np.median(column.some_values)) > 0.5
    )


def _is_percent(column: Column) -> bool:
    return column.parsed.low >= 0 and 10 < column.parsed.high <= 100


def _may_be_score(column: Column, among_many: bool) -> bool:
    header = column.header
    if column.form != "number" or header.setting or column.says("drawn"):
        return False
    is_task = header.kind == "unknown" or (header.kind == "progress" and column.says("produced"))
    if among_many and is_task and len(np.unique(column.some_values)) > 5:
        return True
    if column.is_whole:
        is_chosen = _values_recur(column) or values.are_multiples(column.some_values)
        return header.kind == "unknown" and not is_chosen
    return len(header.keys) == 1 and values.look_measured(column.some_values)


def false_spreads(profile: Profile) -> Iterator[Evidence]:
    """A "Text-SE" with no "Text" beside it, and as large as its sibling "Text-CLIP", is a score."""
    spreads = [c for c in profile.of_kind("spread") if c.header.keys[-1:] == ("se",)]
    scores = profile.of_kind(*MEASURED) if spreads else []
    stems = {column.header.stem for column in scores}
    least = {c.header.keys[0]: c.parsed.low for c in scores if len(c.header.keys) > 1}
    for column in (c for c in spreads if c.form == "number" and c.header.stem not in stems):
        if column.parsed.low > least.get(column.header.keys[0], np.inf) / 2 > 0:
            yield Evidence(column, "kind", "unknown", Tier.SHAPE, "false spread")
