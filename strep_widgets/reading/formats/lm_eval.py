"""lm-evaluation-harness: its results.json and its printed table are one model on several tasks."""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

from ...core.errors import NoResultsYet
from ...core.notices import Notice
from ...core.schema import Property, Schema, is_number
from ..headers.header import read_header
from ..raw_table import RawTable

_MODEL = re.compile(r"""\b(?:pretrained|model)['"]?\s*[=:]\s*['"]?([^,)'"\s]+)""")
_VARIANT = re.compile(r"""\b(?:peft|delta|revision)['"]?\s*[=:]\s*['"]?([^,)'"\s]+)""")
_COUNTS = ("sample_len", "sample_count", "samples")
_REASON = "as lm-evaluation-harness writes it"

Rows = dict[tuple[str, str], dict[str, Any]]
"""Measurements by model and task."""


def is_document(content: object) -> bool:
    if not isinstance(content, dict) or not isinstance(content.get("results"), dict):
        return False
    tasks = content["results"].values()
    if not all(isinstance(task, dict) for task in tasks):
        return False
    filtered = any(key.endswith(",none") for task in tasks for key in task)
    return filtered or (isinstance(content.get("versions"), dict) and bool(tasks))


def of_documents(documents: Sequence[Mapping[str, Any]], stem: str) -> RawTable:
    rows: Rows = {}
    higher: dict[str, bool] = {}
    for document in documents:
        config = _mapping(document.get("config") or document.get("config_general"))
        named = document.get("model_name") or config.get("model_name")
        model = _model(str(config.get("model_args", "")), str(named or ""), stem)
        for task, values in document["results"].items():
            stated = _mapping(_mapping(document.get("higher_is_better")).get(task))
            found = {}
            for key, value in values.items():
                metric, _, kept = key.partition(",")
                if is_number(value) and metric not in _COUNTS:
                    found[_column(metric, kept)] = value
                    if isinstance(stated.get(metric), bool):
                        higher[_column(metric, kept)] = stated[metric]
            _add(rows, model, task, found)
    return _table(rows, higher)


def _mapping(content: object) -> Mapping[str, Any]:
    return content if isinstance(content, dict) else {}


def is_printout(header: list[str]) -> bool:
    first = header[0] in ("Task", "Tasks", "Groups")
    return first and {"Version", "Metric", "Value"} <= {*header}


def of_printouts(parts: Sequence[tuple[list[list[str]], str, str]], stem: str) -> RawTable:
    """Each part is a table's rows, the line above it, which names the model, and its heading."""
    rows: Rows = {}
    higher: dict[str, bool] = {}
    model = ""
    for (header, *lines), before, heading in parts:
        if header[0] != "Groups" or not model:  # the groups follow their tasks
            model = _model(before, "", heading if len(parts) > 1 and heading else stem)
        for task, values in _tasks(header, lines, higher).items():
            _add(rows, model, task, values)
    return _table(rows, higher)


def _tasks(
    header: list[str], lines: list[list[str]], higher: dict[str, bool]
) -> dict[str, dict[str, float]]:
    tasks: dict[str, dict[str, float]] = {}
    task = kept = ""
    for line in lines:
        cells = dict(zip(header, line, strict=True))
        task, kept = line[0].lstrip("- ") or task, cells.get("Filter") or kept
        metric, values = cells["Metric"], tasks.setdefault(task, {})
        for name, column in ((metric, "Value"), (f"{metric}_stderr", "Stderr")):
            if number := re.fullmatch(
                r"(?:np\.float\d+\()?(-?\d[\d.e+-]*)\)?", cells.get(column, "")
            ):
                values[_column(name, kept)] = pd.to_numeric(number[1], errors="coerce")
        if "↑" in line or "↓" in line:
            higher[_column(metric, kept)] = "↑" in line
    return tasks


def _model(arguments: str, named: str, otherwise: str) -> str:
    found = _MODEL.search(arguments)
    variants = [name for name in _VARIANT.findall(arguments) if name not in ("main", named)]
    return " ".join([named or (found[1] if found else otherwise), *variants])


def _column(metric: str, kept: str) -> str:
    """`kept` is the filter that picks the answer from the model's text."""
    return metric if kept in ("", "none") else f"{metric} ({kept})"


def _add(rows: Rows, model: str, task: str, values: dict[str, Any]) -> None:
    """A second, different result of a model is another evaluation, such as a quantised one."""
    name, copy = model, 1
    while values and rows.setdefault((name, task), values) != values:
        copy += 1
        name = f"{model} ({copy})"


def _table(rows: Rows, higher: Mapping[str, bool]) -> RawTable:
    if not rows:
        raise NoResultsYet("It holds no result of any task. Let the evaluation finish.")
    frame = pd.DataFrame([{"model": m, "task": t, **values} for (m, t), values in rows.items()])
    metrics = [name for name in frame.columns[2:] if "_stderr" not in name]
    properties: dict[Hashable, Property] = {n: _property(n, higher.get(n)) for n in metrics}
    reasons: dict[Hashable, str] = dict.fromkeys(["model", "task", *metrics], _REASON)
    schema = Schema(method=("model",), task=("task",), properties=properties, reasons=reasons)
    message = "The file is lm-evaluation-harness's, so each row is one model's result on a task."
    return RawTable(frame=frame, schema=schema, notices=(Notice("lm_eval", message),))


def _property(name: str, higher: bool | None) -> Property:
    group = None if read_header(name).kind == "measure" else "quality"
    return Property(group=group, better=None if higher is None else "higher" if higher else "lower")
