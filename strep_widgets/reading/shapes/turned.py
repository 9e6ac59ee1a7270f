"""Tables whose methods stand in the columns."""

import re
from collections.abc import Hashable, Set
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ...core.notices import Notice
from .. import limits
from ..data import listed
from ..evidence import Tier
from ..headers import Header, read_header, text_of_name
from ..headers.vocabulary import GENERIC, Measure
from ..options import Options
from ..profile import Column, Profile
from ..profile.names import share_of_datasets, share_of_methods
from ..raw_table import RawTable
from .draft import Draft, Fit, frame_of
from .long import pivot

NOTICE = Notice("turned", "The methods stand in the columns, so the table is turned round.")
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
    if profile.naming >= {c.name for c in profile.shown if c.holds_objects} > set():
        return None  # whatever might name the rows has its role
    if len(methods := _possible_methods(profile)) < (1 if is_declared else 2):
        return None
    if (found := _side(profile)) is None:
        return None
    side, labels = found
    others = [c for c in profile.shown if _describes_rows(c) and c is not side]
    taken = {column.name for column in (*methods, side) if column} & draft.mentioned
    if taken or any(column.header.kind == "method" for column in others):
        return None
    of_measures = _mostly_measures(side.sample if side else labels.unique()[:50].tolist())
    tier: Tier | None = Tier.NAME
    if not (is_declared or of_measures):
        tier, methods, others = _by_names(side, labels, methods, others)
    if tier is None or len(methods) < 2 - is_declared:
        return None
    source = _turn(methods, labels, others, profile.decimal)
    draft = replace(
        draft,
        source=source,
        source_rows=None,
        profile=profile.of(source),
    )
    if not of_measures:
        draft = draft.reread({n: _header_of_row(n, side) for n in {*labels} & {*source.columns}})
    fix = f"If its rows are the methods, pass method={side.name!r}." if side else ""
    return Fit(tier, draft.saying(replace(NOTICE, warns=tier is Tier.GUESS, fix=fix)))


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
    if len(profile.frame) > limits.COLUMNS or profile.tool.name:
        return []
    if 4 * sum(bool(_measure(column.text)) for column in profile.shown[1:]) > len(profile.shown):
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


def _describes_rows(column: Column) -> bool:
    """Text does, and so do whole numbers under a name such as "horizon" or "seed"."""
    named = column.header.kind in ("task", "dataset", "fold", "progress", "setting")
    return column.form == "text" or (named and column.is_whole and column.recurs)


def _by_names(
    side: Column | None, labels: pd.Index, numbers: list[Column], others: list[Column]
) -> tuple[Tier | None, list[Column], list[Column]]:
    """On what grounds the rows are no methods; the methods; and what else names the rows."""
    corner, rows = side.header if side else read_header(""), labels[:50].tolist()
    headers = [column.text for column in numbers]
    texts = [rows, *(column.sample for column in others)]
    known = share_of_methods(headers) - max(map(share_of_methods, texts))
    lead = known + share_of_datasets(rows) - share_of_datasets(headers)
    is_plain = labels.is_unique and not others and not any(map(_is_measured, numbers))
    is_titled = corner.kind in ("metric", "dataset", "task") and corner.exact
    has_rivals = corner.kind != "method" and any(map(_RIVALS.search, headers))
    if len(labels) < 2 or not (is_plain or (known >= 0.5 and (labels.is_unique or others))):
        return None, [], []
    # A corner that says "method" or "optimizer" more often titles the rows than the header.
    names_rows = corner.kind in ("method", "setting") and corner.keys != ("name",)
    tier = Tier.GUESS if lead > (1.1 if names_rows else 0.3) else None
    if is_titled or has_rivals or (lead > 1.1 and not names_rows):
        tier = Tier.NAME
    # Beside known methods, a size or a number of classes describes the row.
    methods = [c for c in numbers if not _is_measured(c) and (known < 0.5 or not _is_known(c))]
    return tier, methods, [] if labels.is_unique else others


def _is_measured(column: Column) -> bool:
    """A method's name may hold a metric's by chance, and its settings a unit."""
    is_named = column.header.kind == "measure" and "=" not in column.text
    return is_named and not share_of_methods([column.text])


def _is_known(column: Column) -> bool:
    is_count = column.header.kind in ("setting", "undirected", "progress") and column.is_whole
    return is_count and not share_of_methods([column.text])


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


def _turn(
    methods: list[Column], labels: pd.Index, others: list[Column], decimal: str | None
) -> pd.DataFrame:
    parts: list[tuple[Hashable, Any]] = [
        ("method", np.repeat([text_of_name(column.name) for column in methods], len(labels))),
        *((c.name, np.tile(c.series.to_numpy(dtype=object), len(methods))) for c in others),
        ("metric", np.tile(labels.to_numpy(dtype=object), len(methods))),
        ("value", np.concatenate([column.series.to_numpy(dtype=object) for column in methods])),
    ]
    frame = frame_of(parts, pd.RangeIndex(len(methods) * len(labels)))
    long = Draft(RawTable(frame=frame), Options(), frame, Profile(frame, decimal))
    *_, metric, value = long.profile.shown
    return pivot(long, metric, value).profile.frame.reset_index(drop=True)
