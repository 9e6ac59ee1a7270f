"""Tables whose methods stand in the columns."""

import re
from collections.abc import Hashable, Set
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from .. import limits
from ..data import listed, worded
from ..evidence import Tier
from ..headers import Header, read_header, text_of_name
from ..headers.vocabulary import GENERIC, Measure
from ..options import Options
from ..profile import Column, Profile
from ..profile.names import share_of_datasets, share_of_methods
from ..raw_table import RawTable
from .draft import Draft, Fit, frame_of
from .long import pivot

_RIVALS = re.compile(r"(?i)^(baseline|ours|proposed)( ?\(.*\))?$|\(ours\)")


def _names_methods(title: Hashable) -> bool:
    header = read_header(text_of_name(title))
    return header.kind == "method" and header.exact and header.keys != ("name",)


def stacked(frame: pd.DataFrame, mentioned: Set[Hashable]) -> pd.DataFrame | None:
    """For a header of several levels, one of which is called "model" or the like."""
    header = frame.columns
    if header.nlevels == 1 or not header.is_unique or {*header} & mentioned:
        return None
    level = next((at for at, title in enumerate(header.names) if _names_methods(title)), None)
    if level is None:
        return None
    if frame.index.nlevels == 1 and _mostly_measures(frame.index[:50].tolist()):
        return frame.T.infer_objects()
    methods = header.get_level_values(level)
    names = methods.dropna().unique()
    parts = {name: frame.loc[:, methods == name].droplevel(level, axis=1) for name in names}
    shared = parts.pop("", frame.iloc[:, :0])  # such as ("dataset", ""), which every method has
    whole = {name: pd.concat([shared, part], axis=1) for name, part in parts.items()}
    return pd.concat(whole, names=[methods.name]) if whole else None


def turned(draft: Draft) -> Fit | None:
    """Each row becomes a property, since it is a metric or a dataset."""
    profile = draft.profile
    is_declared = _names_methods(profile.frame.columns.name)
    fewest = 1 if is_declared else 2
    if len(methods := _possible_methods(profile)) < fewest or not (found := _side(profile)):
        return None
    side, labels = found
    others = [c for c in profile.shown if _describes_rows(c) and c is not side]
    taken = {column.name for column in (*methods, side) if column} & draft.mentioned
    if taken or any(column.header.kind == "method" for column in others):
        return None
    if _mostly_measures(side.sample if side else labels.unique()[:50].tolist()):
        return Fit(Tier.NAME, _turn(draft, methods, labels, others).saying(worded("turned")))
    tier = Tier.NAME if is_declared else _tier_by_names(side, labels, methods, others)
    if not is_declared:
        methods, others = _without_descriptions(methods), [] if labels.is_unique else others
    if tier is None or len(methods) < fewest:
        return None
    return Fit(tier, _of_datasets(_turn(draft, methods, labels, others), side, labels, tier))


def _side(profile: Profile) -> tuple[Column | None, pd.Index] | None:
    """The column that names the rows, unless the index does; and each row's name."""
    if profile.is_named_by_index:
        return None, profile.frame.index.astype(str)
    texts = [column for column in profile.shown if column.form == "text"]
    titled = (c for c in texts if c.header.kind == "dataset" and c.header.exact)
    side = next(chain((c for c in texts if _mostly_measures(c.sample)), titled, texts), None)
    return (side, side.key.at(slice(None))) if side else None


def _possible_methods(profile: Profile) -> list[Column]:
    """The columns of numbers, unless their headers show them to be something else."""
    # Whatever might name the rows may have been given its role.
    is_named = profile.naming >= {c.name for c in profile.shown if c.holds_objects} > set()
    if len(profile.frame) > limits.COLUMNS or profile.tool.name or is_named:
        return []
    if _heads_measurements(profile):
        return []
    numbers = [c for c in profile.shown if c.form == "number" and c.header.kind != "id"]
    is_long = any(
        c.header.kind in ("value", "spread") or c.header.keys == ("score",) for c in numbers
    )
    if is_long:
        return []
    comparing = listed("differences") | listed("comparing")
    compares = [c for c in numbers if c.header.keys and {*c.header.keys} <= comparing]
    return [column for column in numbers if not _describes_rows(column) and column not in compares]


def _heads_measurements(profile: Profile) -> bool:
    """Beside a column that names the metrics, a doubtful name such as "ETS" is a method's."""
    named = [column for column in profile.shown[1:] if _measure(column.text)]
    sure = [column for column in named if not column.meaning.doubtful]
    return 4 * len(sure if profile.of_kind("metric") else named) > len(profile.shown)


def _describes_rows(column: Column) -> bool:
    """Text does, and so do whole numbers under a name such as "horizon" or "seed"."""
    named = column.header.kind in ("task", "dataset", "fold", "progress", "setting")
    return column.form == "text" or (named and column.is_whole and column.recurs)


def _tier_by_names(
    side: Column | None, labels: pd.Index, numbers: list[Column], others: list[Column]
) -> Tier | None:
    """On what grounds the corner, the headers or the rows' names show the rows to be no methods."""
    corner, rows = side.header if side else read_header(""), labels[:50].tolist()
    headers = [column.text for column in numbers]
    texts = [rows, *(column.sample for column in others)]
    known = share_of_methods(headers) - max(map(share_of_methods, texts))
    if len(labels) > 2 and corner.kind != "method" and not others and _is_bold_by_row(numbers):
        return Tier.GUESS
    is_plain = labels.is_unique and not others and not any(map(_is_measured, numbers))
    if len(labels) < 2 or not (is_plain or (known >= 0.5 and (labels.is_unique or others))):
        return None
    return _tier(corner, headers, known + share_of_datasets(rows) - share_of_datasets(headers))


def _is_bold_by_row(numbers: list[Column]) -> bool:
    """Papers print the best value in bold, so one in each row shows that the columns compete."""
    bold = pd.DataFrame({c.at: c.series.astype(str).str.startswith("**") for c in numbers})
    values = pd.DataFrame({c.at: c.numbers() for c in numbers}, bold.index)
    ends = (values.eq(end, axis=0) for end in (values.min(axis=1), values.max(axis=1)))
    is_best = any((bold & end).any(axis=1).mean() >= 0.8 for end in ends)
    return len(numbers) > 1 and is_best and values.where(bold).nunique().max() > 2


def _tier(corner: Header, headers: list[str], lead: float) -> Tier | None:
    """`lead` is 2 where all headers are known methods and all rows known datasets."""
    if corner.kind in ("metric", "dataset", "task") and corner.exact:
        return Tier.NAME if lead > -0.4 else None
    if corner.kind != "method" and any(map(_RIVALS.search, headers)):
        return Tier.NAME
    # A corner that says "method" or "optimizer" more often titles the rows than the header.
    if corner.kind in ("method", "setting") and corner.keys != ("name",):
        return Tier.GUESS if lead > 1.1 else None
    return Tier.NAME if lead > 1.1 else Tier.GUESS if lead > 0.3 else None


def _is_measured(column: Column) -> bool:
    """A method's name may hold a metric's by chance, and its settings a unit."""
    is_named = column.header.kind == "measure" and "=" not in column.text
    return is_named and not share_of_methods([column.text])


def _without_descriptions(numbers: list[Column]) -> list[Column]:
    """Beside known methods, a size or a number of classes describes the row."""
    if share_of_methods([column.text for column in numbers]) < 0.5:
        return numbers
    counts = [
        c for c in numbers if c.header.kind in ("setting", "undirected", "progress") and c.is_whole
    ]
    return [
        c for c in numbers if share_of_methods([c.text]) or not (c in counts or _is_measured(c))
    ]


def _of_datasets(draft: Draft, side: Column | None, labels: pd.Index, tier: Tier) -> Draft:
    headers = {name: _header_of_row(name, side) for name in labels if name in draft.profile.columns}
    fix = f"If its rows are the methods, pass method={side.name!r}." if side else ""
    return draft.reread(headers).saying(
        replace(worded("turned"), warns=tier is Tier.GUESS, fix=fix)
    )


def _header_of_row(name: str, side: Column | None) -> Header:
    """A dataset's row holds the metric that the corner names, whatever the dataset is called."""
    own = read_header(name)
    if own.kind == "measure" and own.meaning.measure and not own.meaning.doubtful:
        return own
    header = side.header if side and side.header.kind == "measure" else read_header("value")
    return (
        replace(header, label=own.label, stem=(name,), statistic="")
        if own.statistic != "centre"
        else own
    )


def _measure(text: object) -> Measure | None:
    header = read_header(str(text)[:200])
    measure = header.meaning.measure
    known = header.kind == "measure" and measure is not None and measure.strength > GENERIC
    return measure if known and (len(header.keys) <= 6 or "@" in header.keys[:3]) else None


def _mostly_measures(labels: list[Any]) -> bool:
    measures = [measure for label in labels if (measure := _measure(label))]
    # Methods may be named after a measurement, as "focal loss" is, but then all after the same.
    varied = len({*measures}) > 1 or all(measure.section == "benchmark" for measure in measures)
    at_points = all("@" in str(label) for label in labels)  # as "FRR@FAR=1e-3" is
    return len(measures) >= 0.6 * len(labels) and (varied or at_points)


def _turn(draft: Draft, methods: list[Column], labels: pd.Index, others: list[Column]) -> Draft:
    parts: list[tuple[Hashable, Any]] = [
        ("method", np.repeat([text_of_name(column.name) for column in methods], len(labels))),
        *((c.name, np.tile(c.series.to_numpy(dtype=object), len(methods))) for c in others),
        ("metric", np.tile(labels.to_numpy(dtype=object), len(methods))),
        ("value", np.concatenate([column.series.to_numpy(dtype=object) for column in methods])),
    ]
    frame = frame_of(parts, pd.RangeIndex(len(methods) * len(labels)))
    long = Draft(RawTable(frame=frame), Options(), frame, Profile(frame, draft.raw.decimal))
    *_, metric, value = long.profile.shown
    source = pivot(long, metric, value).profile.frame.reset_index(drop=True)
    return replace(draft, source=source, source_rows=None, profile=draft.profile.of(source))
