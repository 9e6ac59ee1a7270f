"""Decisions that could well have gone another way, each with the options that choose that way."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from ...core.errors import listing
from ...core.notices import Notice


class Decision(StrEnum):
    """What was decided. The value is the kind of its notice."""

    CROSSED = auto()
    NOT_CROSSED = auto()
    SPARE = auto()
    RUN_NAMES = auto()
    SPLIT_REPEATS = auto()
    DATED = auto()
    HISTORY = auto()
    GRID = auto()
    TRAINING = auto()


_SAID = {
    Decision.CROSSED: (
        "The same methods come up under each value of {names}, so each value is a comparison of "
        "its own. If it is a setting, whose rows should compete, pass {line}."
    ),
    Decision.NOT_CROSSED: (
        "The seeds or folds already tell the rows apart, so repeats are averaged across {names}. "
        "To compare within each of its values, pass {line}."
    ),
    Decision.SPARE: (
        "Each value of {names} is a comparison of its own, though the rows are told apart without "
        "it. If it is only where a run happened to take place, pass {line}."
    ),
    Decision.RUN_NAMES: (
        "{names} is new in every row, so it names runs rather than methods. "
        "To rank each run by itself, pass {line}."
    ),
    Decision.SPLIT_REPEATS: (
        "Rows that may be repeats of one method are kept apart by {names}. "
        "If that makes no difference, pass {line} to average them."
    ),
    Decision.DATED: (
        "Rows of one method differ only in {names}, and are averaged as repeats. If they are a "
        "history, pass {line} to rank each, or keep only the latest rows."
    ),
    Decision.HISTORY: (
        "{names} rises within each run, so the table is a history, and the last values of each "
        "run count. To rank every row, pass {line}."
    ),
    Decision.GRID: (
        "Not scored, since round values on a grid are those of a setting: {names}. "
        "To score such a column, pass {line} or the other direction."
    ),
    Decision.TRAINING: (
        "Not scored, since a validation column beside it shows that it was measured on the "
        "training data: {names}. To score it too, pass {line}."
    ),
}
_CHANGES_EVERY_RANK = (Decision.CROSSED, Decision.SPARE, Decision.SPLIT_REPEATS, Decision.DATED)


@dataclass(frozen=True)
class Question:
    decision: Decision
    columns: tuple[Hashable, ...]
    other: Mapping[str, object]
    """The options of `score` that choose the other reading."""

    @property
    def always_matters(self) -> bool:
        return self.decision in _CHANGES_EVERY_RANK

    def notice(self, warns: bool) -> Notice:
        line = ", ".join(f"{option}={value!r}" for option, value in self.other.items())
        message = _SAID[self.decision].format(names=listing(self.columns), line=line)
        return Notice(self.decision.value, message, self.columns, warns=warns)
