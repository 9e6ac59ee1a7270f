"""lm-evaluation-harness: its results and its printed table are one model on several tasks."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from ...core.errors import NoResultsYet, listing
from ...core.notices import Notice
from ...core.schema import Property, Schema, is_number
from ..headers import read_header
from ..raw_table import RawTable
from .candidates import Candidate

_MODEL = re.compile(r"""\b(?:pretrained|model)['"]?\s*[=:]\s*['"]?([^,)'"\s]+)""")
_VARIANT = re.compile(r"""\b(?:peft|delta|revision)['"]?\s*[=:]\s*['"]?([^,)'"\s]+)""")
_PRINTED_NUMBER = re.compile(r"(?:np\.float\d+\()?(-?\d[\d.e+-]*)\)?")
_COUNTS = ("sample_len", "sample_count", "samples")
_REASON = "as lm-evaluation-harness writes it"
_SUBTASKS = "subtasks"


@dataclass
class _Run:
    """One model's evaluation. A group is a task too, and has values if it averages its parts."""

    model: str
    values: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    higher: dict[str, bool] = field(default_factory=dict)
    shots: dict[str, str] = field(default_factory=dict)
    parts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def below(self, task: str) -> list[str]:
        found = [task]
        for group in found:
            found += [part for part in self.parts.get(group, ()) if part not in found]
        return found[1:]

    def counted_once(self, as_subtasks: bool) -> list[str]:
        """Each group or else its parts, but never both."""
        tasks = [task for task, values in self.values.items() if values]
        within = {task: {*self.below(task)}.intersection(tasks) for task in tasks}
        if as_subtasks:
            return [task for task in tasks if not within[task]]
        covered = set().union(*within.values())
        return [task for task in tasks if task not in covered]

    def shots_of(self, task: str) -> str:
        own = [name for name in self.below(task) if not self.parts.get(name)] or [task]
        return "/".join(sorted({self.shots[name] for name in own if name in self.shots}))


def tables(content: object, name: str) -> list[Candidate]:
    runs = [_of_document(document, key, name) for key, document in _documents(content)]
    return _candidates(runs) if runs else []


def _documents(content: object) -> list[tuple[str, Mapping[str, Any]]]:
    """One result, a list of them or one under each model's name; or only its "results"."""
    if isinstance(content, Mapping):
        if whole := next(filter(_is_document, (content, {"results": content})), None):
            return [("", whole)]
        if all(map(_is_document, content.values())):
            return [(str(name), document) for name, document in content.items()]
    elif isinstance(content, list | tuple) and all(map(_is_document, content)):
        return [("", document) for document in content]
    return []


def _is_document(content: Any) -> bool:
    tasks = _mapping(_mapping(content).get("results")).values()
    if not tasks or not all(isinstance(task, Mapping) for task in tasks):
        return False
    if "versions" in content:
        return isinstance(content["versions"], Mapping)
    # Without its wrapper, only the alias tells a task's name from a model's.
    tells = len(content) > 1 or all("alias" in task for task in tasks)
    return tells and any(
        str(key).endswith(",none") or "_stderr," in str(key) for t in tasks for key in t
    )


def _mapping(content: object) -> Mapping[str, Any]:
    return content if isinstance(content, Mapping) else {}


def _of_document(document: Mapping[str, Any], key: str, name: str) -> _Run:
    config = _mapping(document.get("config") or document.get("config_general"))
    named = document.get("model_name") or config.get("model_name")
    run = _Run(key or _model(str(config.get("model_args", "")), str(named or ""), name))
    for task, values in document["results"].items():
        stated = _mapping(_mapping(document.get("higher_is_better")).get(task))
        for full, value in values.items():
            metric, _, kept = str(full).partition(",")
            if is_number(value) and metric not in _COUNTS:
                run.values[task][_column(metric, kept)] = value
                if isinstance(stated.get(metric), bool):
                    run.higher[_column(metric, kept)] = stated[metric]
        own = _mapping(_mapping(document.get("configs")).get(task)).get("num_fewshot")
        shots = (_mapping(document.get("n-shot")).get(task), own, config.get("num_fewshot"))
        if is_number(count := next((n for n in shots if n is not None), None)):
            run.shots[task] = str(count)
    groups = _mapping(document.get("group_subtasks")).items()
    run.parts |= {group: parts for group, parts in groups if isinstance(parts, list)}
    if not run.parts:  # older versions list the groups, and name the parts after them
        for group in _mapping(document.get("groups")):
            run.parts[group] = [task for task in run.values if task.startswith(f"{group}_")]
    return run


def is_printout(header: Sequence[str]) -> bool:
    return header[0] in ("Task", "Tasks", "Groups") and {"Version", "Metric", "Value"} <= {*header}


def read_printouts(parts: Sequence[tuple[list[str], str, str]], name: str) -> list[Candidate]:
    """Each part is a table's lines, the line above it, which names the model, and its heading."""
    runs: list[_Run] = []
    for lines, before, heading in parts:
        header, *rows = (line.removeprefix("|").split("|") for line in lines)
        names = [cell.strip() for cell in header]
        if names[0] != "Groups" or not runs:  # the groups follow their tasks
            runs.append(_Run(_model(before, "", heading if len(parts) > 1 and heading else name)))
        _add_printed(runs[-1], names, rows)
    return _candidates(runs)


def _add_printed(run: _Run, header: list[str], rows: list[list[str]]) -> None:
    """A part of a group is indented, and starts with a dash."""
    path, task, kept = list[tuple[int, str]](), "", ""
    for row in rows:
        cells = defaultdict(str, zip(header, map(str.strip, row), strict=False))
        if own := row[0].strip().lstrip("- "):
            task, depth = own, row[0].index(own) if row[0].lstrip().startswith("-") else 0
            path = [above for above in path if above[0] < depth]
            run.parts[path[-1][1] if path else ""].append(task)
            is_group = cells["Version"] == "N/A" or not cells["n-shot"] or header[0] == "Groups"
            path += [(depth, task)] * is_group
        metric, kept = cells["Metric"], cells["Filter"] or kept
        for name, column in ((metric, "Value"), (f"{metric}_stderr", "Stderr")):
            if number := _PRINTED_NUMBER.fullmatch(cells[column]):
                run.values[task][_column(name, kept)] = pd.to_numeric(number[1], errors="coerce")
        if cells["n-shot"].isdecimal():
            run.shots[task] = cells["n-shot"]
        if arrows := {*map(str.strip, row)} & {"↑", "↓"}:
            run.higher[_column(metric, kept)] = "↑" in arrows


def _model(arguments: str, named: str, otherwise: str) -> str:
    found = _MODEL.search(arguments)
    variants = [name for name in _VARIANT.findall(arguments) if name not in ("main", named)]
    return " ".join([named or (found[1] if found else otherwise), *variants])


def _column(metric: str, kept: str) -> str:
    """`kept` is the filter that picks the answer from the model's text."""
    return metric if kept in ("", "none") else f"{metric} ({kept})"


def _candidates(runs: list[_Run]) -> list[Candidate]:
    return [
        Candidate(partial(_table, runs, False)),
        Candidate(partial(_table, runs, True), name=_SUBTASKS, on_request=True),
    ]


def _table(runs: list[_Run], as_subtasks: bool) -> RawTable:
    results = [(run, task) for run in runs for task in run.counted_once(as_subtasks)]
    if not results:
        raise NoResultsYet("It holds no result of any task. Let the evaluation finish.")
    shots = defaultdict[str, set[str]](set)
    for run, task in results:
        shots[task] |= {run.shots_of(task)} - {""}
    mixed = [task for task, counts in shots.items() if len(counts) > 1]
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for run, task in results:
        shown = f"{task} ({run.shots_of(task) or '?'}-shot)" if task in mixed else task
        # A second, different result of a model is another evaluation, such as a quantised one.
        model, copy = run.model, 1
        while rows.setdefault((model, shown), run.values[task]) != run.values[task]:
            model = f"{run.model} ({(copy := copy + 1)})"
    frame = pd.DataFrame([{"model": m, "task": t, **values} for (m, t), values in rows.items()])
    groups = {task: None for run, task in results if run.below(task)}
    notices = tuple(_notices([*groups], mixed))
    return RawTable(frame=frame, schema=_schema(frame, runs), notices=notices)


def _schema(frame: pd.DataFrame, runs: list[_Run]) -> Schema:
    better = {n: "higher" if up else "lower" for run in runs for n, up in run.higher.items()}
    properties: dict[Hashable, Property] = {
        name: Property(
            group=None if read_header(name).kind == "measure" else "quality",
            better=better.get(name),  # type: ignore[arg-type]
        )
        for name in frame.columns[2:]
        if "_stderr" not in name
    }
    reasons: dict[Hashable, str] = dict.fromkeys(["model", "task", *properties], _REASON)
    return Schema(method=("model",), task=("task",), properties=properties, reasons=reasons)


def _notices(groups: list[str], mixed: list[str]) -> Iterator[Notice]:
    finding = "The results are lm-evaluation-harness's, so each row is one model's on a task."
    yield Notice("lm_eval", finding)
    if groups:
        yield Notice(
            "task_groups",
            f"The subtasks of {listing(groups)} count only through their group's average.",
            fix=f"For the subtasks instead, use read_results(path, sheet={_SUBTASKS!r}).",
        )
    if mixed:
        yield Notice(
            "mixed_shots",
            f"The results on {listing(mixed)} differ in their shots, and so do not compete.",
            fix="Evaluate every model with the same num_fewshot.",
            warns=True,
        )
