"""One column of a table: a score or a property in one comparison, and what is marked in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..analysis._significance import ALPHA, MOST_METHODS, among_runs
from ..analysis._subject import Subject
from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block
from ..core.runs import Runs
from ..core.units import Display, decimals, significant
from ._figures import with_spreads

NOTHING = "–"
AS_GIVEN = "± is the spread as the table gave it."
OVER_RUNS = "± is one standard deviation over the repeats."


@dataclass(frozen=True)
class Field:
    """One column, with a cell for each row of the board."""

    title: str
    cells: Sequence[str]
    numeric: bool = True
    best: frozenset[int] = frozenset()
    level: frozenset[int] = frozenset()
    """The rows that cannot be told from the best."""
    own: frozenset[int] = frozenset()
    """The rows of highlighted methods."""
    spread: str = ""
    """What its ± figures are, as a sentence."""
    tests: frozenset[str] = frozenset()
    """Those that were made against the best, and the empty name if a value had none."""


def remarks_on(fields: Sequence[Field], plain: bool) -> list[str]:
    """What ± and an underline mean, where the table has any."""
    remarks = sorted({field.spread for field in fields}, reverse=True)
    if any(field.level for field in fields):
        tests = sorted(frozenset().union(*(field.tests for field in fields)))
        remarks += [
            f"{'Values with ~' if plain else 'Underlined values'} are so close to the best that "
            f"the gap may be chance ({'; '.join(filter(None, tests))}, Holm, α = {ALPHA}).",
            "Single runs could not be tested." * ("" in tests),
        ]
    return remarks


@dataclass(frozen=True)
class Measured:
    """A subject in one comparison."""

    subject: Subject
    block: Block
    runs: Runs | None

    def field(self, title: str, order: Ints, best: Bools, display: Display, spread: bool) -> Field:
        """`order` has the block's row for each row of the board, or -1; `best` is by block row."""

        def shown(values: Floats | Bools, absent: float = np.nan) -> Floats:
            return np.append(values, absent)[order]

        values = shown(self.subject.values[self.block.rows]) * display.factor
        spreads = shown(self._spreads()) * display.factor if spread else values * np.nan
        level, tests = self._level_with(best)
        varies = not np.isnan(spreads).all()
        return Field(
            title,
            self._texts(values, spreads, varies),
            best=frozenset(np.flatnonzero(shown(best, 0)).tolist()),
            level=frozenset(np.flatnonzero(shown(level, 0)).tolist()),
            spread=(AS_GIVEN if self.runs is None else OVER_RUNS) * varies,
            tests=tests,
        )

    def _texts(self, values: Floats, spreads: Floats, varies: bool) -> list[str]:
        if self.subject.column:
            return with_spreads(values, spreads) if varies else list(map(significant, values))
        figures = zip(values, spreads, strict=True)
        return [" ± ".join(decimals(n) for n in pair if n >= 0) or NOTHING for pair in figures]

    def _spreads(self) -> Floats:
        block, column = self.block, self.subject.column
        if column and column.cells.spread is not None:
            cells = block.cells[:, block.position(column.name)]
            return np.where(cells >= 0, column.cells.spread[cells], np.nan)
        if column or self.runs is None or np.isnan(self.subject.values[block.rows]).all():
            return np.full(len(block.rows), np.nan)
        merits = pd.Series(self.subject.of_runs(block, self.runs))
        return np.asarray(merits.groupby(self.runs.row).std())

    def _level_with(self, best: Bools) -> tuple[Bools, frozenset[str]]:
        """The rows that a test cannot tell from a best one, and the tests."""
        entered = np.flatnonzero(~np.isnan(self.subject.values[self.block.rows]))
        level = np.zeros_like(best)
        if self.runs is None or len(entered) < 2 or len(best) > MOST_METHODS:
            return level, frozenset()
        pairs = among_runs(self.subject, self.block, self.runs).pairs
        rows = entered[np.stack([pairs.first, pairs.second])]
        against = best[rows].sum(axis=0) == 1
        level[rows[:, against & pairs.tested & (pairs.p_adjusted >= ALPHA)]] = True
        return level & ~best, frozenset(np.where(pairs.tested, pairs.test, "")[against])
