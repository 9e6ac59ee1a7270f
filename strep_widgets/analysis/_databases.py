"""Analyses that take one database, or several by name."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import pandas as pd

from ..core.errors import StrepError
from ..core.outcome import Outcome
from ..core.scores import Scores, outcome_of

Databases: TypeAlias = Scores | Mapping[str, Scores]


def by_name(scores: Databases) -> dict[str, Scores]:
    """Each database under its name; a lone one has the empty name."""
    if not isinstance(scores, Mapping):
        return {"": scores}
    if not scores:
        raise StrepError("The mapping holds no database. Pass Scores, or {'name': scores, ...}.")
    return {str(name): one for name, one in scores.items()}


def stacked(scores: Databases, analyse: Callable[[Outcome], pd.DataFrame]) -> pd.DataFrame:
    """One database's frame, or those of several under a first column, `database`."""
    if not isinstance(scores, Mapping):
        return analyse(outcome_of(scores))
    frames = []
    for name, one in by_name(scores).items():
        frames.append(analyse(outcome_of(one)))
        frames[-1].insert(0, "database", name)
    return pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)
