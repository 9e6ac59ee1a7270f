"""Tables whose methods stand in the columns."""

import re
from collections.abc import Hashable, Set
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.schema import ROLES
from .. import limits
from ..cells.numbers import cell_of
from ..cells.text import LINK
from ..cells.unit_names import unit_of
from ..data import key_of_name, listed, worded
from ..evidence import Tier
from ..headers import Header, read_header, text_of_name
from ..headers.vocabulary import GENERIC, Measure, vocabulary
from ..options import Options
from ..profile import Column, Profile
from ..profile.matching import FACTS
from ..profile.names import names_problems, share_of_datasets, share_of_methods
from ..raw_table import RawTable
from .draft import Draft, Fit, frame_of
from .long import pivot

_RIVALS = re.compile(r"(?i)^(baseline|ours|proposed)( ?\(.*\))?$|\(ours\)")
_MEAN = re.compile(r"(?i)[ _.-]+\(?(mean|avg)\)?$")
_LIKELY, _SURE = 0.3, 1.1
"""From these leads on, a table is turned with a warning, and without one."""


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


class _Table(NamedTuple):
    """A table that may have its methods in the columns."""

    methods: list[Column]
    side: Column | None
    """The column that names the rows, unless the index does."""
    labels: pd.Index
    others: list[Column]
    """What else describes the rows."""


def turned(draft: Draft) -> Fit | None:
    """Each row becomes a property, since it is a metric or a dataset."""
    corner = "".join(column.text for column in draft.profile.shown[:1])
    title = corner if corner.endswith("s:") else draft.profile.frame.columns.name  # "Estimators:"
    is_declared = _names_methods(title)
    fewest = 1 if is_declared else 2
    if not (table := _as_if_turned(draft, fewest)):
        return None
    methods, side, labels, others = table
    if _mostly_measures(side.sample if side else labels.unique()[:50].tolist()):
        return Fit(Tier.NAME, _turn(draft, methods, labels, others).saying(worded("turned")))
    tier: Tier | None = Tier.NAME
    if not is_declared:
        tier = _tier_by_names(table, any(map(compares, draft.profile.shown)))
        methods, others = _without_descriptions(methods), [] if labels.is_unique else others
    if tier is None or len(methods) < fewest:
        return None
    labels = labels.map(lambda label: LINK.sub(r"\1", label))
    draft = _turn(draft, methods, labels, others)
    headers = {name: _header_of_row(name, side) for name in labels if name in draft.profile.columns}
    return fit_of(draft.reread(headers), side, tier)


def _as_if_turned(draft: Draft, fewest: int) -> _Table | None:
    profile = draft.profile
    if len(methods := _possible_methods(profile)) < fewest or not (found := _side(profile)):
        return None
    side, labels = found
    others = [c for c in profile.shown if describes_rows(c) and c is not side and not compares(c)]
    taken = {column.name for column in (*methods, side) if column} & draft.mentioned
    if taken or any(column.header.kind == "method" for column in others):
        return None
    return _Table(methods, side, labels, others)


def fit_of(draft: Draft, side: Column | None, tier: Tier) -> Fit:
    fix = f"If its rows are the methods, pass method={side.name!r}." if side else ""
    return Fit(tier, draft.saying(replace(worded("turned"), warns=tier is Tier.GUESS, fix=fix)))


def _side(profile: Profile) -> tuple[Column | None, pd.Index] | None:
    if profile.is_named_by_index:
        return None, profile.frame.index.astype(str)
    texts = [c for c in profile.shown if c.form == "text" and not _holds_figures(c)]
    titled = (c for c in texts if c.header.kind == "dataset" and c.header.exact)
    side = next(chain((c for c in texts if _mostly_measures(c.sample)), titled, texts), None)
    return (side, side.key.at(slice(None))) if side else None


def is_of_problems(column: Column) -> bool:
    """Whether its header says that each row is something that methods are tried on."""
    if column.form == "number":
        return key_of_name(column.text) in listed("problem_sizes")
    *others, last = column.header.keys or ("",)
    is_numbered = last == "id" and any(key not in vocabulary().known for key in others)
    is_listed = last in listed("tried_on") or (is_numbered and column.header.kind == "id")
    return is_listed or column.header.kind in ROLES[1:3] or names_problems(column)


def _possible_methods(profile: Profile) -> list[Column]:
    """The columns of numbers, unless their headers show them to be something else."""
    # Whatever might name the rows may have been given its role.
    is_named = profile.naming >= {c.name for c in profile.shown if c.holds_objects} > set()
    is_long = len(profile.frame) > limits.COLUMNS
    if is_long or profile.tool.name or is_named or _heads_measurements(profile):
        return []
    others = {*_spreads(profile).values(), *profile.headed("id")}
    numbers = [c for c in profile.shown if c not in others and _holds_figures(c)]
    if any(c.header.kind in ("value", "spread") or c.header.keys == ("score",) for c in numbers):
        return []  # the table is long
    return [column for column in numbers if not describes_rows(column) and not compares(column)]


def _spreads(profile: Profile) -> dict[Column, Column]:
    """Beside a column of metrics, the "rf_std" of each "rf_mean"."""
    stems = {c.header.stem: c for c in profile.headed("spread") if c.header.stem}
    means = profile.headed("unknown") if stems and profile.of_kind("metric") else ()
    return {column: stems[column.header.stem] for column in means if column.header.stem in stems}


def _holds_figures(column: Column) -> bool:
    """Also in a unit for each row, which makes them text."""
    if column.form != "text" or not column.at or column.header.kind in (*ROLES, "setting"):
        return column.form == "number"
    figures = sum(bool(cell_of(cell)) for cell in column.sample)
    return 3 * figures > 2 * len(column.sample) or 2 * figures >= len(column.sample) > 3


def compares(column: Column) -> bool:
    """As a "speedup" or a "relative gain (%)" does the methods in other columns."""
    keys = column.header.keys or ("",)
    is_verdict = keys[0] in listed("verdicts") and (column.form == "text" or keys != ("winner",))
    return is_verdict or keys[-1] in listed("differences") or {*keys} <= listed("comparing")


def _heads_measurements(profile: Profile) -> bool:
    """Beside a column that names the metrics, a doubtful name such as "ETS" is a method's."""
    named = [column for column in profile.shown[1:] if _measure(column.text)]
    sure = [c for c in named if not c.meaning.doubtful and not FACTS["named_by_unit"](c)]
    sure = [column for column in sure if column.meaning.section != "benchmark"]
    return 4 * len(sure if profile.of_kind("metric") else named) > len(profile.shown)


def describes_rows(column: Column) -> bool:
    """Text does, and so do whole numbers under a name such as "horizon" or "seed"."""
    named = column.header.kind in ("task", "dataset", "fold", "progress", "setting")
    is_text = column.form == "text" and not _holds_figures(column)
    return is_text or (named and column.is_whole and column.recurs)


def _tier_by_names(table: _Table, is_compared: bool) -> Tier | None:
    """On what grounds the corner, the headers or the rows' names show the rows to be no methods."""
    numbers, side, labels, others = table
    corner, rows = side.header if side else read_header(""), labels[:50].tolist()
    headers = [column.text for column in numbers]
    texts = [rows, *(column.sample for column in others)]
    known = share_of_methods(headers) - max(map(share_of_methods, texts))
    if len(labels) > 2 and corner.kind != "method" and _compete_by_row(numbers):
        return Tier.GUESS
    if len(labels) < 2 or not (_is_plain(table) or (known >= 0.4 and (labels.is_unique or others))):
        return None
    # It is 2 where all headers are known methods and all rows known datasets.
    lead = known + share_of_datasets(rows) - share_of_datasets(headers)
    if corner.kind in ("metric", "dataset", "task") and corner.exact:
        return None if lead <= -0.4 else Tier.GUESS if others and known < 0.4 else Tier.NAME
    if corner.kind != "method" and any(map(_RIVALS.search, headers)):
        return Tier.NAME
    return _tier_by_corner(side, lead + 0.35 * is_compared)


def _is_plain(table: _Table) -> bool:
    """Whether each row has one name, and hardly a header names a measurement."""
    numbers, side, labels, others = table
    measured, rivals = sum(map(_is_measured, numbers)), _without_descriptions(numbers)
    if side and is_of_problems(side) and 3 * measured <= len(numbers) and _are_alike(rivals):
        return labels.is_unique
    return labels.is_unique and not others and not measured


def _tier_by_corner(side: Column | None, lead: float) -> Tier | None:
    if side is None or is_of_problems(side):
        return tier_of(lead + 0.5 if side and side.is_unique else lead)
    # A corner that says "method" or "optimizer" more often titles the rows than the header.
    is_titled = side.header.kind in ("method", "setting") or (
        side.header.kind == "environment" and side.is_unique
    )
    return tier_of(min(lead - 0.8, _SURE) if is_titled and side.header.keys != ("name",) else lead)


def tier_of(lead: float) -> Tier | None:
    return None if lead <= _LIKELY else Tier.NAME if lead > _SURE else Tier.GUESS


@np.errstate(all="ignore")
def _are_alike(numbers: list[Column]) -> bool:
    """Whether most of them are on one scale, as the results of rivals are."""
    middles = np.array([np.median(abs(c.some_values)) for c in numbers if c.form == "number"])
    return len(middles) < 2 or bool(np.mean(abs(np.log10(middles / np.median(middles))) < 1) > 0.75)


def _compete_by_row(numbers: list[Column]) -> bool:
    """Whether each row has a unit of its own or, as the best value in a paper, one bold cell."""
    if len(numbers) > 1 and all(len(_families(column)) > 1 for column in numbers):
        return True
    numbers = [column for column in numbers if column.form == "number"]
    bold = pd.DataFrame({c.at: c.series.astype(str).str.startswith("**") for c in numbers})
    values = pd.DataFrame({c.at: c.numbers() for c in numbers}, bold.index)
    ends = (values.eq(end, axis=0) for end in (values.min(axis=1), values.max(axis=1)))
    is_best = any((bold & end).any(axis=1).mean() >= 0.8 for end in ends)
    return len(numbers) > 1 and is_best and values.where(bold).nunique().max() > 2


def _families(column: Column) -> set[str]:
    cells = map(cell_of, column.sample if column.holds_objects else ())
    units = (unit_of(cell.unit, "") for cell in cells if cell and cell.unit)
    return {unit.family for unit in units if unit}


def _is_measured(column: Column) -> bool:
    """A method's name may hold a metric's by chance, and its settings a unit."""
    is_count = column.header.kind in ("undirected", "note") and column.is_whole
    is_named = (column.header.kind == "measure" or is_count) and "=" not in column.text
    return is_named and not share_of_methods([column.text])


def _without_descriptions(numbers: list[Column]) -> list[Column]:
    """A count beside decimals describes the row, and so does a size beside known methods."""
    is_known = share_of_methods([column.text for column in numbers]) >= 0.4
    are_decimals = 3 * sum(column.is_whole for column in numbers) <= len(numbers)

    def describes(column: Column) -> bool:
        is_count = column.header.kind in ("setting", "undirected", "progress")
        is_size = column.is_whole and is_count and (is_known or are_decimals)
        return is_size or (is_known and _is_measured(column))

    return [c for c in numbers if share_of_methods([c.text]) or not describes(c)]


def _header_of_row(name: str, side: Column | None) -> Header:
    """A dataset's row holds the metric that the corner names, even if it is called "AMI"."""
    own = read_header(name)
    is_dataset = own.meaning.section != "benchmark" and share_of_datasets([name])
    if own.kind == "measure" and own.meaning.measure and not (own.meaning.doubtful or is_dataset):
        return own
    if side and side.header.kind == "metric":
        return own if own.kind in ("measure", "spread") else own._replace(kind="value")
    nameless = read_header("value")._replace(keys=own.keys)
    header = side.header if side and side.header.kind == "measure" else nameless
    is_mean = own.statistic == "centre"
    return own if is_mean else header._replace(label=own.label, stem=(name,), statistic="")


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
    spreads = _spreads(draft.profile)
    names = [
        _MEAN.sub("", text_of_name(c.name)) if c in spreads else text_of_name(c.name)
        for c in methods
    ]
    parts: list[tuple[Hashable, Any]] = [
        ("method", np.repeat(names, len(labels))),
        *((c.name, np.tile(c.series.to_numpy(dtype=object), len(methods))) for c in others),
        ("metric", np.tile(labels.to_numpy(dtype=object), len(methods))),
        ("value", np.concatenate([column.series.to_numpy(dtype=object) for column in methods])),
    ]
    if spreads:
        none = np.full(len(labels), np.nan)
        own = [spreads[c].numbers() if c in spreads else none for c in methods]
        parts.insert(-2, ("std", np.concatenate(own)))
    frame = frame_of(parts, pd.RangeIndex(len(methods) * len(labels)))
    long = Draft(RawTable(frame=frame), Options(), frame, Profile(frame, draft.raw.decimal))
    *_, metric, value = long.profile.shown
    source = pivot(long, metric, value).profile.frame.reset_index(drop=True)
    return replace(draft.with_frame(source), source=source, source_rows=None)
