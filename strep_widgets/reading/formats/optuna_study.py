"""An Optuna study, with its own directions and metric names."""

import re
import sys
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core.errors import NoResultsYet, counted, listing
from ...core.notices import Notice
from ...core.schema import QUALITY, RESOURCES, ROLES, Property, Schema
from .. import limits
from ..headers import read_header
from ..raw_table import RawTable
from .parameters import with_parameters

_TIMED = 1.0
"""Seconds. Below this, a usual trial's duration is mostly the sampler's time and chance."""
_AGREEING = 0.5
"""From this rank correlation on, two objectives measure much the same."""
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
    parameters = [trial.params for trial in trials]
    columns |= {f"params_{name}": np.nan for own in parameters for name in own}
    noted = pd.DataFrame([trial.user_attrs for trial in trials]).add_prefix("user_attrs_")
    limits.check_shape(0, len(columns) + len(noted.columns))
    frame = pd.concat([pd.DataFrame(columns), noted], axis=1).assign(state=states)
    timed, remark = _is_timed(frame, objectives)
    objectives, guess = _grouped(objectives, frame[frame["state"] == "COMPLETE"])
    numbers = [name for name in noted if pd.api.types.is_any_real_numeric_dtype(frame[name])]
    constraints = [_constraints(trial) for trial in trials]
    unknown = [*filter(_only_describes, numbers)]
    schema = _schema(objectives, timed, unknown, ("feasible",) * any(constraints))
    table = RawTable(frame=frame, schema=schema, notices=(*guess, *remark), verbatim=True)
    if any(constraints):
        feasible = [all(value <= 0 for value in own) for own in constraints]
        table = _with_infeasible(replace(table, frame=frame.assign(feasible=feasible)), feasible)
    return with_parameters(table, "params_", parameters)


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


def with_constraints(table: RawTable) -> RawTable:
    """`trials_dataframe()` has a column per constraint, or a list of all in one cell."""
    names = [n for n in table.frame.columns if re.match(r"\W*system_attrs\W*_?constraints", str(n))]
    if not names or "state" not in table.frame:
        return table
    rows = table.frame[names].astype(object).itertuples(index=False)
    numbers = (
        re.findall(r"-?(?:inf|\d[\d.]*(?:e[-+]?\d+)?)", re.sub(r"np\.\w+", "", str([*row])))
        for row in rows
    )
    return _with_infeasible(table, [all(float(value) <= 0 for value in own) for own in numbers])


def _with_infeasible(table: RawTable, feasible: list[bool]) -> RawTable:
    """A constraint is met at 0 or less."""
    broken = ~np.array(feasible, dtype=bool) & (table.frame["state"] == "COMPLETE")
    if not broken.any():
        return table
    frame = table.frame.assign(state=table.frame["state"].astype(str).mask(broken, "INFEASIBLE"))
    notice = Notice(
        "infeasible",
        f"The study's constraints are broken by {counted(int(broken.sum()), 'trial')}, "
        "and only the others have a rank.",
        fix="To rank all trials, pass keep_failed=True.",
    )
    return replace(table, frame=frame).with_notices(notice)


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
    finding = "The trials' duration is not scored, since most took under a second."
    fix = "To score it, pass groups={'duration': 'resources'}."
    return False, [Notice("short_trials", finding, ("duration",), fix=fix)]


def _is_cost(name: str) -> bool:
    header = read_header(name)
    return header.kind == "measure" and header.meaning.group == RESOURCES


def _only_describes(name: Hashable) -> bool:
    """A user's attribute is scored only under a name that leaves nothing to guess."""
    header = read_header(str(name))
    is_known = header.kind == "measure" and not header.meaning.doubtful
    return not (is_known or header.kind in (*ROLES, "fold"))


def _grouped(
    objectives: dict[Hashable, Property], complete: pd.DataFrame
) -> tuple[dict[Hashable, Property], list[Notice]]:
    """Without a known name, a minimised objective is a cost unless it improves with the quality."""
    unknown = [name for name in objectives if read_header(str(name)).kind != "measure"]
    if len(objectives) < 2 or not unknown:
        return objectives, []
    costs = [name for name in objectives if name not in unknown and _is_cost(str(name))]
    others = (name for name in objectives if name not in costs)
    quality = min(others, key=lambda name: (name in unknown, objectives[name].better == "lower"))
    opposed = [] if costs else _opposed(quality, objectives, complete)
    guessed = [name for name in opposed if name in unknown]
    groups = {name: RESOURCES if name in guessed else QUALITY for name in unknown}
    finding = f"Every objective without a known name counts as quality: {listing(unknown)}."
    if guessed:
        finding = f"Minimised and at odds with {quality!r}, so a cost: {listing(guessed)}."
    other = {guessed[0]: QUALITY} if guessed else {unknown[-1]: RESOURCES}
    fix = f"If that is wrong, pass groups={other!r}, or change the group in the Columns tab."
    grouped = {name: replace(p, group=groups.get(name)) for name, p in objectives.items()}
    return grouped, [Notice("guessed_group", finding, tuple(unknown), warns=True, fix=fix)]


def _opposed(
    quality: Hashable, objectives: Mapping[Hashable, Property], complete: pd.DataFrame
) -> list[Hashable]:
    places = {n: complete[n].rank(ascending=p.better == "higher") for n, p in objectives.items()}
    agreement = pd.DataFrame(places).corr(min_periods=3).fillna(0)[quality].to_dict()
    minimised = [name for name, p in objectives.items() if p.better == "lower" and name != quality]
    return [name for name in minimised if agreement[name] < _AGREEING]
