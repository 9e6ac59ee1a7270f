"""What a column is and why it has its role, as values. Their sentences are made last."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    """What a column is, by its header and its cells. `data/kinds.toml` uses these names."""

    MEASURE = auto()
    UNKNOWN = auto()
    """Decimals with no known name."""
    WHOLE = auto()
    UNDIRECTED = auto()
    METHOD = auto()
    DATASET = auto()
    TASK = auto()
    ENVIRONMENT = auto()
    SETTING = auto()
    GRID = auto()
    """A setting by its values alone."""
    FACTOR = auto()
    """A setting, since every method has the same few values of it."""
    PROGRESS = auto()
    PASSING = auto()
    INCIDENTAL = auto()
    HOST = auto()
    SECRET = auto()
    TEXT = auto()
    NOTE = auto()
    ID = auto()
    FOLD = auto()
    RUN = auto()
    DATE = auto()
    STATUS = auto()
    FAILURES = auto()
    RANK = auto()
    SPREAD = auto()
    METRIC = auto()
    EMPTY = auto()


class Why(Enum):
    """Grounds other than a column's kind."""

    GIVEN = auto()
    IN_SCHEMA = auto()
    IN_FILE = auto()
    LEFT_OUT = auto()
    NOT_GIVEN = auto()
    GIVEN_REPEAT = auto()
    GIVEN_ATTRIBUTE = auto()
    NAME = auto()
    DATASET_NAMES = auto()
    TELLING_TEXT = auto()
    CAPTION = auto()
    CROSSED = auto()
    VARYING_SETTING = auto()
    SPREAD_OF = auto()
    TRAINING = auto()
    CONSTANT = auto()
    UNMEASURED = auto()
    WORDED = auto()
    """Another part has put it in words: a schema, a tool's entry or the search for duplicates."""


_STORED: dict[str, Kind | Why] = {
    "left out with ignore=": Why.LEFT_OUT,
    "given as an attribute": Why.GIVEN_ATTRIBUTE,
    "a setting that every method was run at": Kind.FACTOR,
}
"""A `Schema` and a settings file store these decisions as text, so the text never changes."""
_SENTENCES: dict[Kind | Why, str] = {
    Kind.WHOLE: "whole numbers with no known name",
    Kind.UNDIRECTED: "neither higher nor lower is clearly better",
    Kind.METHOD: "describes the method",
    Kind.DATASET: "describes the dataset",
    Kind.TASK: "describes the task",
    Kind.ENVIRONMENT: "describes the environment",
    Kind.SETTING: "a setting",
    Kind.SECRET: "may be private, so it enters no name",
    Kind.GRID: "round values on a grid, as a setting has",
    Kind.PROGRESS: "how far training went",
    Kind.PASSING: "changes in the course of a run",
    Kind.INCIDENTAL: "background information",
    Kind.HOST: "says where the run took place",
    Kind.TEXT: "holds text",
    Kind.NOTE: "a note",
    Kind.ID: "an identifier",
    Kind.FOLD: "tells repeats apart",
    Kind.RUN: "identifies the run",
    Kind.DATE: "a date",
    Kind.STATUS: "the run's status",
    Kind.FAILURES: "counts what failed in the run",
    Kind.RANK: "a rank, which follows from other columns",
    Kind.SPREAD: "a spread",
    Kind.METRIC: "names the metric",
    Kind.EMPTY: "holds no value",
    Why.GIVEN: "given",
    Why.IN_SCHEMA: "given in the schema",
    Why.IN_FILE: "stated in the file",
    Why.NOT_GIVEN: "not among the given properties",
    Why.GIVEN_REPEAT: "given as what tells repeats apart",
    Why.NAME: "by its name",
    Why.DATASET_NAMES: "holds the names of datasets",
    Why.TELLING_TEXT: "the text that best tells the rows apart",
    Why.CAPTION: "by the caption",
    Why.CROSSED: "the same methods come up under each of its values",
    Why.VARYING_SETTING: "a setting that varies; no column names the method",
    Why.SPREAD_OF: "the spread of {!r}",
    Why.TRAINING: "measured on the training data, unlike {!r}",
    Why.CONSTANT: "has no known name, and is the same in every row",
    Why.UNMEASURED: "is {:g} in every row, so it tells no method from another",
    Why.WORDED: "{}",
    **{why: sentence for sentence, why in _STORED.items()},
}


@dataclass(frozen=True)
class Reason:
    why: Kind | Why
    detail: Hashable = None
    """The column, number or wording that the sentence takes."""

    @classmethod
    def stored(cls, sentence: object) -> "Reason":
        """The reason behind a sentence that comes back in a schema or a settings file."""
        why = _STORED.get(str(sentence))
        return cls(why) if why else cls(Why.WORDED, str(sentence))

    def __str__(self) -> str:
        return _SENTENCES[self.why].format(self.detail)
