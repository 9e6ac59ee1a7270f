"""One column of a table: a score or a property in one comparison, and what is marked in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd

from ..analysis._significance import ALPHA, MOST_METHODS, among_runs
from ..analysis._subject import Subject
from ..core.arrays import Bools, Floats, Ints
from ..core.blocks import Block
from ..core.runs import Runs
from ..core.units import Display, decimals, significant

NOTHING = "–"
AS_GIVEN = "± is the spread as the table gave it."
OVER_RUNS = "± is one standard deviation over the repeats."
_DIGITS, _MOST_DIGITS = 3, 5
_PLAIN_POWERS = range(-4, 9)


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
    spread: bool

    def field(self, title: str, order: Ints, best: Bools, display: Display) -> Field:
        """`order` has the block's row for each row of the board, or -1; `best` is by block row."""

        def shown(values: Floats | Bools, absent: float = np.nan) -> Floats:
            return np.append(values, absent)[order]

        values = shown(self.subject.values[self.block.rows]) * display.factor
        spreads = shown(self._spreads()) * display.factor if self.spread else values * np.nan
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


def with_spreads(values: Floats, spreads: Floats) -> list[str]:
    """Such as "97.8 ± 1.6": three digits of the mean, or up to five where the spread needs them.

    Values of about one size all get the same decimals, so that they line up.
    """
    pairs = list(zip(values.tolist(), spreads.tolist(), strict=True))
    places = [_places(*pair) for pair in pairs]
    sizes = abs(values[~np.isnan(values) & (values != 0)])
    if len(sizes) and sizes.max() / 10 <= sizes.min():
        usual = sorted(own for own, (value, _) in zip(places, pairs, strict=True) if abs(value) > 0)
        places = [usual[len(usual) // 2]] * len(pairs)
    return [_text(*pair, own) for pair, own in zip(pairs, places, strict=True)]


def _power(value: float) -> int:
    """Of ten, once rounded to three digits."""
    return int(f"{value:.{_DIGITS - 1}e}".partition("e")[2]) if math.isfinite(value) else 0


def _places(value: float, spread: float) -> int:
    power = _power(value or spread)
    for_spread = -_power(spread) if spread > 0 else -math.inf
    return int(min(max(_DIGITS - 1 - power, for_spread), _MOST_DIGITS - 1 - power))


def _text(value: float, spread: float, places: int) -> str:
    power = _power(value)
    if math.isnan(value) or (power not in _PLAIN_POWERS and math.isnan(spread)):
        return significant(value)
    if power not in _PLAIN_POWERS:
        value, spread = (float(Decimal(number).scaleb(-power)) for number in (value, spread))
        return f"({_text(value, spread, _places(value, spread))})e{power}".replace("-", "−")
    numbers = (value,) if math.isnan(spread) else (value, spread)
    return " ± ".join(decimals(number, max(places, 0), commas=True) for number in numbers)
