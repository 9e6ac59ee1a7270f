"""Our own CSV and report, fitted to the schema of the table that they were made from.

They call the methods' column "method" and so on, whatever that table called it, and hold neither
its repeats nor its other columns. Its settings and its labels must fit them all the same.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.schema import ROLES, Schema
from .formats.own_csv import computed_columns, roles_of
from .formats.report import FROM_REPORT
from .results import Results


def under_schema(results: Results, schema: Schema) -> tuple[Results, Schema]:
    """Both as they were, unless `results` are a file of ours."""
    frame, own = _as_written(results)
    used = {role: columns for role in ROLES if (columns := getattr(schema, role))}
    if not own or not used.keys() <= own.keys():
        return results, schema
    # Several columns of one role have become one, which keeps its name.
    roles = {role: used[role] if len(used.get(role, ())) == 1 else (own[role],) for role in own}
    renamed = {own[role]: name for role, (name,) in roles.items()}
    frame = _with_properties(frame.rename(columns=renamed), schema)
    fitted = _among(schema, frame.columns, {r: roles[r] for r in (*used, "method")})
    return replace(results, frame=frame, defaults={}, _schema=None, _verbatim=True), fitted


def _with_properties(frame: pd.DataFrame, schema: Schema) -> pd.DataFrame:
    """Those that the file's comparisons do not report come back empty."""
    frame = frame.rename(columns={str(name): name for name in schema.properties})
    absent = [name for name in schema.properties if name not in frame.columns]
    empty = pd.DataFrame(np.nan, frame.index, pd.Index(absent, tupleize_cols=False))
    return pd.concat([frame, empty], axis=1)


def _among(schema: Schema, present: pd.Index, roles: dict[str, Any]) -> Schema:
    return replace(
        schema,
        **roles,
        ignored={name: why for name, why in schema.ignored.items() if name in present},
        repeat=(),
        attributes=tuple(name for name in schema.attributes if name in present),
    )


def _as_written(results: Results) -> tuple[pd.DataFrame, dict[str, Hashable]]:
    """The frame less any computed columns, and each role's column if the file is ours."""
    frame, stated = results.frame, results._schema
    if stated and results._raw and any(n.kind == FROM_REPORT for n in results._raw.notices):
        return frame, {role: c[0] for role in ROLES if (c := getattr(stated, role))}
    own = roles_of(frame.columns)
    return frame.drop(columns=computed_columns(frame)) if own else frame, own
