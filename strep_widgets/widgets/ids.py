"""The short ids by which the browser knows properties, groups and scores: p0, g0 and score."""

from collections.abc import Hashable

from ..core.evaluations import Evaluations
from ..core.rules import group_key, score_key


class Ids:
    def __init__(self, evaluations: Evaluations) -> None:
        names = evaluations.table.schema.properties
        groups = list(enumerate(evaluations.groups))
        self.properties: dict[Hashable, str] = {name: f"p{i}" for i, name in enumerate(names)}
        self.weights = self.properties | {group_key(evaluations, g): f"g{i}" for i, g in groups}
        self.axes = self.properties | {score_key(evaluations, g): f"g{i}" for i, g in groups}
        self.axes[score_key(evaluations)] = "score"


def inverse(ids: dict[Hashable, str]) -> dict[str, Hashable]:
    return {short: name for name, short in ids.items()}
