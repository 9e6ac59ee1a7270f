"""Tables whose headers each name a method and a metric, as "xgboost_rmse" and "MAE (ours)" do."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ...core.schema import ROLES
from ..data import listed
from ..evidence import Tier
from ..headers import plain, read_header
from ..profile import Column, Profile
from ..profile.names import holds_names, is_titled_method, share_of_datasets, share_of_methods
from .draft import Draft, Fit, frame_of
from .turned import compares, describes_rows, fit_of, is_of_problems, tier_of

_GAP = re.compile(r"[\s_/:,-]+|\.(?=[^\W\d])")
_MOST_COLUMNS = 300
_NO_METHOD = ("qualifier", "work", "part", "percentiles", "comparing", "counted")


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
    frames = []
    for method in methods:
        own = [(metric, c.series.array) for c, (name, metric) in parts.items() if name == method]
        shared = [(column.name, column.series.array) for column in sides if len(profile.frame) > 1]
        frames.append(frame_of([("method", method), *shared, *own], profile.frame.index))
    source = pd.concat(frames, ignore_index=not profile.is_named_by_index)
    source = source.reset_index(names="dataset") if profile.is_named_by_index else source
    texts = (c for c in sides if c.header.kind not in ROLES[1:] and holds_names(c))
    headers = {c.name: replace(c.header, kind="dataset") for c in texts if c.name in source}
    turned = replace(draft.with_frame(source).reread(headers), source=source, source_rows=None)
    return fit_of(turned, next(iter(sides), None), tier)


def _of_chart(profile: Profile) -> dict[Column, tuple[str, str]]:
    """Weights & Biases exports a chart as "run - metric", each beside its bounds."""
    bounded = {c.text.removesuffix("__MAX") for c in profile.shown if c.text.endswith("__MAX")}
    cuts = {c: c.text.rpartition(" - ") for c in profile.shown if c.text in bounded}
    return {column: (run, metric) for column, (run, _, metric) in cuts.items() if run}


def _methods_and_metrics(profile: Profile) -> dict[Column, tuple[str, str]]:
    """Each header, cut where its halves are shared with the most others."""
    is_titled = any(map(is_titled_method, profile.shown))
    if is_titled or profile.tool.name or len(profile.shown) > _MOST_COLUMNS:
        return {}
    numbers = [column for column in profile.shown if column.form == "number"]
    cuts = {column: [*_cuts(column.text)] for column in numbers if column.meaning.measure}
    uses = Counter(half for pairs in cuts.values() for half in {h for pair in pairs for h in pair})

    def support(pair: tuple[str, str]) -> list[int]:
        return sorted(uses[half] for half in pair)

    best = {column: max(pairs, key=support) for column, pairs in cuts.items() if pairs}
    metrics = Counter(metric for _, metric in best.values())
    parts = {column: pair for column, pair in best.items() if metrics[pair[1]] > 1}
    methods = {method for method, _ in parts.values()}
    parts |= {column: (column.text, "value") for column in numbers if column.text in methods}
    is_most = 2 * len(parts) > sum(column.header.kind == "measure" for column in numbers)
    return dict(sorted(parts.items(), key=lambda item: item[0].at)) if is_most else {}


def _cuts(header: str) -> Iterator[tuple[str, str]]:
    for gap in _GAP.finditer(header := header[:100]):
        left, right = header[: gap.start()], header[gap.end() :]
        for method, metric in ((left, right), (right, left)):
            is_whole = metric.count("(") == metric.count(")") and not plain(method)[1]
            if is_whole and read_header(metric).meaning.measure and _may_be_method(method):
                yield method[1:-1] if method[0] + method[-1] == "()" else method, metric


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
    lead -= 0.8 * bool(profile.headed("method"))
    lead += max(map(share_of_datasets, texts), default=0)
    lead -= max(map(share_of_methods, texts), default=0)
    problems = profile.grouped(column for column in sides if is_of_problems(column))
    has_ratio = any(compares(c) or c.header.keys[-1:] in (("ratio",), ("speedup",)) for c in rest)
    return lead + 0.5 * (problems.max() + 1 == len(problems)) + 0.35 * has_ratio
