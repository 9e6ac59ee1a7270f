"""`Scores`: the immutable result of scoring a table, as pandas."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from . import findings
from .arrays import Floats, Grades, Ints, in_parallel, positions, spread_out
from .errors import StrepError, counted
from .evaluations import Column
from .notices import Notice, gather, warn
from .outcome import Outcome
from .ranking import LETTERS
from .rules import Weights, check_weights
from .schema import NO_MATHJAX, ROLES, Schema

_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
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
        from .winner_warnings import about_winners  # `score` itself has no need of it

        return gather((*findings.about(self._outcome), *about_winners(self._outcome)))

    @property
    def table(self) -> pd.DataFrame:
        """Each evaluation's setting, score, rank, rating and coverage, and each group's."""
        return _own_copy(self._table)

    @property
    def attributes(self) -> pd.DataFrame:
        """The columns that describe a row and are not scored, such as hyperparameters."""
        return _own_copy(self._outcome.evaluations.attributes)

    @property
    def measurements(self) -> pd.DataFrame:
        """The values that were scored, a column per property."""
        return self._per_property(lambda column: column.cells.values)

    @property
    def indices(self) -> pd.DataFrame:
        """Each measurement on a scale from 0 to 1, where 1 is its comparison's best."""
        return self._per_property(lambda column: column.index)

    @property
    def ratings(self) -> pd.DataFrame:
        """Each index's letter, A to E."""
        return self._per_property(lambda column: self._outcome.index(column).grades, _letters)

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

        # Copies, since pandas writes in place once the caller holds the frame's last reference.
        def rated(group: str | None) -> dict[str, Any]:
            own, prefix = outcome.score(group), f"{group}_" if group else ""
            found: dict[str, Any] = {f"{prefix}score": own.values.copy()}
            if group is None:  # before the ratings, since the sort serves them too
                rank = outcome.rank
                found["rank"] = pd.arrays.IntegerArray(rank.astype(np.int64), rank == 0)
            return found | {f"{prefix}rating": _letters(own.grades)}

        overall, *groups = in_parallel(rated, (None, *evaluations.groups), len(evaluations))
        columns: dict[str, Any] = {role: evaluations.keys[role].spelled.copy() for role in ROLES}
        for more in (overall, {"coverage": outcome.coverage.copy()}, *groups):
            columns |= more
        return pd.DataFrame(columns, index=evaluations.labels, copy=False)

    def _per_property(
        self, values: Callable[[Column], Floats | Grades], shown: Callable[[Any], Any] = np.asarray
    ) -> pd.DataFrame:
        evaluations = self._outcome.evaluations
        size, names = len(evaluations), list(self.schema.properties)
        filled = sum(len(column.index) for column in evaluations.columns)
        sparse = size * len(names) > max(_DENSE_CELLS, 10 * filled)

        def array(name: Hashable) -> Any:
            column = evaluations.by_name.get(name)
            rows = column.rows if column else np.empty(0, dtype=np.intp)
            own = values(column).astype(float, copy=False) if column else np.empty(0)
            if sparse:
                return _sparse(np.array(shown(own)), positions(rows, size), size)
            return shown(spread_out(rows, own, size))

        arrays = dict(enumerate(map(array, names)))
        frame = pd.DataFrame(arrays, evaluations.labels.copy(), copy=False)
        frame.columns = pd.Index(names, tupleize_cols=False)
        return frame

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self._table!r}"

    def _repr_html_(self) -> str:
        table = self._table.to_html(max_rows=12, classes=NO_MATHJAX)
        return f"<p>{self._heading()}</p>{table}"

    def _heading(self) -> str:
        evaluations = self._outcome.evaluations
        return (
            f"Scores of {counted(len(evaluations), 'evaluation')} on "
            f"{counted(len(evaluations.columns), 'property', 'properties')} in "
            f"{counted(len(evaluations.sizes), 'comparison')}"
        )


def _own_copy(frame: pd.DataFrame) -> pd.DataFrame:
    """One that the caller may change, the names of its axes included."""
    copy = frame.copy(deep=not _COPY_ON_WRITE)
    copy.index, copy.columns = frame.index.copy(), frame.columns.copy()
    return copy


@cache
def _alphabet() -> Any:
    """Made on first use, since pandas then imports more of Arrow."""
    return pd.Series([*LETTERS]).array


def _letters(grades: Grades | Floats) -> Any:
    codes = np.fmax(grades, -1).astype(np.int8)
    return _alphabet().take(codes, allow_fill=bool(codes.min(initial=0) < 0))


def _sparse(values: np.ndarray, rows: Ints, size: int) -> Any:
    kind: Any = pd.arrays.SparseArray
    if hasattr(kind, "from_indices"):  # from pandas 3.1 on
        return kind.from_indices(values, indices=rows, length=size, fill_value=np.nan)
    filled = np.zeros(size, dtype=bool)
    filled[rows] = True
    return kind(values, sparse_index=kind(filled).sp_index, fill_value=np.nan)


def outcome_of(scores: object) -> Outcome:
    """The arrays behind `Scores`, for the package's other layers."""
    if not isinstance(scores, Scores):
        raise StrepError(
            f"This takes Scores, not a {type(scores).__name__}. "
            "Pass score(df), or explorer.model.scores."
        )
    return scores._outcome
