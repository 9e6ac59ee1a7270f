"""`Scores`: the immutable result of scoring a table, as pandas."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from . import doubts, findings
from .arrays import EVERY, Floats, Grades, positions, spread_out
from .errors import StrepError, counted
from .evaluations import Column
from .notices import Notice, gather, warn
from .outcome import Outcome
from .ranking import LETTERS
from .rules import Weights, check_weights
from .schema import ROLES, Schema

_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_LETTERS = pd.Index([*LETTERS, np.nan])
_DENSE_CELLS = 20_000_000
"""Past this many cells, a table that is nine tenths empty is returned with sparse columns."""


class Scores:
    """Measurements, indices, scores, ranks and ratings. Made by `score`; never changes."""

    _outcome: Outcome

    def __init__(self, outcome: Outcome) -> None:
        if not isinstance(outcome, Outcome):
            raise StrepError("Scores are not built by hand. Call score(df).")
        self.__dict__["_outcome"] = outcome

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"Scores never change. Call with_weights or score to set {name}.")

    @property
    def schema(self) -> Schema:
        """How each column was read, and why."""
        return self._outcome.evaluations.table.schema

    @property
    def weights(self) -> Weights:
        """The weights in use, by group or property, before they are normalised."""
        return self._outcome.rules.weights

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        """Everything decided on your behalf or worth knowing, one notice per kind."""
        outcome = self._outcome
        return gather(
            (
                *findings.about_table(outcome.evaluations),
                *findings.about_rules(outcome),
                *doubts.about_winners(outcome),
            )
        )

    @property
    def table(self) -> pd.DataFrame:
        """Each evaluation's setting, score, rank, rating and coverage, and each group's."""
        return self._table.copy(deep=not _COPY_ON_WRITE)

    @property
    def measurements(self) -> pd.DataFrame:
        """The values that were scored, a column per property."""
        return self._per_property(lambda column: column.cells.values)

    @property
    def indices(self) -> pd.DataFrame:
        """Each measurement on the scale from 0 to 1, where 1 is its comparison's best."""
        return self._per_property(lambda column: column.index)

    @property
    def ratings(self) -> pd.DataFrame:
        """Each index's letter, A to E."""
        grades = self._per_property(lambda column: self._outcome.index(column).grades.astype(float))
        letters = [_letter_column(grades.iloc[:, i].array) for i in range(grades.shape[1])]
        return self._framed(letters)

    @property
    def relative(self) -> pd.DataFrame:
        """Each measurement as a multiple of the baseline's in the same comparison."""
        if self._outcome.rules.baseline is None:
            example = self._outcome.evaluations.keys["method"].name(0)
            raise StrepError(f"Relative values need a baseline. Pass baseline={example!r}, say.")
        return self._per_property(lambda c: c.cells.values / self._outcome.baseline(c)[c.slot])

    def with_weights(self, weights: Weights) -> "Scores":
        """The same evaluations under other weights, without reading or scaling them again."""
        evaluations = self._outcome.evaluations
        rules = replace(self._outcome.rules, weights=check_weights(evaluations, weights))
        outcome = Outcome(evaluations, rules)
        warn(findings.about_rules(outcome))
        return Scores(outcome)

    @cached_property
    def _table(self) -> pd.DataFrame:
        outcome, evaluations = self._outcome, self._outcome.evaluations
        columns: dict[str, Any] = {role: evaluations.keys[role].at(EVERY).array for role in ROLES}
        columns["score"] = outcome.score().values
        columns["rank"] = pd.arrays.IntegerArray(outcome.rank.astype(np.int64), outcome.rank == 0)
        columns["rating"] = _letters(outcome.score().grades)
        columns["coverage"] = outcome.coverage
        for group in evaluations.groups:
            columns[f"{group}_score"] = outcome.score(group).values
            columns[f"{group}_rating"] = _letters(outcome.score(group).grades)
        return pd.DataFrame(columns, index=evaluations.labels, copy=False)

    def _per_property(self, values: Callable[[Column], Floats]) -> pd.DataFrame:
        evaluations = self._outcome.evaluations
        size = len(evaluations)
        cells = size * len(self.schema.properties)
        sparse = cells > max(_DENSE_CELLS, 10 * sum(len(c.index) for c in evaluations.columns))

        def array(name: Hashable) -> Any:
            column = evaluations.by_name.get(name)
            rows = positions(column.rows, size) if column else np.empty(0, dtype=np.intp)
            full = spread_out(rows, values(column) if column else np.empty(0), size)
            return pd.arrays.SparseArray(full) if sparse else full

        return self._framed([array(name) for name in self.schema.properties])

    def _framed(self, arrays: list[Any]) -> pd.DataFrame:
        frame = pd.DataFrame(dict(enumerate(arrays)), self._outcome.evaluations.labels, copy=False)
        frame.columns = pd.Index(list(self.schema.properties), tupleize_cols=False)
        return frame

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self._table!r}"

    def _repr_html_(self) -> str:
        table = self._table.to_html(max_rows=12, classes="tex2jax_ignore mathjax_ignore")
        return f"<p>{self._heading()}</p>{table}"

    def _heading(self) -> str:
        evaluations = self._outcome.evaluations
        return (
            f"Scores of {counted(len(evaluations), 'evaluation')} on "
            f"{counted(len(evaluations.columns), 'property', 'properties')} in "
            f"{counted(len(evaluations.sizes), 'comparison')}"
        )


def _letters(grades: Grades) -> Any:
    return _LETTERS.array.take(np.where(grades < 0, len(LETTERS), grades).astype(np.intp))


def _letter_column(grades: Any) -> Any:
    if isinstance(grades, pd.arrays.SparseArray):
        letters = np.asarray(_letters(grades.sp_values.astype(np.int8)), dtype=object)
        return pd.arrays.SparseArray(letters, sparse_index=grades.sp_index, fill_value=np.nan)
    return _letters(np.nan_to_num(grades.to_numpy(), nan=-1).astype(np.int8))


def outcome_of(scores: object) -> Outcome:
    """The arrays behind `Scores`, for the package's other layers."""
    if not isinstance(scores, Scores):
        raise StrepError(
            f"This takes Scores, not a {type(scores).__name__}. "
            "Pass score(df), or explorer.model.scores."
        )
    return scores._outcome
