"""Finding the columns of a table in which one names the metric and another holds its value."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from ...core.schema import Schema
from ..headers.header import Header, read_header, text_of_name
from ..headers.vocabulary import FIRM, Measure, key_of_name, listed
from ..infer.columns import Column
from ..infer.options import Options
from . import metric_headers
from .long_runs import Long
from .pivot import pivot
from .shape import Shape

_MAY_NAME_METRICS = ("unknown", "id", "knob", "setting", "method", "incidental", "value")


def widened(shape: Shape, options: Options, own: Schema | None) -> Shape:
    """A column per metric. Where there is one metric, it lends the value column its meaning."""
    columns = shape.columns
    shown = [column for column in columns.values() if column.name not in options.left_out]
    values = sorted(
        filter(_is_bare_value, columns.values()), key=lambda c: c.header.kind != "value"
    )
    value = next((column for column in values if column.form == "number"), None)
    if value is None or columns.producer.negates or columns.producer.is_objective(value.text):
        return shape
    metric = _metric_column(shown, value) or _units_of_metrics(shown, value)
    if metric is None:
        return _with_what_is_said(shape, shown, value)
    if not metric.varies:
        return _of_one_metric(shape, shown, metric, values)
    names = {key_of_name(name).removeprefix("neg") for name in metric.key.names}
    elsewhere = names & {key_of_name(text_of_name(c.name)) for c in columns.of_kind("measure")}
    # A metric may itself be called "score", and then that name means the metric.
    if ({value.name, metric.name} & options.mentioned(own)) - {*metric.key.names} or elsewhere:
        return replace(shape, columns=columns.reread({value.name: read_header("value")}))
    wide = pivot(Long(columns, metric, value, options, own))
    return shape.regrouped(wide.columns, wide.rows, *wide.notices)


def _is_bare_value(column: Column) -> bool:
    keys = {*column.header.keys}
    if column.header.kind == "value" or keys in ({"mean"}, {"avg"}):
        return True
    return "score" in keys and keys - {"score"} <= listed("qualifier") | listed("centre")


def _measures(column: Column) -> list[Measure | None]:
    """What some of its cells name beyond doubt."""
    meanings = (read_header(str(cell)[:200]).meaning for cell in column.sample)
    return [None if meaning.doubtful else meaning.measure for meaning in meanings]


def _metric_column(shown: Sequence[Column], value: Column) -> Column | None:
    texts = [column for column in shown if column.form == "text"]
    for column in texts:
        if column.header.kind == "metric" and (
            value.header.kind == "value" or any(_measures(column))
        ):
            return column
    return next(filter(_holds_metrics, texts), None)


def _holds_metrics(column: Column) -> bool:
    """Trackers call it "key" or "tag". Under any other name, its cells must leave no doubt."""
    if column.header.kind not in _MAY_NAME_METRICS:
        return False
    known = [measure for measure in _measures(column) if measure]
    firm = {measure for measure in known if measure.strength == FIRM}
    share, fewest = (0.3, 1) if column.header.keys in (("key",), ("tag",)) else (0.7, 2)
    return len(known) > share * len(column.sample) and len(firm) >= fewest


def _units_of_metrics(shown: Sequence[Column], value: Column) -> Column | None:
    """Units such as "samples/s" beside "ms" are all that tells the metrics apart."""
    unit = metric_headers.unit_column(shown)
    if unit is None or (value.header.kind != "value" and value.header.keys != ("score",)):
        return None
    meanings = (read_header(f"value ({str(cell)[:200]})").meaning for cell in unit.sample)
    return unit if len({m.measure and m.measure.section for m in meanings}) > 1 else None


def _with_what_is_said(shape: Shape, shown: Sequence[Column], value: Column) -> Shape:
    """The value column, with the unit and direction that other columns give it."""
    codes = np.zeros(len(value.series), dtype=np.intp)
    unit = metric_headers.unit_column(shown)
    if unit is not None and unit.varies:
        frame = shape.columns.frame.copy(deep=False)
        frame[value.name] = metric_headers.with_mixed_units(value, unit, codes)
        shape = shape.with_cells(frame)
    if not (said := metric_headers.additions(shown, codes)[0]):
        return shape
    header = read_header(f"{text_of_name(value.name)} {said}")
    return replace(shape, columns=shape.columns.reread({value.name: header}))


def _of_one_metric(
    shape: Shape, shown: Sequence[Column], metric: Column, values: Sequence[Column]
) -> Shape:
    text = f"{metric.key.names[0]} {metric_headers.additions(shown, metric.key.codes)[0]}"
    headers: dict[Hashable, Header] = {metric.name: replace(metric.header, kind="metric")}
    # Beside a column called "score", an unknown metric is still a reason for doubt.
    for column in (column for column in values if column is not metric):
        prefix = " ".join(key for key in column.header.keys if key in listed("held_out"))
        headers[column.name] = metric_headers.of_metric(f"{prefix} {text}")
    lent = {column.name: metric.name for column in values}
    return replace(shape, columns=shape.columns.reread(headers), lent=lent)
