"""What the user is told of how the properties, the unscored columns and the names were read."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Floats, Ints, any_in_group, narrow
from ..core.errors import counted, listing, shorten
from ..core.keys import UNKNOWN, Key, comparison_of
from ..core.notices import Notice
from ..core.schema import ROLES
from .data import folded, worded
from .evidence import Tier
from .failures import about_successes
from .headers.vocabulary import turned
from .profile import MEASURED, Column
from .profile.column import Trouble
from .profile.names import (
    holds_several_numbers,
    is_titled_method,
    names_problems,
    share_of_datasets,
)
from .profile.values import look_measured
from .resolve import Resolution
from .resolve.decisions import Decisions
from .resolve.properties import Scored
from .rules.stated import other_metrics
from .shapes import Draft

_SHOWN = 6
_MOST_NAMES = 2_000
_FILLER = re.compile(r"[\s_-]|\.(?=\0|$)")
_GAP = 5
"""How many times larger than every fraction the least percentage must be."""

_Scored = Mapping[Column, Scored]


def about_reading(draft: Draft, resolved: Resolution) -> Iterator[Notice]:
    scored, keys, is_verbatim = resolved.scored, resolved.keys, draft.raw.verbatim
    yield from draft.raw.notices
    yield from (notice for notice, _ in other_metrics(draft))
    is_exact = "property" in resolved.made.closed
    yield from _about_corrections(resolved.made) if is_exact else _about_unscored(resolved)
    yield from _about_guesses(scored)
    yield from () if is_verbatim else _about_shape(resolved)
    yield from _about_cells(scored, draft.profile.frame.index)
    yield from _about_scales(scored, keys, draft.profile.frame.index)
    for role, key in {} if is_verbatim else keys.items():
        yield from _about_names(role, key) if 1 < len(key.names) <= _MOST_NAMES else ()
    yield from _about_margins(scored, keys["method"])
    yield from _about_objectives(resolved)
    yield from about_successes(resolved)


def _names(columns: Iterable[Column]) -> list[Hashable]:
    return [column.name for column in columns]


def _turned(scored: _Scored, columns: list[Column]) -> dict[Hashable, str]:
    return {column.name: turned(scored[column].described.better) for column in columns[:_SHOWN]}


def _about_corrections(made: Decisions) -> Iterator[Notice]:
    corrected = (e for e in made.evidence if e.claim in ("better", "group") and e.tier is Tier.USER)
    idle = {c.name: None for e in corrected if (c := e.column) and made.roles[c].tier < Tier.USER}
    yield from [worded("not_scored", idle)] if idle else []


def _about_unscored(resolved: Resolution) -> Iterator[Notice]:
    """Columns that the user may well have expected to count."""
    made = resolved.made
    unused = {c: made.roles[c] for c in resolved.unscored.kinds if made.roles[c].rule != "stated"}
    if several := [c for c in filter(holds_several_numbers, unused) if c.header.kind == "measure"]:
        yield worded("several_numbers", _names(several), cell=listing(several[0].sample[:1]))
    if undirected := [c for c, why in unused.items() if why.rule in ("whole", "undirected")]:
        may_count = any(_may_be_result(column, resolved) for column in undirected)
        yield worded("unscored", _names(undirected), warns=may_count)
    for column in (c for c, why in unused.items() if why.rule == "failures" and c.parsed.high > 0):
        yield worded("failures", [column.name], most=f"{column.parsed.high:g}")
    if surprising := [column for column, why in unused.items() if _is_surprising(column, why.rule)]:
        shown = ", ".join(f"{listing([c.name])} ({unused[c].reason})" for c in surprising[:_SHOWN])
        more = f" and {len(surprising) - _SHOWN:,} more" * (len(surprising) > _SHOWN)
        yield worded("left_out", _names(surprising), reasons=shown + more)


def _may_be_result(column: Column, resolved: Resolution) -> bool:
    """It looks measured, and is neither a running number nor a size of the dataset."""
    if resolved.made.kinds[column] != "whole" or (np.diff(column.some_values) >= 0).all():
        return False
    return look_measured(column.some_values) and column.splits(resolved.made.grouped(*ROLES[1:]))


def _is_surprising(column: Column, rule: str) -> bool:
    if rule in ("date", "spread"):
        return column.header.kind in MEASURED and column.form == "number"
    return rule == "repeats" and column.header.statistic not in ("part", "extreme")


def _about_guesses(scored: _Scored) -> Iterator[Notice]:
    if guessed := [column for column, one in scored.items() if one.described.guessed]:
        ways = ", and that ".join(
            f"{way} is better for {listing(alike, _SHOWN)}"
            for way in ("higher", "lower")
            if (alike := [c.name for c in guessed if scored[c].described.better == way])
        )
        yield worded("guessed", _names(guessed), ways=ways, turned=_turned(scored, guessed))


def _about_shape(resolved: Resolution) -> Iterator[Notice]:
    """Several columns of unknown names may be methods; so may any, where no two rows compete."""
    scored, keys = resolved.scored, resolved.keys
    methods = resolved.made.having("method")
    unknown = len(scored) > 2 and all(one.described.guessed for one in scored.values())
    unknown &= 2 * sum(not column.meaning.measure for column in scored) > len(scored)
    is_untitled = len(scored) > 1 and not any(map(is_titled_method, methods))
    inferred = (c for c in methods if resolved.made.roles[c].tier < Tier.NAME)
    is_suspect = is_untitled and (unknown or any(map(_holds_problems, inferred)))
    unnamed = len(scored) > 1 and keys["method"].name(0).startswith("row ")
    places = max(len(keys[role].names) for role in ROLES[1:])
    if is_suspect or (unnamed and places == len(keys["method"].codes) > 1):
        yield worded("maybe_turned", _names(scored), some=listing(_names(scored), 3))


def _holds_problems(column: Column) -> bool:
    is_text = column.form == "text"
    return is_text and (names_problems(column) or share_of_datasets(column.sample) > 0.5)


def _about_cells(scored: _Scored, index: pd.Index) -> Iterator[Notice]:
    for remark in sorted({remark for one in scored.values() for remark in one.remarks}):
        columns = [column for column, one in scored.items() if remark in one.remarks]
        yield worded(remark, _names(columns), turned=_turned(scored, columns))
    for column, one in scored.items():
        how = ", filled from either" if len(one.cells.values) > len(column.cells.values) else ""
        for inverse in (inverse for inverse in one.inverses if how or inverse.scale is None):
            # Leaving a cost out moves weight to the others.
            names, warns = (inverse.column.name, column.name), inverse.scale is None
            yield worded("counted_once", names, inverse=inverse, how=how, warns=warns)
        yield from (_about_trouble(each, column, one, index) for each in column.parsed.troubles)


def _about_trouble(trouble: Trouble, column: Column, one: Scored, index: pd.Index) -> Notice:
    value = f"{trouble.value:.12g} {one.described.unit}".removesuffix("fraction").rstrip()
    cell, count = shorten(repr(trouble.example)), counted(len(trouble.rows), "cell")
    key, rows = f"cell {trouble.cause}", _labels(trouble.rows, index)
    notice = worded(key, [column.name], rows, cell=cell, value=value, count=count)
    # Where every cell is read the same way, the other way would give the same indices.
    is_uniform = len(trouble.rows) == np.count_nonzero(one.cells.values)
    return replace(notice, warns=False) if notice.kind == "two_readings" and is_uniform else notice


def _about_scales(scored: _Scored, keys: Mapping[str, Key], index: pd.Index) -> Iterator[Notice]:
    """A share, an AUC or the like that has bare numbers on both sides of 1."""
    for column, one in scored.items():
        parsed, meaning, values = column.parsed, column.meaning, one.cells.values
        is_share = one.described.unit == "%" or meaning.section == "merit"
        is_plain = meaning.measure and not meaning.altered and parsed.unit is None
        if is_share and is_plain and 0 <= parsed.low <= 1 and _GAP < parsed.high <= 100:
            comparisons = comparison_of(keys)[one.cells.rows]
            stray = _stray_fractions(values, comparisons, one.described.better == "higher")
            if len(low := values[stray]):
                rows = _labels(narrow(one.cells.rows, stray), index)
                yield worded("mixed_scales", [column.name], rows, low=low[0], high=values.max())


def _stray_fractions(values: Floats, comparisons: Ints, higher_is_better: bool) -> Bools:
    """A weak method may really score 0.9 %, so this rests on a gap: nothing lies just above."""
    small, large = (values > 0) & (values <= 1), values > 1
    if higher_is_better:
        plausible, bridging = values > 0.25, large & (values < _GAP)
    else:  # an error of 0.5 % beside one of 12 % is common
        plausible = (values * 100 <= 2 * values.max()) & (values * 200 >= values[large].min())
        bridging = large & (values < 20 * values[small].max(initial=0))
    apart = any_in_group(large, comparisons) & ~any_in_group(bridging, comparisons)
    return small & plausible & apart & (np.count_nonzero(bridging) <= 0.02 * len(values))


def _labels(rows: Ints, index: pd.Index) -> tuple[Hashable, ...]:
    return tuple(index[rows].tolist() if index.is_unique else rows.tolist())


def _about_names(role: str, key: Key) -> Iterator[Notice]:
    names = key.listed
    # Papers write a name only in the first row of its block.
    if UNKNOWN in names and key.name(0) != UNKNOWN:
        blank = int(np.count_nonzero(key.codes == names.index(UNKNOWN)))
        if blank >= len(key.codes) - blank == len(names) - 1:
            yield worded("continued", role=role, count=counted(blank, "row"))
    # One stray spelling splits a comparison in two.
    text = "" if role == "method" else "\0".join(names)
    bares, seen = _FILLER.sub("", folded(text)).split("\0"), dict[str, str]()
    for name, bare in zip(names, bares, strict=False) if len({*bares}) < len(bares) else ():
        first = seen.setdefault(f"{bare} {re.findall(r'[0-9]+', name)}", name)  # "1-12", "11-2"
        if first != name:
            yield worded("alike_names", both=listing([first, name]), role=role)


def _about_margins(scored: _Scored, method: Key) -> Iterator[Notice]:
    """`pivot_table(margins=True)` ends in "All"; but so may an ablation, whose "All" stands out."""
    if len(method.codes) > 2 and method.name(-1) == "All":
        columns = (one.cells.values for one in scored.values() if len(one.cells.values) > 2)
        if all(v[:-1].min() < v[-1] < v[:-1].max() or not np.ptp(v) for v in columns):
            yield worded("margins")


def _about_objectives(resolved: Resolution) -> Iterator[Notice]:
    """Of several objectives, one is often a cost, and nothing but its name could show it."""
    made = resolved.made
    objectives = [c for c in resolved.scored if made.profile.tool.is_objective(c.text)]
    unnamed = [
        column.name
        for column in objectives
        if not column.meaning.measure and not made.about(column, "group")
        if not any(one.value.group for one in made.about(column, "property"))
    ]
    if len(objectives) > 1 and unnamed:
        yield worded("guessed_group", unnamed, groups={unnamed[-1]: "resources"})
