"""An Optuna study, with its own directions and metric names."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import NoResultsYet, counted
from ...core.notices import Notice
from ...core.schema import RESOURCES, ROLES, Property, Schema
from .. import limits
from ..headers.header import read_header
from ..infer.name_notices import about_ungrouped
from ..raw_table import RawTable

_TIMED = 1.0
"""Seconds. Below this, a usual trial's duration is mostly the sampler's time and chance."""
_OWN = ("number", "state", "datetime_start", "datetime_complete", "feasible")


def is_study(data: Any) -> bool:
    optuna = sys.modules.get("optuna")  # whoever holds a study has imported it
    return optuna is not None and isinstance(data, optuna.Study)


def read_study(study: Any) -> RawTable:
    """The columns are those of `trials_dataframe()`, but each objective has its own name."""
    trials = study.get_trials(deepcopy=False)
    limits.check_shape(len(trials), 0)
    states = [trial.state.name for trial in trials]
    if "COMPLETE" not in states:
        raise NoResultsYet(
            f"No trial of the study {study.study_name!r} is complete yet. Call study.optimize()."
        )
    objectives = _objectives(study)
    nothing = [np.nan] * len(objectives)
    values = np.array([trial.values or nothing for trial in trials], dtype=float)
    started = pd.to_datetime([trial.datetime_start for trial in trials])
    ended = pd.to_datetime([trial.datetime_complete for trial in trials])
    columns: dict[Hashable, Any] = {"number": [trial.number for trial in trials]}
    columns |= dict(zip(objectives, values.T, strict=True))
    columns |= {"datetime_start": started, "datetime_complete": ended}
    columns.setdefault("duration", (ended - started).total_seconds())
    columns |= _spread_out("params_", [trial.params for trial in trials])
    noted = _spread_out("user_attrs_", [trial.user_attrs for trial in trials])
    feasible, warning = _feasibility(trials)
    frame = pd.DataFrame(columns | noted | feasible | {"state": states})
    timed, remark = _is_timed(frame, objectives)
    numbers = [name for name in noted if pd.api.types.is_any_real_numeric_dtype(frame[name])]
    schema = _schema(objectives, timed, [*filter(_only_describes, numbers)], (*feasible,))
    notices = (*_about_names(objectives), *remark, *warning)
    return RawTable(frame=frame, schema=schema, notices=notices, verbatim=True)


def _schema(
    objectives: Mapping[Hashable, Property],
    timed: bool,
    unknown: list[Hashable],
    attributes: tuple[Hashable, ...],
) -> Schema:
    """A property that is also ignored is scored only where the caller names it."""
    others: dict[Hashable, Property] = dict.fromkeys(unknown, Property())
    if "duration" not in objectives:
        others["duration"] = Property(group=RESOURCES, better="lower", unit="s")
    idle = [name for name in others if not (timed and name == "duration")]
    return Schema(
        properties={**objectives, **others},
        ignored=dict.fromkeys(idle, "no objective of the study"),
        attributes=attributes,
        reasons=dict.fromkeys(others, "recorded for each trial")
        | dict.fromkeys(objectives, "an objective of the study"),
    )


def _objectives(study: Any) -> dict[Hashable, Property]:
    count = len(study.directions)
    numbered = ["value"] if count == 1 else [f"values_{at}" for at in range(count)]
    given = study.metric_names or numbered
    names = [
        name if name not in _OWN and given.count(name) == 1 else f"{other}_{name}"
        for name, other in zip(given, numbered, strict=True)
    ]
    return {
        name: Property(better="higher" if direction.name == "MAXIMIZE" else "lower")
        for name, direction in zip(names, study.directions, strict=True)
    }


def _spread_out(prefix: str, records: Sequence[Mapping[str, Any]]) -> dict[Hashable, Any]:
    """A column per key. It is empty where a trial did not ask for a conditional parameter."""
    names = dict.fromkeys(name for record in records for name in record)
    limits.check_shape(0, len(names))
    return {f"{prefix}{name}": _column(name, records, prefix == "params_") for name in names}


def _column(name: str, records: Sequence[Mapping[str, Any]], none_is_choice: bool) -> Any:
    """None as a parameter's value is a choice like any other, and so differs from an empty cell."""
    cells = [record.get(name) for record in records]
    if none_is_choice:
        cells = [
            "None" if c is None and name in r else c for c, r in zip(cells, records, strict=True)
        ]
    column = pd.Series(cells, dtype=object)
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in ("integer", "boolean") and None in cells:
        return column.convert_dtypes()
    return column.astype(float) if "float" in kind else column.infer_objects()


def _feasibility(trials: Sequence[Any]) -> tuple[dict[Hashable, Any], list[Notice]]:
    """A constraint is met at 0 or less."""
    constraints = [_constraints(trial) for trial in trials]
    if not any(constraints):
        return {}, []
    feasible = [all(value <= 0 for value in values) for values in constraints]
    message = (
        f"The study's constraints are broken by {counted(feasible.count(False), 'trial')}. "
        "To rank only the others, pass filters={'feasible': [True]}."
    )
    warning = Notice("infeasible", message, ("feasible",), warns=True)
    return {"feasible": feasible}, [] if all(feasible) else [warning]


def _constraints(trial: Any) -> list[float]:
    if hasattr(trial, "constraints"):
        return list(trial.constraints.values())
    return list(trial.system_attrs.get("constraints") or ())  # before Optuna 5


def _is_timed(
    frame: pd.DataFrame, objectives: Mapping[Hashable, Property]
) -> tuple[bool, list[Notice]]:
    """The trials' duration is their cost, where the study has no other and it is worth timing."""
    others = frame.columns.drop("duration")
    if len(objectives) > 1 or "duration" in objectives or any(map(_is_cost, others)):
        return False, []
    if frame["duration"][frame["state"] == "COMPLETE"].median() >= _TIMED:
        return True, []
    message = (
        "The trials' duration is not scored, since most took under a second. "
        "To score it, pass groups={'duration': 'resources'}."
    )
    return False, [Notice("short_trials", message, ("duration",))]


def _is_cost(name: str) -> bool:
    header = read_header(name)
    measure = header.meaning.measure
    return header.kind == "measure" and measure is not None and measure.group == RESOURCES


def _only_describes(name: Hashable) -> bool:
    """A user's attribute is scored only under a name that leaves nothing to guess."""
    header = read_header(str(name))
    is_known = header.kind == "measure" and not header.meaning.doubtful
    return not (is_known or header.kind in (*ROLES, "fold"))


def _about_names(objectives: Mapping[Hashable, Property]) -> list[Notice]:
    unknown = [name for name in objectives if read_header(str(name)).kind != "measure"]
    return [about_ungrouped(unknown)] if len(objectives) > 1 and unknown else []
