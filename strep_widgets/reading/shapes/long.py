"""Tables in which one column names the metric and another holds its value, made wide."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, first_rows, varies_in_group
from ...core.errors import counted, listing
from ...core.keys import UNKNOWN, Key, column_key, named
from ...core.notices import Notice
from ...core.schema import QUALITY, ROLES
from .. import limits
from ..data import folded, key_of_name, listed, worded
from ..evidence import Tier
from ..headers import Header, read_header, text_of_name
from ..headers.vocabulary import FIRM, Measure
from ..profile import Column, Profile, count, split_by
from .draft import Draft, Fit, frame_of

_MAY_NAME_METRICS = ("unknown", "id", "knob", "setting", "method", "incidental", "value")
_OF_THE_RUN = (*ROLES[:3], "fold", "progress")
_SETTINGS = ("setting", "environment", "run")
_OF_THE_VALUE = ("rank", "spread", "undirected", "measure")
_SCORES = {"score", "performance", "perf"}
_DENSE_CELLS = 5_000_000
_SPELLING = re.compile(r"(?<!\d)[\s_-]|[\s_-](?!\d)|\.$")
_UP = ("maximize", "maximise", "higherisbetter", "greaterisbetter", "higherbetter")
_DOWN = ("minimize", "minimise", "lowerisbetter", "lowerbetter")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_WAYS = dict.fromkeys((*_UP, "higher", "high", "max", "up", "↑"), "↑")
_WAYS |= dict.fromkeys((*_DOWN, "lower", "low", "min", "down", "↓"), "↓")
_ARROWS = {
    **dict.fromkeys(("direction", "better", "goal"), _WAYS),
    **{name: dict.fromkeys(_YES, "↑") | dict.fromkeys(_NO, "↓") for name in _UP},
    **{name: dict.fromkeys(_YES, "↓") | dict.fromkeys(_NO, "↑") for name in _DOWN},
}
"""By the name of a column that gives each metric's direction, what its cells mean."""


def long(draft: Draft) -> Fit | None:
    """A column per metric. Where there is just one, the column of values takes its meaning."""
    profile = draft.profile
    values = [column for column in profile.columns.values() if _is_bare_value(column)]
    values.sort(key=lambda column: column.header.kind != "value")
    value = next((column for column in values if column.form == "number"), None)
    if value is None or profile.tool.negates or profile.tool.is_objective(value.text):
        return None
    metric = _metric_column(profile, value) or _units_of_metrics(profile, value)
    if metric is None:
        return Fit(Tier.GUESS, _with_unit_and_direction(draft, value))
    if not metric.varies:
        return Fit(Tier.SOURCE, _of_one_metric(draft, metric, values))
    names = {key_of_name(name).removeprefix("neg") for name in metric.key.names}
    elsewhere = names & {key_of_name(text_of_name(c.name)) for c in profile.headed("measure")}
    # A metric may itself be called "score", and then that name means the metric.
    if ({value.name, metric.name} & draft.mentioned) - {*metric.key.names} or elsewhere:
        return Fit(Tier.NAME, draft.reread({value.name: read_header("value")}))
    return Fit(Tier.NAME, pivot(draft, metric, value))


def _is_bare_value(column: Column) -> bool:
    keys = {*column.header.keys}
    if column.header.kind == "value" or keys in ({"mean"}, {"avg"}):
        return True
    rest = keys - _SCORES
    return rest < keys and rest <= listed("qualifier", "centre", "value")


def _is_unit(column: Column) -> bool:
    *before, last = column.header.keys or ("",)
    return last == "unit" and {*before} <= _SCORES | {"metric"} | listed("value")


def _unit_column(profile: Profile) -> Column | None:
    return next((c for c in profile.shown if _is_unit(c) and c.form == "text"), None)


def _measures(column: Column) -> list[Measure | None]:
    """What some of its cells name beyond doubt."""
    meanings = (read_header(str(cell)[:200]).meaning for cell in column.sample)
    return [None if meaning.doubtful else meaning.measure for meaning in meanings]


def _metric_column(profile: Profile, value: Column) -> Column | None:
    for column in profile.headed("metric"):
        if column.form == "text" and (value.header.kind == "value" or any(_measures(column))):
            return column
    return next(filter(_holds_metrics, profile.headed(*_MAY_NAME_METRICS)), None)


def _holds_metrics(column: Column) -> bool:
    """Trackers call it "key" or "tag". Under any other name, its cells must leave no doubt."""
    known = [measure for measure in _measures(column) if measure] if column.form == "text" else []
    firm = {measure for measure in known if measure.strength == FIRM}
    share, fewest = (0.3, 1) if column.header.keys in (("key",), ("tag",)) else (0.7, 2)
    return len(known) > share * len(column.sample) and len(firm) >= fewest


def _units_of_metrics(profile: Profile, value: Column) -> Column | None:
    """Units such as "samples/s" beside "ms" are all that tells the metrics apart."""
    if (unit := _unit_column(profile)) is None or value.header.statistic:
        return None
    meanings = (read_header(f"value ({str(cell)[:200]})").meaning for cell in unit.sample)
    # Samples and queries per second cannot be converted, as seconds and minutes can.
    sorts = {
        (m.section, m.unit.partition("/")[0] if m.section == "speed" else "") for m in meanings
    }
    return unit if len(sorts) > 1 else None


def _with_unit_and_direction(draft: Draft, value: Column) -> Draft:
    """The column of values, with what other columns say of it."""
    profile, metrics = draft.profile, np.zeros(len(value.series), dtype=np.intp)
    if (unit := _unit_column(profile)) and unit.varies:
        draft = draft.with_cells({value.name: _cells(value, unit, metrics)})
    said = _header_endings(profile, metrics)[0]
    header = read_header(f"{text_of_name(value.name)} {said}")
    return draft.reread({value.name: header}) if said else draft


def _of_one_metric(draft: Draft, metric: Column, values: Sequence[Column]) -> Draft:
    text = f"{metric.key.names[0]} {_header_endings(draft.profile, metric.key.codes)[0]}"
    headers: dict[Hashable, Header] = {metric.name: metric.header._replace(kind="metric")}
    # Beside a column called "score", an unknown metric is still a reason for doubt.
    for column in (column for column in values if column is not metric):
        prefix = " ".join(key for key in column.header.keys if key in listed("held_out"))
        headers[column.name] = header_of_metric(f"{prefix} {text}")
    return replace(draft.reread(headers), metric_columns={c.name: metric.name for c in values})


def header_of_metric(text: str) -> Header:
    """The header of a column that is known to hold measurements."""
    header = read_header(text)
    return header._replace(kind="value") if header.kind in ("unknown", *ROLES) else header


def _header_endings(profile: Profile, metrics: Ints, of_units: bool = False) -> list[str]:
    """What the other columns say of each metric, such as "(ms) ↓"."""
    first, unit = first_rows(metrics), None if of_units else _unit_column(profile)
    units = arrows = [""] * len(first)
    if unit is not None:
        names = unit.key.at(first).where(~varies_in_group(unit.key.codes, metrics)[first], UNKNOWN)
        units = ["" if name == UNKNOWN else f"({name})" for name in names]
    for column in profile.shown:
        meant = _ARROWS.get(key_of_name(text_of_name(column.name)))
        if meant and not column.splits(metrics):
            arrows = [meant.get(key_of_name(cell), "") for cell in column.key.at(first)]
    return [f"{unit} {arrow}".strip() for unit, arrow in zip(units, arrows, strict=True)]


def _cells(value: Column, unit: Column | None, metrics: Ints) -> "np.ndarray[Any, Any]":
    """As text with their unit, where that differs within a metric."""
    kind: Any = float if value.array.dtype.kind in "iuf" else object
    cells = value.series.to_numpy(dtype=kind, na_value=np.nan)
    if unit is None or not (mixed := varies_in_group(unit.key.codes, metrics)).any():
        return cells
    cells = cells.astype(object)
    for row in np.flatnonzero(mixed & ~pd.isna(cells)).tolist():
        cells[row] = f"{cells[row]} {unit.key.name(row)}".removesuffix(UNKNOWN)
    return cells


def pivot(draft: Draft, metric: Column, value: Column) -> Draft:
    """A row per run, and a column per metric."""
    profile, stated = draft.profile, draft.mentioned
    limits.check_shape(0, len(metric.key.names))
    spread = next((c for c in profile.headed("spread") if c.form == "number"), None)
    others = [c for c in profile.columns.values() if c not in (metric, value, spread)]
    runs = _runs(draft, metric, others)
    metrics = _in_one_spelling(metric.key, runs)
    rows, is_unpaired = _wide_rows(runs, metrics.codes, others)
    first = first_rows(rows)
    kept = [c for c in others if c.name in stated or not (_is_unit(c) or c.splits(rows))]
    wide = {column.name: column.array.take(first) for column in kept}
    headers = {column.name: column.header for column in kept}
    ends = np.cumsum(np.bincount(metrics.codes))
    members = np.split(np.argsort(metrics.codes, kind="stable"), ends[:-1])
    is_sparse = len(first) * len(metrics.names) > max(_DENSE_CELLS, 10 * len(rows))

    def widened(cells: "np.ndarray[Any, Any]", own: Ints) -> Any:
        full = np.full(len(first), np.nan, dtype=cells.dtype)
        full[rows[own]] = cells[own]
        if is_sparse:
            return pd.arrays.SparseArray(full, fill_value=np.nan)
        return pd.Series(full).infer_objects().array if full.dtype == object else full

    cells = _cells(value, _unit_column(profile), metrics.codes)
    spreads = cells if spread is None else _cells(spread, None, metrics.codes)
    endings = _header_endings(profile, metrics.codes, of_units=_is_unit(metric))
    for name, ending, own in zip(metrics.names.tolist(), endings, members, strict=True):
        header = header_of_metric(f"{name} {ending}")
        if _is_unit(metric) and header.kind != "measure":
            header = header_of_metric(f"{value.text} ({name}) {ending}")
        while name in wide:
            name += " (metric)"
        headers[name], wide[name] = header, widened(cells, own)
        if spread is not None and (title := f"{name} {text_of_name(spread.name)}") not in wide:
            headers[title] = spread.header._replace(stem=header.stem)
            wide[title] = widened(spreads, own)
    draft = draft.with_frame(frame_of(wide.items(), profile.frame.index[first]), rows)
    return draft.reread(headers).saying(*_notices(metric, value, metrics, is_unpaired))


def _runs(draft: Draft, metric: Column, others: Sequence[Column]) -> Ints:
    """Each row's run: by the roles, then by the other columns that part a metric's values."""
    stated, index = draft.in_roles, draft.profile.frame.index
    if _are_whole_runs(others):
        return np.arange(len(index))
    sure = [c for c in others if c.name in stated or c.header.kind in _OF_THE_RUN]
    if not all(column.is_unique for column in sure if column.header.kind == "method"):
        # Beside a method that recurs, a name that is new in every row is only a job's.
        sure = [column for column in sure if column.name in stated or not column.is_unique]
    runs, is_nameless = draft.profile.grouped(sure), all(c.header.kind != "method" for c in sure)
    if index.dtype.kind == "O" and index.nlevels == 1:
        runs = combine(runs, column_key(pd.Series(index)).codes)
    cells = combine(runs, metric.codes)
    for column in sorted((c for c in others if c not in sure and _may_part(c)), key=_unlikelihood):
        if _belongs_to_runs(column, runs, cells, is_nameless):
            runs, cells = split_by(runs, [column]), split_by(cells, [column])
    return runs


def _are_whole_runs(others: Sequence[Column]) -> bool:
    """Whether each row has its own id and its own cost, and only the metric differs by dataset."""
    costs = (c for c in others if c.header.kind == "measure" and c.meaning.group != QUALITY)
    has_costs = any(c.form == "number" and c.distinct > 0.6 * len(c.cells.values) for c in costs)
    return has_costs and any(c.header.kind == "run" and c.is_unique for c in others)


def _may_part(column: Column) -> bool:
    if column.header.kind in _OF_THE_VALUE or _is_unit(column):
        return False
    return column.header.kind in (*_SETTINGS, "date") or column.form != "number" or column.is_whole


def _unlikelihood(column: Column) -> tuple[bool, bool, str]:
    kind = column.header.kind
    return kind not in _OF_THE_RUN + _SETTINGS, kind in ("id", "date", "note", "host"), column.text


def _belongs_to_runs(column: Column, runs: Ints, cells: Ints, may_name: bool) -> bool:
    """Whether several metrics share its values, as they do a run's date but not a row's id."""
    if (finer := column.count_within(cells)) == count(cells):
        return False
    if column.header.kind in _SETTINGS and not column.is_unique:
        return True
    if may_name and column.header.kind == "unknown" and column.form == "text":
        return True
    return finer / column.count_within(runs) - 1 >= 0.5 * (count(cells) / count(runs) - 1)


def _in_one_spelling(written: Key, runs: Ints) -> Key:
    """Spellings such as "RMSE" and "rmse" are one metric, unless one run has both."""
    spellings = [_SPELLING.sub("", folded(name)) for name in written.names]
    if len({*spellings}) == len(spellings):
        return written
    usual: dict[str, str] = {}
    uses = np.bincount(written.codes)
    for at in sorted(range(len(uses)), key=lambda at: (-uses[at], written.names[at])):
        usual.setdefault(spellings[at], written.names[at])
    merged = named(written.codes, [usual[spelling] for spelling in spellings])
    apart = count(combine(runs, merged.codes)) < count(combine(runs, written.codes))
    return written if apart else merged


def _wide_rows(runs: Ints, metrics: Ints, others: Sequence[Column]) -> tuple[Ints, bool]:
    """Each long row's wide row, and whether only the order of the rows has decided some."""
    cells = combine(runs, metrics)
    if count(cells) == len(cells):
        return runs, False
    dates = [c for c in others if c.form == "date" or c.header.kind == "date"]
    date = next((column for column in dates if column.count_within(cells) == len(cells)), None)
    order = pd.Series(np.arange(len(cells)) if date is None else date.numbers())
    place = order.fillna(-np.inf).groupby(cells).rank(method="first")
    return combine(runs, np.asarray(place, dtype=np.intp)), date is None


def _notices(metric: Column, value: Column, metrics: Key, is_unpaired: bool) -> Iterator[Notice]:
    names, count = (metric.name, value.name), counted(len(metrics.names), "metric")
    yield worded("long_form", names, count=count, value=repr(value.name))
    if respelt := metric.key.names.difference(metrics.names).tolist():
        yield worded("metric_spelling", names[:1], respelt=listing(respelt))
    if is_unpaired and len(metrics.names) > 1:
        yield worded("unpaired", names, value=repr(value.name))
