"""Tables whose headers each name a method and a metric, as "xgboost_rmse" and "MAE (ours)" do.

Beside a column of sizes or seeds, the methods' names alone will do.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd

from ...core.schema import ROLES
from ..data import listed, worded
from ..evidence import Tier
from ..headers import plain, read_header
from ..headers.words import words_of
from ..profile import Column, Profile, count
from ..profile.names import holds_names, is_titled_method, share_of_datasets, share_of_methods
from .draft import Draft, Fit, frame_of
from .turned import compares, describes_rows, fit_of, is_of_problems, tier_of

_GAP = re.compile(r"[\s_/:,-]+|\.(?=[^\W\d])")
_BRACKETED = re.compile(r"^\(([^()]*)\)$")
_OF_REPEATS = ("fold", "run", "progress", "id")
_MOST_COLUMNS = 300
_NO_METHOD = ("qualifier", "work", "part", "percentiles", "comparing", "counted")

_Parts = dict[Column, tuple[str, str]]
"""The method and the metric of each column."""


def crossed(draft: Draft) -> Fit | None:
    """A row for each method on each of the table's rows, which are its datasets."""
    profile = draft.profile
    if draft.options.naming("method") & {*profile.columns}:
        return None
    charted = _of_chart(profile)
    parts = charted or _methods_and_metrics(profile)
    methods = [*dict.fromkeys(method for method, _ in parts.values())]
    if len(methods) < 2 or draft.mentioned & {column.name for column in parts}:
        return None
    rest = [column for column in profile.shown if column not in parts]
    sides = [c for c in rest if c.at == 0 or (describes_rows(c) and not charted)]
    if (tier := Tier.SOURCE if charted else tier_of(_lead(profile, methods, sides, rest))) is None:
        return None
    draft = _stacked(draft, parts, sides)
    if lost := [column.name for column in rest if column not in sides]:
        draft = draft.saying(worded("of no method", lost))
    return fit_of(draft, next(iter(sides), None), tier)


def _stacked(draft: Draft, parts: _Parts, sides: list[Column]) -> Draft:
    index, is_named = draft.profile.frame.index, draft.profile.is_named_by_index
    shared = [(column.name, column.array) for column in sides if len(index) > 1]
    shared += [("dataset", index)] if is_named else []
    own: dict[str, list[tuple[Hashable, Any]]] = {}
    for column, (method, metric) in parts.items():
        own.setdefault(method, [("method", method), *shared]).append((metric, column.array))
    source = pd.concat([frame_of(cells, index) for cells in own.values()], ignore_index=True)
    texts = (c for c in sides if c.header.kind not in ROLES[1:] and holds_names(c))
    headers = {c.name: c.header._replace(kind="dataset") for c in texts if c.name in source}
    axes = (c for c in sides[:1] if c.form == "number" and c.header.kind not in _OF_REPEATS)
    headers |= {c.name: read_header("dataset") for c in axes if c.name in source}
    return replace(draft.with_frame(source).reread(headers), source=source, source_rows=None)


def _of_chart(profile: Profile) -> _Parts:
    """Weights & Biases exports a chart as "run - metric", each beside its bounds."""
    bounded = {c.text.removesuffix("__MAX") for c in profile.shown if c.text.endswith("__MAX")}
    cuts = {c: c.text.rpartition(" - ") for c in profile.shown if c.text in bounded}
    return {column: (run, metric) for column, (run, _, metric) in cuts.items() if run}


def _methods_and_metrics(profile: Profile) -> _Parts:
    is_titled = profile.headed("metric") or any(map(is_titled_method, profile.shown))
    if is_titled or profile.tool.name or len(profile.shown) > _MOST_COLUMNS:
        return {}
    numbers = [column for column in profile.shown if column.form == "number"]
    best = _best_cuts([column for column in numbers if column.meaning.measure])
    metrics = Counter(metric for _, metric in best.values())
    parts = {column: pair for column, pair in best.items() if metrics[pair[1]] > 1}
    methods = {method for method, _ in parts.values()} or _beside_an_axis(profile, numbers)
    parts |= {column: (column.text, "value") for column in numbers if column.text in methods}
    is_most = 2 * len(parts) > len(profile.headed("measure"))
    return {column: parts[column] for column in numbers if is_most and column in parts}


def _beside_an_axis(profile: Profile, numbers: list[Column]) -> set[str]:
    """The headers beside sizes, seeds or the like, if all are unknown or those of methods."""
    if len(numbers) < len(profile.shown) or len(numbers) < 3 or profile.is_named_by_index:
        return set()
    axis, others = numbers[0], [column for column in numbers[1:] if not compares(column)]
    is_set = axis.header.kind in ("fold", "run", "progress", "setting") or axis.is_whole
    is_set = is_set or is_of_problems(axis)
    fit = all(c.header.kind == "unknown" or share_of_methods([c.text]) for c in others)
    return {column.text for column in others if is_set and fit and axis.is_unique}


def _best_cuts(columns: list[Column]) -> _Parts:
    """Each header, cut where its halves are shared with the most others."""
    cuts = {column: [*_cuts(column.text)] for column in columns}
    uses = Counter(half for pairs in cuts.values() for half in {*chain(*pairs)})

    def support(pair: tuple[str, str]) -> tuple[list[int], int]:
        alien = {word.key for word in words_of(pair[1])} - listed(*_NO_METHOD)
        return sorted(uses[half] for half in pair), -len(alien)

    return {column: max(pairs, key=support) for column, pairs in cuts.items() if pairs}


def _cuts(header: str) -> Iterator[tuple[str, str]]:
    for gap in _GAP.finditer(header := header[:100]):
        halves = [_BRACKETED.sub(r"\1", h) for h in (header[: gap.start()], header[gap.end() :])]
        for method, metric in (halves, halves[::-1]):
            is_whole = metric.count("(") == metric.count(")") and not plain(method)[1]
            if is_whole and read_header(metric).meaning.measure and _may_be_method(method):
                yield method, metric


def _may_be_method(text: str) -> bool:
    """Unlike a phase, a statistic, a unit or a second metric."""
    header = read_header(text)
    keys = {key for key in header.keys if key.isalpha()}
    keys -= listed(*_NO_METHOD) - listed("rivals")
    is_measure = header.meaning.unit or (header.meaning.measure and not header.meaning.doubtful)
    return bool(keys) and not header.statistic and (not is_measure or share_of_methods([text]) > 0)


def _lead(profile: Profile, methods: list[str], sides: list[Column], rest: list[Column]) -> float:
    """How much speaks for the columns as rivals, and against the rows."""
    texts = [column.sample for column in sides if column.form == "text"]
    texts += [profile.frame.index[:50].tolist()] if profile.is_named_by_index else []
    lead = share_of_methods(methods) - share_of_datasets(methods)
    lead -= 0.8 * any(column.header.kind == "method" for column in sides)
    lead += max(map(share_of_datasets, texts), default=0)
    lead -= max(map(share_of_methods, texts), default=0)
    problems = profile.grouped([] if profile.is_named_by_index else filter(is_of_problems, sides))
    has_ratio = any(compares(c) or c.header.keys[-1:] in (("ratio",), ("speedup",)) for c in rest)
    return lead + 0.5 * (count(problems) == len(problems)) + 0.35 * has_ratio
